import type { Matrix } from './matrix.ts';
import { isSmall, readRow } from './matrix-view.ts';
import { type Address, Kept, kernels, vectorToKernel, viewOf } from './wasm/kernels.ts';

/** Of each column, over the cells that are not missing. With none, all are 0. */
export interface Moments {
  readonly counts: Float64Array;
  readonly means: Float64Array;
  /** Of the deviations from the mean. */
  readonly squares: Float64Array;
  /** Population SDs. One that rounding alone could explain is 0. */
  readonly sds: Float64Array;
  readonly lows: Float64Array;
  readonly highs: Float64Array;
}

const rowsOf = (source: Address, length: number, columns: number) =>
  Array.from({ length }, (_, row) => viewOf(kernels().matrixRow(source, row), columns));

/** Hands the rows to the kernels four at a time, filled up with NaN. `visit` must not make kernel objects. */
function forEachFour(matrix: Matrix, kept: Kept, visit: (fourRows: Address, first: number) => void): void {
  const block = kept.keep(kernels().newMatrix(4, matrix.columns));
  const places = rowsOf(block, 4, matrix.columns);
  for (let first = 0; first < matrix.rows; first += 4) {
    for (let offset = 0; offset < 4; offset++) {
      if (first + offset < matrix.rows) readRow(matrix, first + offset, places[offset]);
      else places[offset].fill(Number.NaN);
    }
    visit(block, first);
  }
}

/** Of large matrices, where a pass over the cells is worth sparing. */
const known = new WeakMap<Matrix, Moments>();

/** The moments, if they can be had without a pass over the cells. */
export const knownMoments = (matrix: Matrix): Moments | undefined => known.get(matrix);

export function columnMoments(matrix: Matrix): Moments {
  const moments = known.get(matrix) ?? measure(matrix);
  if (!isSmall(matrix)) known.set(matrix, moments);
  return moments;
}

/** Lets a step work out the moments of what it made from those of `source`, if they are known. `change` gets a copy. */
export function passOnMoments(source: Matrix, made: Matrix, change: (moments: Omit<Moments, 'sds'>) => void): void {
  const before = known.get(source);
  if (!before) return;
  const { counts, means, squares, lows, highs } = before;
  const after = structuredClone({ counts, means, squares, lows, highs });
  change(after);
  known.set(made, withSds(after));
}

function measure(matrix: Matrix): Moments {
  const { newMatrix, addToMoments } = kernels();
  using kept = new Kept();
  const running = kept.keep(newMatrix(6, matrix.columns));
  forEachFour(matrix, kept, (fourRows) => addToMoments(running, fourRows));
  const [counts, means, sums, squares, lows, highs] = rowsOf(running, 6, matrix.columns).map((row) => row.slice());
  for (let column = 0; column < matrix.columns; column++) {
    const shift = sums[column] / Math.max(1, counts[column]);
    means[column] += shift;
    squares[column] = Math.max(0, squares[column] - counts[column] * shift * shift);
  }
  return withSds({ counts, means, squares, lows, highs });
}

function withSds(moments: Omit<Moments, 'sds'>): Moments {
  const { counts, means, squares } = moments;
  const sds = new Float64Array(means.length);
  for (let column = 0; column < sds.length; column++) {
    const count = Math.max(1, counts[column]);
    const sd = Math.sqrt(squares[column] / count);
    sds[column] = sd > count * Number.EPSILON * Math.abs(means[column]) ? sd : 0;
  }
  return { ...moments, sds };
}

/** For each column, Σ (cell − mean) × the row's target. */
export function centredProducts(matrix: Matrix, means: Float64Array, targets: Float64Array): Float64Array {
  const { newVector, addToProducts } = kernels();
  using kept = new Kept();
  const products = kept.keep(newVector(matrix.columns));
  const [centre, weights] = [means, targets].map((values) => kept.keep(vectorToKernel(values)));
  forEachFour(matrix, kept, (fourRows, first) =>
    addToProducts(products, fourRows, centre, weights, first, Math.min(4, matrix.rows - first)),
  );
  return viewOf(products, matrix.columns).slice();
}

/** For each column, the size of a regression residual that rounding alone could leave. */
export function roundingNoise(matrix: Matrix): Float64Array {
  const { means, sds } = columnMoments(matrix);
  return sds.map((sd, column) => 1e-12 * Math.hypot(means[column], sd));
}
