import { Floats, fourAt, fourSum, largestLane } from './floats';
import { BATCH, Dense, Matrix } from './matrix';
import { addressOf, Shorts, setRounded } from './shorts';
import { Doubles, doubles, from, padded } from './vector';

const BLOCK = 1024;
/** By Cauchy and Schwarz, the product of two rows no longer than this fits in 32 bits. */
const LONGEST = 46000.0;

/** M × Mᵀ. */
export function roundedRowProducts(matrix: Dense<f32>): Matrix {
  const gram = new RoundedGram(matrix.rows);
  gram.add(matrix);
  return gram.total();
}

/** As `columnProducts`. */
export function roundedColumnProducts(matrix: Dense<f32>, count: i32, scales: Doubles | null): Matrix {
  const gram = new RoundedGram(matrix.columns);
  const batch = new Dense<f32>(matrix.columns, BATCH);
  for (let first = 0; first < count; first += BATCH) gram.add(matrix.turn(first, count, scales, batch));
  return gram.total();
}

/**
 * Adds up M × Mᵀ in 16-bit integers, which multiply twice as fast as floats. Each block of a row is scaled by itself.
 * The sum is the exact Gram matrix of rows whose cells are off by about 2 × 10⁻⁴ of their SD.
 */
class RoundedGram {
  private readonly cells: Shorts;
  /** What 1 stands for in each row of the block. */
  private readonly units: Doubles;
  private readonly sum: Matrix;

  constructor(size: i32) {
    this.cells = new StaticArray<i16>(padded(size) * BLOCK);
    this.units = doubles(size);
    this.sum = new Matrix(size, size);
  }

  add(matrix: Dense<f32>): void {
    for (let start = 0; start < matrix.columns; start += BLOCK) {
      const count = min(BLOCK, matrix.columns - start);
      for (let row = 0; row < matrix.rows; row++) this.round(row, from(matrix.row(row), start), count);
      for (let down = 0; down < matrix.rows; down += 4) {
        for (let across = 0; across < down + 4; across += 2) this.addTile(down, across, count);
      }
    }
  }

  total(): Matrix {
    this.sum.mirror(this.sum.rows);
    return this.sum;
  }

  private round(row: i32, source: Floats, count: i32): void {
    let largest = f32x4.splat(0);
    for (let at = 0; at < count; at += 4) largest = f32x4.pmax(largest, f32x4.abs(fourAt(source, at)));
    // Cells are first brought to at most 1, so that their squares stay within the range of floats.
    const peak = f32x4.extract_lane(largestLane(largest), 0) + <f32>1e-30;
    const shrink = f32x4.splat(1 / peak);
    let squares = f32x4.splat(0);
    for (let at = 0; at < count; at += 4) {
      const four = f32x4.mul(fourAt(source, at), shrink);
      squares = f32x4.add(squares, f32x4.mul(four, four));
    }
    const factor = <f32>(min(<f64>i16.MAX_VALUE, LONGEST / sqrt(fourSum(squares))) / peak);
    const factors = f32x4.splat(factor);
    const target = this.row(row);
    this.units[row] = 1 / <f64>factor;
    v128.store(addressOf(target, (count - 1) & ~7), i32x4.splat(0));
    for (let at = 0; at < count; at += 4) setRounded(target, at, f32x4.mul(fourAt(source, at), factors));
  }

  /** Four rows from `down` against two from `across`, as for floats. */
  private addTile(down: i32, across: i32, count: i32): void {
    const rows = this.row(down);
    const others = this.row(across);
    let left0 = i32x4.splat(0);
    let left1 = left0;
    let left2 = left0;
    let left3 = left0;
    let right0 = left0;
    let right1 = left0;
    let right2 = left0;
    let right3 = left0;
    for (let at = 0; at < count; at += 8) {
      const mine = addressOf(rows, at);
      const theirs = addressOf(others, at);
      const left = v128.load(theirs);
      const right = v128.load(theirs, 2 * BLOCK);
      let eight = v128.load(mine);
      left0 = plusProducts(left0, eight, left);
      right0 = plusProducts(right0, eight, right);
      eight = v128.load(mine, 2 * BLOCK);
      left1 = plusProducts(left1, eight, left);
      right1 = plusProducts(right1, eight, right);
      eight = v128.load(mine, 4 * BLOCK);
      left2 = plusProducts(left2, eight, left);
      right2 = plusProducts(right2, eight, right);
      eight = v128.load(mine, 6 * BLOCK);
      left3 = plusProducts(left3, eight, left);
      right3 = plusProducts(right3, eight, right);
    }
    this.addSums(down, across, left0, right0);
    this.addSums(down + 1, across, left1, right1);
    this.addSums(down + 2, across, left2, right2);
    this.addSums(down + 3, across, left3, right3);
  }

  @inline
  private addSums(row: i32, across: i32, left: v128, right: v128): void {
    const cells = this.sum.row(row);
    const units = this.units;
    cells[across] += units[row] * units[across] * laneSum(left);
    cells[across + 1] += units[row] * units[across + 1] * laneSum(right);
  }

  private row(index: i32): Shorts {
    return from(this.cells, index * BLOCK);
  }
}

function plusProducts(total: v128, first: v128, second: v128): v128 {
  return i32x4.add(total, i32x4.dot_i16x8_s(first, second));
}

function laneSum(four: v128): f64 {
  const halves = i32x4.add(four, v128.shuffle<i32>(four, four, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}
