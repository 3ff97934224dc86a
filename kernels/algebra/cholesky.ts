import { Matrix } from './matrix';
import { clear, copy, Doubles, doubles, padded } from './vector';

/** Added to the diagonal, in proportion, so that a singular matrix factors as if it were barely regular. */
const JITTER = 1e-12;
const SMALLEST_PIVOT = 1e-200;

export interface Inverse {
  /** vector = A⁻¹ × vector. */
  solve(vector: Doubles): void;
}

/** A = L × Lᵀ for a symmetric A with no negative eigenvalue. It can be reused for any size up to its capacity. */
export class Cholesky implements Inverse {
  readonly lower: Matrix;
  private readonly inverseDiagonal: Doubles;
  private readonly sums: Doubles = doubles(4);

  constructor(capacity: i32) {
    this.lower = new Matrix(capacity, capacity);
    this.inverseDiagonal = doubles(capacity);
  }

  /** Factors `matrix` + `factor` × diag(`diagonal`). */
  factor(matrix: Matrix, factor: f64, diagonal: Doubles): void {
    const size = matrix.rows;
    this.lower.rows = size;
    for (let first = 0; first < size; first += 4)
      this.factorFour(first, min(first + 4, size), matrix, first, factor, diagonal);
  }

  /** Lᵢⱼ = (Aᵢⱼ − Lᵢ·Lⱼ) / Lⱼⱼ, for the rows from `first` up to `end`. Those of A are in `matrix` from `top` on. */
  factorFour(first: i32, end: i32, matrix: Matrix, top: i32, factor: f64, diagonal: Doubles): void {
    const lower = this.lower;
    const sums = this.sums;
    for (let row = first; row < first + 4; row++) clear(lower.row(row), end);
    for (let column = 0; column < end; column++) {
      lower.fourRowsTimes(first, lower.row(column), column, sums);
      if (column >= first) {
        const entry = matrix.row(top + column - first)[column] + factor * diagonal[column];
        const pivot = sqrt(max(entry - sums[column - first], 0) + JITTER * entry + SMALLEST_PIVOT);
        lower.row(column)[column] = pivot;
        this.inverseDiagonal[column] = 1 / pivot;
      }
      for (let row = max(first, column + 1); row < end; row++) {
        const entry = matrix.row(top + row - first)[column];
        lower.row(row)[column] = (entry - sums[row - first]) * this.inverseDiagonal[column];
      }
    }
  }

  /** Becomes the factor of A without row and column `index`. Later rows move up, and rotations make them triangular. */
  remove(index: i32): void {
    const lower = this.lower;
    const size = --lower.rows;
    for (let row = index; row < size; row++) copy(lower.row(row), lower.row(row + 1), row + 2);
    for (let column = index; column < size; column++) {
      const pivot = Math.hypot(lower.row(column)[column], lower.row(column)[column + 1]);
      const cosine = lower.row(column)[column] / pivot;
      const sine = lower.row(column)[column + 1] / pivot;
      for (let row = column; row < size; row++) {
        const cells = lower.row(row);
        const first = cells[column];
        cells[column] = cosine * first + sine * cells[column + 1];
        cells[column + 1] = cosine * cells[column + 1] - sine * first;
      }
      lower.row(column)[column + 1] = 0;
      this.inverseDiagonal[column] = 1 / pivot;
    }
  }

  solve(vector: Doubles): void {
    this.solveLower(vector);
    this.solveTransposed(vector);
  }

  /** vector = L⁻¹ × vector, four rows at a time: their products with all that is solved, then their own triangle. */
  solveLower(vector: Doubles): void {
    const lower = this.lower;
    const sums = this.sums;
    for (let first = 0; first < lower.rows; first += 4) {
      lower.fourRowsTimes(first, vector, first, sums);
      for (let row = first; row < min(first + 4, lower.rows); row++) {
        let rest = vector[row] - sums[row - first];
        for (let column = first; column < row; column++) rest -= lower.row(row)[column] * vector[column];
        vector[row] = rest * this.inverseDiagonal[row];
      }
    }
  }

  /** vector = L⁻ᵀ × vector, likewise from the last rows up. */
  solveTransposed(vector: Doubles): void {
    const lower = this.lower;
    const factors = this.sums.fill(0);
    for (let first = padded(lower.rows) - 4; first >= 0; first -= 4) {
      for (let row = min(first + 4, lower.rows) - 1; row >= first; row--) {
        const value = vector[row] * this.inverseDiagonal[row];
        for (let column = first; column < row; column++) vector[column] -= value * lower.row(row)[column];
        vector[row] = value;
        factors[row - first] = -value;
      }
      lower.addFourRows(first, factors, first, vector);
    }
  }
}
