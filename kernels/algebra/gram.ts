import { FLOAT_ERROR, fourSum } from './floats';
import { Dense, Matrix } from './matrix';
import { Doubles, from, lanesAt, pairSum } from './vector';

/** Four rows of this many cells stay in the fastest cache while the others stream past. Blocks add up as doubles. */
const BLOCK = 512;

/** The products of every pair of rows: M × Mᵀ. */
export function gramOf<T>(matrix: Dense<T>): Matrix {
  const gram = new Matrix(matrix.rows, matrix.rows);
  addGram<T>(gram, 1, matrix);
  coverRounding<T>(gram, gram.rows, matrix.columns);
  return gram;
}

/** gram += factor × M × Mᵀ, for a symmetric `gram`. */
export function addGram<T>(gram: Matrix, factor: f64, matrix: Dense<T>): void {
  for (let start = 0; start < matrix.columns; start += BLOCK) {
    const end = min(start + BLOCK, matrix.columns);
    for (let down = 0; down < matrix.rows; down += 4) {
      for (let across = 0; across < down + 4; across += 2)
        addTile<T>(gram, factor, matrix, matrix, down, across, start, end);
    }
  }
  gram.mirror(matrix.rows);
}

/** products = four × Mᵀ, where `four` has four rows. */
export function writeFourRowProducts(products: Matrix, four: Matrix, matrix: Matrix): void {
  products.cells.fill(0);
  for (let across = 0; across < matrix.rows; across += 2)
    addTile<f64>(products, 1, four, matrix, 0, across, 0, matrix.columns);
}

/**
 * Single precision could leave products of `terms` terms with a negative eigenvalue, so the diagonal grows by as much:
 * errors add up like a random walk within a block and across the matrix, and average out between blocks.
 */
export function coverRounding<T>(gram: Matrix, size: i32, terms: i32): void {
  if (sizeof<T>() === 8) return;
  const block = <f64>min(terms, BLOCK);
  const share = FLOAT_ERROR * sqrt(1 + (size * (block / 16) * block) / max(terms, 1));
  for (let row = 0; row < size; row++) gram.row(row)[row] *= 1 + share;
}

/** Four rows from `down` against two of `other` from `across`: six loads serve eight products, and all fit in registers. */
function addTile<T>(
  gram: Matrix,
  factor: f64,
  matrix: Dense<T>,
  other: Dense<T>,
  down: i32,
  across: i32,
  start: i32,
  end: i32,
): void {
  const row0 = matrix.row(down);
  const row1 = matrix.row(down + 1);
  const row2 = matrix.row(down + 2);
  const row3 = matrix.row(down + 3);
  const leftRow = other.row(across);
  const rightRow = other.row(across + 1);
  let left0 = v128.splat<T>(0);
  let left1 = left0;
  let left2 = left0;
  let left3 = left0;
  let right0 = left0;
  let right1 = left0;
  let right2 = left0;
  let right3 = left0;
  for (let column = start; column < end; column += 16 / sizeof<T>()) {
    const left = lanesAt<T>(leftRow, column);
    const right = lanesAt<T>(rightRow, column);
    let lanes = lanesAt<T>(row0, column);
    left0 = plusLanes<T>(left0, lanes, left);
    right0 = plusLanes<T>(right0, lanes, right);
    lanes = lanesAt<T>(row1, column);
    left1 = plusLanes<T>(left1, lanes, left);
    right1 = plusLanes<T>(right1, lanes, right);
    lanes = lanesAt<T>(row2, column);
    left2 = plusLanes<T>(left2, lanes, left);
    right2 = plusLanes<T>(right2, lanes, right);
    lanes = lanesAt<T>(row3, column);
    left3 = plusLanes<T>(left3, lanes, left);
    right3 = plusLanes<T>(right3, lanes, right);
  }
  addSums<T>(from(gram.row(down), across), factor, left0, right0);
  addSums<T>(from(gram.row(down + 1), across), factor, left1, right1);
  addSums<T>(from(gram.row(down + 2), across), factor, left2, right2);
  addSums<T>(from(gram.row(down + 3), across), factor, left3, right3);
}

function plusLanes<T>(total: v128, first: v128, second: v128): v128 {
  return v128.add<T>(total, v128.mul<T>(first, second));
}

function addSums<T>(cells: Doubles, factor: f64, left: v128, right: v128): void {
  cells[0] += factor * (sizeof<T>() === 8 ? pairSum(left) : fourSum(left));
  cells[1] += factor * (sizeof<T>() === 8 ? pairSum(right) : fourSum(right));
}
