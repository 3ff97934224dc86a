import * as z from 'zod';
import type { LabelFreeStep } from '../data/step.ts';
import { mapColumns } from '../math/bands.ts';
import { columnMoments, type Moments, passOnMoments } from '../math/column-moments.ts';
import { withRowsChanged } from '../math/matrix-view.ts';
import { hasFiniteSum } from '../math/row-loops.ts';
import { quantilesOf } from './quantile.ts';

const options = z.strictObject({
  strategy: z.enum(['mean', 'median']).default('mean').describe('Which training value fills a missing cell.'),
});

const state = z.strictObject({ fills: z.array(z.number()) });

export const impute: LabelFreeStep<z.infer<typeof options>, z.infer<typeof state>> = {
  type: 'impute',
  summary: 'Fills each missing cell with the mean or median of its column in the training rows.',
  options,
  state,
  takes: ({ fills }, features) => fills.length === features,
  readsOutcome: false,
  keepsFeatures: true,
  describe: ({ strategy }) => `imputation of missing values by the training ${strategy}`,
  learn({ features: { matrix } }, { strategy }) {
    if (strategy === 'mean') return { fills: Array.from(columnMoments(matrix).means) };
    return { fills: mapColumns(matrix, (cells) => quantilesOf(cells, [0.5])[0] ?? 0) };
  },
  apply({ fills }, { features: { columns, matrix } }) {
    // The rows of a large matrix are read again and again, and most have no gap.
    const isComplete = new Uint8Array(matrix.rows);
    const filled = withRowsChanged(matrix, (cells, row) => {
      if (isComplete[row] || hasFiniteSum(cells)) isComplete[row] = 1;
      else fillGaps(cells, fills);
    });
    passOnMoments(matrix, filled, (moments) => addFills(moments, fills, matrix.rows));
    return { columns, matrix: filled };
  },
};

function fillGaps(cells: Float64Array, fills: readonly number[]): void {
  for (let column = 0; column < cells.length; column++) if (Number.isNaN(cells[column])) cells[column] = fills[column];
}

/** Pools each column's known cells with as many copies of its fill as it has gaps. */
function addFills(
  { counts, means, squares, lows, highs }: Omit<Moments, 'sds'>,
  fills: readonly number[],
  rows: number,
) {
  for (let column = 0; column < counts.length; column++) {
    const [count, fill] = [counts[column], fills[column]];
    if (count === rows) continue;
    const [share, distance] = [1 - count / rows, fill - means[column]];
    counts[column] = rows;
    means[column] += share * distance;
    squares[column] += count * share * distance ** 2;
    lows[column] = count > 0 ? Math.min(lows[column], fill) : fill;
    highs[column] = count > 0 ? Math.max(highs[column], fill) : fill;
  }
}
