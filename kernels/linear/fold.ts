import { LinearMap, Places, Products } from '../algebra/linear-map';
import { Dense, Matrix } from '../algebra/matrix';
import { roundedRowProducts } from '../algebra/rounded-gram';
import { RoundedRows } from '../algebra/rounded-rows';
import { addScaled, clear, Doubles, dot, doubles, mean, padded, scale } from '../algebra/vector';
import { WeightedGram } from '../algebra/weighted-gram';
import { Design } from './design';

/** A feature whose spread in a fold is this share of that in everyone is constant there. */
const VANISHED = 1e-12;
/** Subtracting in 16 bits leaves too few digits of one that has less than this share. */
const LEAST_KEPT = 0.1;

/**
 * A design's people, each counted a whole number of times, with the features centred on them.
 * Their Gram matrix is everyone's, less that of the few left out.
 */
export class Fold {
  readonly gram: Matrix;
  /** How many people it counts. */
  readonly weight: f64;
  /** Of the features, which the design has centred on everyone. */
  readonly means: Doubles;
  private readonly heldOut: Places;
  private readonly count: i32;
  /** A row for each column of the design, among those left out. */
  private readonly heldColumns: Products;
  /** Scratch: the columns that have a slope, those slopes, and scores. */
  private readonly inUse: Places;
  private readonly slopes: Doubles;
  private readonly heldScores: Doubles;

  constructor(
    private readonly design: Design,
    weights: Doubles,
  ) {
    const size = design.columns.rows;
    const heldOut = new StaticArray<i32>(design.people);
    const repeats = doubles(design.people);
    let count = 0;
    for (let person = 0; person < design.people; person++) {
      heldOut[count] = person;
      count += <i32>(weights[person] === 0);
      repeats[person] = weights[person] - 1;
    }
    const held = design.isLarge ? <LinearMap>new Dense<f32>(size, count) : new Matrix(size, count);
    const ones = doubles(count).fill(1, 0, count);
    const cells = doubles(count);
    const everyColumn = new StaticArray<i32>(padded(size));
    for (let column = 0; column < size; column++) {
      design.columns.gather(column, heldOut, ones, count, cells);
      held.write(column, cells);
      everyColumn[column] = column;
    }

    const gram = design.isLarge ? roundedRowProducts(held as Dense<f32>) : held.rowProducts();
    scale(gram.cells, -1, gram.cells.length);
    addScaled(gram.cells, 1, design.roughProducts().cells, gram.cells.length);
    new WeightedGram<f64>().add(gram, 1, design.columns, everyColumn, size, repeats);
    this.gram = gram;
    this.weight = design.people * mean(weights, design.people);
    this.heldOut = heldOut;
    this.count = count;
    this.heldColumns = design.isLarge ? <Products>new RoundedRows(held) : held;
    this.inUse = everyColumn;
    this.slopes = doubles(size);
    this.heldScores = cells;
    this.means = doubles(size);
    this.centre();
  }

  get isPrecise(): bool {
    if (!this.design.isLarge) return true;
    for (let feature = 0; feature < this.design.features; feature++) {
      if (this.gram.row(feature)[feature] < LEAST_KEPT * this.allSquaresOf(feature)) return false;
    }
    return true;
  }

  varianceOf(feature: i32): f64 {
    const squares = this.gram.row(feature)[feature];
    return squares > VANISHED * this.allSquaresOf(feature) ? squares / this.weight : 0;
  }

  /** Writes the scores of those left out, given a value for each column. */
  scoreHeldOut(values: Doubles, scores: Doubles): void {
    let used = 0;
    for (let column = 0; column < this.gram.rows; column++) {
      this.inUse[used] = column;
      this.slopes[used] = values[column];
      used += <i32>(values[column] !== 0);
    }
    for (let spare = used; spare < padded(used); spare++) this.slopes[spare] = 0;
    this.heldColumns.chosenTransposeTimes(this.inUse, used, this.slopes, this.heldScores);
    const offset = dot(values, this.means, this.gram.rows);
    for (let place = 0; place < this.count; place++) scores[this.heldOut[place]] = this.heldScores[place] - offset;
  }

  /** The last column is all ones, so the last row holds the sums. */
  private centre(): void {
    const gram = this.gram;
    const last = this.design.features;
    const sums = gram.row(last);
    for (let feature = 0; feature < last; feature++) this.means[feature] = sums[feature] / this.weight;
    for (let feature = 0; feature < last; feature++) {
      addScaled(gram.row(feature), -this.means[feature], sums, gram.rows);
      gram.row(feature)[last] = 0;
    }
    clear(sums, gram.rows);
    sums[last] = this.weight;
  }

  private allSquaresOf(feature: i32): f64 {
    return this.design.roughProducts().row(feature)[feature];
  }
}
