import { Matrix } from './matrix';
import { addScaled, Doubles, pairAt, plusProduct, setPair } from './vector';

/**
 * Adds four rows to each column's running moments, skipping cells that are NaN. The rows of `moments` are the count, the
 * first known value, the sum and sum of squares of the differences from it, so a large mean costs no digits, and the least
 * and greatest value.
 */
export function addToMoments(moments: Matrix, fourRows: Matrix): void {
  const counts = moments.row(0);
  const origins = moments.row(1);
  const sums = moments.row(2);
  const squares = moments.row(3);
  const lows = moments.row(4);
  const highs = moments.row(5);
  const cells = fourRows.cells;
  const stride = fourRows.stride;
  for (let column = 0; column < stride; column += 2) {
    let count = pairAt(counts, column);
    let origin = pairAt(origins, column);
    let sum = pairAt(sums, column);
    let square = pairAt(squares, column);
    let low = pairAt(lows, column);
    let high = pairAt(highs, column);
    const isNew = v128.any_true(f64x2.eq(count, f64x2.splat(0)));
    for (let cell = column; cell < 4 * stride; cell += stride) {
      const value = pairAt(cells, cell);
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
    setPair(counts, column, count);
    setPair(origins, column, origin);
    setPair(sums, column, sum);
    setPair(squares, column, square);
    setPair(lows, column, low);
    setPair(highs, column, high);
  }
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
