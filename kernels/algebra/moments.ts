import { Matrix } from './matrix';
import { addScaled, Doubles, pairAt, plusProduct, setPair } from './vector';

const COUNT = 0;
const ORIGIN = 1;
const SUM = 2;
const SQUARE = 3;
const LOW = 4;
const HIGH = 5;

/**
 * Adds four rows to each column's running moments, skipping cells that are NaN. The rows of `moments` are the count, the
 * first known value, the sum and sum of squares of the differences from it, so a large mean costs no digits, and the least
 * and greatest value.
 */
export function addToMoments(moments: Matrix, fourRows: Matrix): void {
  for (let column = 0; column < fourRows.stride; column += 2) {
    if (!addIfKnown(moments, fourRows, column)) addOneByOne(moments, fourRows, column);
  }
}

/** The usual case, for a pair of columns: they have an origin, and none of the eight cells is NaN. Returns whether it was. */
function addIfKnown(moments: Matrix, fourRows: Matrix, column: i32): bool {
  const count = pairAt(moments.row(COUNT), column);
  const origin = pairAt(moments.row(ORIGIN), column);
  const first = pairAt(fourRows.row(0), column);
  const second = pairAt(fourRows.row(1), column);
  const third = pairAt(fourRows.row(2), column);
  const fourth = pairAt(fourRows.row(3), column);
  const gap0 = f64x2.sub(first, origin);
  const gap1 = f64x2.sub(second, origin);
  const gap2 = f64x2.sub(third, origin);
  const gap3 = f64x2.sub(fourth, origin);
  const sum = f64x2.add(f64x2.add(f64x2.add(f64x2.add(pairAt(moments.row(SUM), column), gap0), gap1), gap2), gap3);
  if (!i64x2.all_true(v128.and(f64x2.eq(sum, sum), f64x2.gt(count, f64x2.splat(0))))) return false;
  const square = plusProduct(plusProduct(pairAt(moments.row(SQUARE), column), gap0, gap0), gap1, gap1);
  const low = f64x2.pmin(f64x2.pmin(first, second), f64x2.pmin(third, fourth));
  const high = f64x2.pmax(f64x2.pmax(first, second), f64x2.pmax(third, fourth));
  setPair(moments.row(COUNT), column, f64x2.add(count, f64x2.splat(4)));
  setPair(moments.row(SUM), column, sum);
  setPair(moments.row(SQUARE), column, plusProduct(plusProduct(square, gap2, gap2), gap3, gap3));
  setPair(moments.row(LOW), column, f64x2.pmin(pairAt(moments.row(LOW), column), low));
  setPair(moments.row(HIGH), column, f64x2.pmax(pairAt(moments.row(HIGH), column), high));
  return true;
}

function addOneByOne(moments: Matrix, fourRows: Matrix, column: i32): void {
  let count = pairAt(moments.row(COUNT), column);
  let origin = pairAt(moments.row(ORIGIN), column);
  let sum = pairAt(moments.row(SUM), column);
  let square = pairAt(moments.row(SQUARE), column);
  let low = pairAt(moments.row(LOW), column);
  let high = pairAt(moments.row(HIGH), column);
  const isNew = v128.any_true(f64x2.eq(count, f64x2.splat(0)));
  for (let row = 0; row < 4; row++) {
    const value = pairAt(fourRows.row(row), column);
    const isKnown = f64x2.eq(value, value);
    if (isNew) {
      const isFirst = v128.and(isKnown, f64x2.eq(count, f64x2.splat(0)));
      origin = v128.bitselect(value, origin, isFirst);
      low = v128.bitselect(value, low, isFirst);
      high = v128.bitselect(value, high, isFirst);
    }
    const difference = v128.and(f64x2.sub(value, origin), isKnown);
    count = f64x2.add(count, v128.and(f64x2.splat(1), isKnown));
    sum = f64x2.add(sum, difference);
    square = plusProduct(square, difference, difference);
    low = f64x2.pmin(low, value);
    high = f64x2.pmax(high, value);
  }
  setPair(moments.row(COUNT), column, count);
  setPair(moments.row(ORIGIN), column, origin);
  setPair(moments.row(SUM), column, sum);
  setPair(moments.row(SQUARE), column, square);
  setPair(moments.row(LOW), column, low);
  setPair(moments.row(HIGH), column, high);
}

/** products += Σ (row − means) × target, over `count` rows whose targets start at `first`. It centres the rows in place. */
export function addToProducts(
  products: Doubles,
  rows: Matrix,
  means: Doubles,
  targets: Doubles,
  first: i32,
  count: i32,
): void {
  for (let row = 0; row < count; row++) {
    addScaled(rows.row(row), -1, means, rows.columns);
    addScaled(products, targets[first + row], rows.row(row), rows.columns);
  }
}
