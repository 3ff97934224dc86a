import { addScaledFour, dotFour } from './four-rows';
import { addGram, coverRounding, gramOf } from './gram';
import { LinearMap, Places } from './linear-map';
import { transpose } from './transpose';
import { clear, Doubles, doubles, from, multiply, padded, pairAt, setPair } from './vector';

/** So many rows are turned into columns at a time, to be multiplied while they are in cache. */
export const BATCH = 512;

/** Row-major, and padded with zeros to a multiple of four both ways. `T` is `f64`, or `f32` where size matters most. */
export class Dense<T> extends LinearMap {
  readonly stride: i32;
  readonly cells: StaticArray<T>;
  private readonly widened: Doubles;

  constructor(rows: i32, columns: i32) {
    super(rows, columns);
    if (<i64>padded(rows) * padded(columns) > i32.MAX_VALUE) abort();
    this.cells = new StaticArray<T>(padded(rows) * padded(columns));
    this.stride = padded(columns);
    this.widened = doubles(sizeof<T>() === 8 ? 0 : columns);
  }

  row(index: i32): StaticArray<T> {
    return from<T>(this.cells, index * this.stride);
  }

  read(row: i32): Doubles {
    const cells = this.row(row);
    if (sizeof<T>() === 8) return changetype<Doubles>(cells);
    const widened = this.widened;
    for (let column = 0, end = this.stride; column < end; column += 2)
      setPair<f64>(widened, column, pairAt<T>(cells, column));
    return widened;
  }

  /** `source` must be padded with zeros, as every vector is. */
  write(row: i32, source: Doubles): void {
    const cells = this.row(row);
    for (let column = 0, end = padded(this.columns); column < end; column += 2) {
      setPair<T>(cells, column, pairAt<f64>(source, column));
    }
  }

  gather(row: i32, places: Places, factors: Doubles, count: i32, target: Doubles): void {
    const cells = this.row(row);
    for (let index = 0; index < count; index++) target[index] = factors[index] * <f64>cells[places[index]];
  }

  /** product[0..3] = the first `count` cells of rows `first` to `first + 3`, each times the vector. */
  fourRowsTimes(first: i32, vector: Doubles, count: i32, product: Doubles): void {
    dotFour<T>(this.row(first), this.row(first + 1), this.row(first + 2), this.row(first + 3), vector, count, product);
  }

  /** target += the first `count` cells of rows `first` to `first + 3`, each times its factor. */
  addFourRows(first: i32, factors: Doubles, count: i32, target: Doubles): void {
    addScaledFour<T>(
      target,
      factors,
      this.row(first),
      this.row(first + 1),
      this.row(first + 2),
      this.row(first + 3),
      count,
    );
  }

  times(vector: Doubles, product: Doubles): void {
    for (let row = 0; row < this.rows; row += 4) this.fourRowsTimes(row, vector, this.columns, from(product, row));
  }

  timesEach(vectors: Doubles, count: i32, products: Doubles): void {
    const height = padded(this.rows);
    const width = padded(this.columns);
    for (let row = 0; row < this.rows; row += 4) {
      for (let one = 0; one < count; one++) {
        this.fourRowsTimes(row, from(vectors, one * width), this.columns, from(products, one * height + row));
      }
    }
  }

  transposeTimes(vector: Doubles, product: Doubles): void {
    this.transposeTimesEach(vector, 1, product);
  }

  transposeTimesEach(vectors: Doubles, count: i32, products: Doubles): void {
    const height = padded(this.rows);
    const width = padded(this.columns);
    clear(products, count * width);
    for (let row = 0; row < this.rows; row += 4) {
      for (let one = 0; one < count; one++) {
        this.addFourRows(row, from(vectors, one * height + row), this.columns, from(products, one * width));
      }
    }
  }

  /** `chosen` is read up to a multiple of four, and the products of the extra rows mean nothing. */
  chosenTimes(chosen: Places, count: i32, vector: Doubles, product: Doubles): void {
    for (let at = 0; at < count; at += 4) {
      const first = this.row(chosen[at]);
      const second = this.row(chosen[at + 1]);
      dotFour<T>(
        first,
        second,
        this.row(chosen[at + 2]),
        this.row(chosen[at + 3]),
        vector,
        this.columns,
        from(product, at),
      );
    }
  }

  chosenTransposeTimes(chosen: Places, count: i32, vector: Doubles, product: Doubles): void {
    clear(product, this.columns);
    for (let at = 0; at < count; at += 4) {
      const first = this.row(chosen[at]);
      const second = this.row(chosen[at + 1]);
      addScaledFour<T>(
        product,
        from(vector, at),
        first,
        second,
        this.row(chosen[at + 2]),
        this.row(chosen[at + 3]),
        this.columns,
      );
    }
  }

  rowProducts(): Matrix {
    return gramOf<T>(this);
  }

  columnProducts(count: i32, scales: Doubles | null): Matrix {
    const products = new Matrix(this.columns, this.columns);
    const batch = new Dense<T>(this.columns, min(count, BATCH));
    for (let first = 0; first < count; first += BATCH) addGram<T>(products, 1, this.turn(first, count, scales, batch));
    coverRounding<T>(products, products.rows, count);
    return products;
  }

  /** Fills `batch` with the next rows from `first` on and before `end`, as columns, each times its scale if it has one. */
  turn(first: i32, end: i32, scales: Doubles | null, batch: Dense<T>): Dense<T> {
    batch.columns = min(BATCH, end - first);
    if (batch.columns < BATCH) batch.cells.fill(0);
    transpose<T>(this, first, batch.columns, batch, 0);
    for (let row = 0; scales && row < batch.rows; row++) {
      const cells = batch.read(row);
      multiply(cells, cells, from(scales, first), batch.columns);
      batch.write(row, cells);
    }
    return batch;
  }

  /** Copies the lower triangle of the first `size` rows to the upper. */
  mirror(size: i32): void {
    for (let row = 0; row < size; row++) {
      const cells = this.row(row);
      for (let column = 0; column < row; column++) this.row(column)[row] = cells[column];
    }
  }
}

export class Matrix extends Dense<f64> {}
