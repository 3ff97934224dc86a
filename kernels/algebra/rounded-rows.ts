import { Floats, fourAt, fourSum, setFour } from './floats';
import { LinearMap, Places, Products } from './linear-map';
import { eightAt, Shorts, setRounded } from './shorts';
import { Doubles, doubles, from, largestMagnitude, padded, pairAt, setPair } from './vector';

/** A row is judged by so many pairs of neighbouring cells, most of which should be this many steps apart. */
const SAMPLED = 16;
const FEWEST_STEPS = 200;

/**
 * A copy of a matrix in 16-bit integers, each row scaled to its largest cell. Products with a large matrix wait on memory,
 * so these take half as long as with floats. They are right to about four digits, which is enough for tuning.
 */
export class RoundedRows extends Products {
  /** False if an outlier leaves the other cells of its row too few digits. */
  isFaithful: bool = true;
  private readonly rows: i32;
  private readonly columns: i32;
  private readonly stride: i32;
  private readonly cells: Shorts;
  /** What 1 stands for in each row. */
  private readonly units: Doubles;
  private readonly everyRow: Places;
  /** Scratch: a rounded vector, factors for rows before and after rounding, and a sum of rows. */
  private readonly vector: Shorts;
  private readonly scaled: Doubles;
  private readonly factors: Shorts;
  private readonly sums: Floats;

  constructor(matrix: LinearMap) {
    super();
    const rows = padded(matrix.rows);
    const stride = (matrix.columns + 7) & ~7;
    this.rows = matrix.rows;
    this.columns = matrix.columns;
    this.stride = stride;
    this.cells = new StaticArray<i16>(rows * stride);
    this.units = doubles(rows);
    this.everyRow = new StaticArray<i32>(rows);
    this.vector = new StaticArray<i16>(stride);
    this.scaled = doubles(rows);
    this.factors = new StaticArray<i16>(rows);
    this.sums = new StaticArray<f32>(stride);
    for (let row = 0; row < matrix.rows; row++) {
      this.everyRow[row] = row;
      const cells = matrix.read(row);
      this.units[row] = round(cells, matrix.columns, this.row(row));
      if (isCoarse(cells, matrix.columns, this.units[row])) this.isFaithful = false;
    }
  }

  times(vector: Doubles, product: Doubles): void {
    this.chosenTimes(this.everyRow, this.rows, vector, product);
    for (let spare = this.rows; spare < padded(this.rows); spare++) product[spare] = 0;
  }

  transposeTimes(vector: Doubles, product: Doubles): void {
    this.chosenTransposeTimes(this.everyRow, this.rows, vector, product);
  }

  chosenTimes(chosen: Places, count: i32, vector: Doubles, product: Doubles): void {
    const rounded = this.vector;
    const unit = round(vector, this.columns, rounded);
    for (let at = 0; at < count; at += 4) {
      const row0 = this.row(chosen[at]);
      const row1 = this.row(chosen[at + 1]);
      const row2 = this.row(chosen[at + 2]);
      const row3 = this.row(chosen[at + 3]);
      let sum0 = f32x4.splat(0);
      let sum1 = sum0;
      let sum2 = sum0;
      let sum3 = sum0;
      for (let column = 0, end = this.stride; column < end; column += 8) {
        const eight = eightAt(rounded, column);
        sum0 = plusPairs(sum0, eightAt(row0, column), eight);
        sum1 = plusPairs(sum1, eightAt(row1, column), eight);
        sum2 = plusPairs(sum2, eightAt(row2, column), eight);
        sum3 = plusPairs(sum3, eightAt(row3, column), eight);
      }
      product[at] = fourSum(sum0);
      product[at + 1] = fourSum(sum1);
      product[at + 2] = fourSum(sum2);
      product[at + 3] = fourSum(sum3);
    }
    for (let at = 0; at < count; at++) product[at] *= unit * this.units[chosen[at]];
  }

  chosenTransposeTimes(chosen: Places, count: i32, vector: Doubles, product: Doubles): void {
    for (let at = 0; at < padded(count); at++) this.scaled[at] = at < count ? vector[at] * this.units[chosen[at]] : 0;
    const unit = f64x2.splat(round(this.scaled, count, this.factors));
    this.sums.fill(0);
    for (let at = 0; at < count; at += 4) this.addFourRows(from(chosen, at), from(this.factors, at));
    for (let column = 0; column < padded(this.columns); column += 2) {
      setPair(product, column, f64x2.mul(pairAt(this.sums, column), unit));
    }
  }

  /** sums += Σ factors[k] × row chosen[k]. Two rows are interleaved, so that one instruction weighs and adds them. */
  private addFourRows(chosen: Places, factors: Shorts): void {
    const row0 = this.row(chosen[0]);
    const row1 = this.row(chosen[1]);
    const row2 = this.row(chosen[2]);
    const row3 = this.row(chosen[3]);
    const firstTwo = v128.load32_splat(changetype<usize>(factors));
    const lastTwo = v128.load32_splat(changetype<usize>(from(factors, 2)));
    const sums = this.sums;
    for (let column = 0, end = this.stride; column < end; column += 8) {
      const eight0 = eightAt(row0, column);
      const eight1 = eightAt(row1, column);
      const eight2 = eightAt(row2, column);
      const eight3 = eightAt(row3, column);
      const low = plusPairs(fourAt(sums, column), lowHalves(eight0, eight1), firstTwo);
      const high = plusPairs(fourAt(sums, column + 4), highHalves(eight0, eight1), firstTwo);
      setFour(sums, column, plusPairs(low, lowHalves(eight2, eight3), lastTwo));
      setFour(sums, column + 4, plusPairs(high, highHalves(eight2, eight3), lastTwo));
    }
  }

  private row(index: i32): Shorts {
    return from(this.cells, index * this.stride);
  }
}

/** Returns what 1 stands for in `target`. */
function round(source: Doubles, count: i32, target: Shorts): f64 {
  const unit = (largestMagnitude(source, count) + 1e-200) / i16.MAX_VALUE;
  const factor = f64x2.splat(1 / unit);
  for (let at = 0; at < count; at += 4) {
    const first = f32x4.demote_f64x2_zero(f64x2.mul(pairAt(source, at), factor));
    const second = f32x4.demote_f64x2_zero(f64x2.mul(pairAt(source, at + 2), factor));
    setRounded(target, at, v128.shuffle<f32>(first, second, 0, 1, 4, 5));
  }
  return unit;
}

function isCoarse(cells: Doubles, count: i32, unit: f64): bool {
  const pairs = min(SAMPLED, count - 1);
  let close = 0;
  for (let at = 0; at < pairs; at++) {
    const gap = abs(cells[at + 1] - cells[at]);
    close += <i32>(gap > 0) & <i32>(gap < FEWEST_STEPS * unit);
  }
  return 2 * close > pairs;
}

/** Each float of `total` gains the products of two neighbouring lanes. */
function plusPairs(total: v128, first: v128, second: v128): v128 {
  return f32x4.add(total, f32x4.convert_i32x4_s(i32x4.dot_i16x8_s(first, second)));
}

function lowHalves(first: v128, second: v128): v128 {
  return v128.shuffle<i16>(first, second, 0, 8, 1, 9, 2, 10, 3, 11);
}

function highHalves(first: v128, second: v128): v128 {
  return v128.shuffle<i16>(first, second, 4, 12, 5, 13, 6, 14, 7, 15);
}
