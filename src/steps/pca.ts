import { format } from 'd3-format';
import * as z from 'zod';
import { haveLength, sum } from '../base/arrays.ts';
import { InputError, type Problem } from '../base/errors.ts';
import type { LabelFreeStep } from '../data/step.ts';
import { columnMoments } from '../math/column-moments.ts';
import { fromLists, type Matrix, toLists, transpose, zeros } from '../math/matrix.ts';
import { withRowsChanged } from '../math/matrix-view.ts';
import { multiply } from '../math/multiply.ts';
import { principalAxes } from '../math/principal-axes.ts';

/** More would not fit in a saved model, which is read as one text. */
const MOST_LOADINGS = 2e7;

const options = z.strictObject({
  components: z
    .number()
    .positive()
    .refine((value) => value < 1 || Number.isInteger(value), 'Give a whole number, or a share between 0 and 1.')
    .default(0.95)
    .describe('How many components to keep or, below 1, the share of the variance that they must explain.'),
});

const state = z.strictObject({ means: z.array(z.number()), axes: z.array(z.array(z.number())) });

export const pca: LabelFreeStep<z.infer<typeof options>, z.infer<typeof state>> = {
  type: 'pca',
  summary: 'Replaces the features with their leading principal components in the training rows.',
  options,
  state,
  takes: ({ means, axes }, features) => axes.length <= features && haveLength(features, [means, ...axes]),
  readsOutcome: false,
  narrows: true,
  tooLarge: ({ components }, people, features) => unsavable(Math.min(components, people - 1, features), features),
  describe: ({ components }) =>
    components < 1
      ? `the principal components that explain ${format('~%')(components)} of the training variance`
      : `the leading principal components (at most ${components})`,
  learn({ features: { matrix } }, { components }) {
    const { means, sds } = columnMoments(matrix);
    // The mean of a constant column can be off by a rounding error, which is no direction of variance.
    const varying = sds.some((sd) => sd > 0) ? centred(matrix, means) : zeros(0, matrix.columns);
    const axes = principalAxes(varying, (squares) => {
      const count = components < 1 ? countFor(components, squares) : Math.min(components, squares.length);
      const problem = unsavable(count, matrix.columns);
      if (problem) throw new InputError(problem);
      return count;
    });
    return { means: Array.from(means), axes: toLists(axes) };
  },
  apply({ means, axes }, { features: { columns, matrix } }) {
    const modality = [...new Set(columns.map((column) => column.modality))].join('+');
    return {
      columns: axes.map((_, axis) => ({ name: `PC${axis + 1}`, modality, kind: 'numeric' })),
      matrix: multiply(centred(matrix, Float64Array.from(means)), transpose(fromLists(axes, matrix.columns))),
    };
  },
};

/** A missing cell counts as the mean. */
function centred(matrix: Matrix, means: Float64Array): Matrix {
  return withRowsChanged(matrix, (cells) => {
    for (let column = 0; column < cells.length; column++) cells[column] = cells[column] - means[column] || 0;
  });
}

function unsavable(count: number, features: number): Problem | undefined {
  const most = Math.floor(MOST_LOADINGS / features);
  if (count <= most) return undefined;
  return {
    problem: `The step "pca" would keep ${count} components of ${features} features, and a model has room for ${most}.`,
    fix: 'Set `components` to that many or fewer, or leave the step out: a penalised linear learner does not need it.',
  };
}

function countFor(share: number, squares: readonly number[]): number {
  let count = 0;
  for (let wanted = share * sum(squares); wanted > 0; count++) wanted -= squares[count];
  return count;
}
