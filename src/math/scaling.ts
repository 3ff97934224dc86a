import { passOnMoments } from './column-moments.ts';
import type { Matrix } from './matrix.ts';
import { viewWithRowsChanged } from './matrix-view.ts';
import { rescale } from './row-loops.ts';

/** Stands for (source − centres) × factors, where no factor is negative. */
export interface Scaling {
  readonly source: Matrix;
  readonly centres: Float64Array;
  readonly factors: Float64Array;
}

const scalings = new WeakMap<Matrix, Scaling>();

export function scaledView(scaling: Scaling): Matrix {
  const { source, centres, factors } = scaling;
  const view = viewWithRowsChanged(source, (cells) => rescale(cells, centres, factors));
  scalings.set(view, scaling);
  passOnMoments(source, view, ({ means, squares, lows, highs }) => {
    for (const cells of [means, lows, highs]) rescale(cells, centres, factors);
    for (let column = 0; column < squares.length; column++) squares[column] *= factors[column] ** 2;
  });
  return view;
}

/** For a kernel that scales rows as it takes them, which is several times quicker. Any matrix is a scaling of itself. */
export function scalingOf(matrix: Matrix): Scaling {
  const filled = (value: number) => new Float64Array(matrix.columns).fill(value);
  return scalings.get(matrix) ?? { source: matrix, centres: filled(0), factors: filled(1) };
}
