import * as z from 'zod';
import { haveLength } from '../base/arrays.ts';
import type { LabelFreeStep } from '../data/step.ts';
import { columnMoments } from '../math/column-moments.ts';
import { copyIfSmall } from '../math/matrix-view.ts';
import { scaledView } from '../math/scaling.ts';

const state = z.strictObject({ means: z.array(z.number()), sds: z.array(z.number().min(0)) });

export const standardize: LabelFreeStep<unknown, z.infer<typeof state>> = {
  type: 'standardize',
  summary: 'Subtracts the training mean and divides by the training (population) SD. A constant column becomes 0.',
  options: z.strictObject({}),
  state,
  takes: ({ means, sds }, features) => haveLength(features, [means, sds]),
  readsOutcome: false,
  keepsFeatures: true,
  describe: () => 'standardisation by the training mean and SD',
  learn({ features }) {
    const { means, sds } = columnMoments(features.matrix);
    return { means: Array.from(means), sds: Array.from(sds) };
  },
  apply({ means, sds }, { features }) {
    const centres = Float64Array.from(means);
    const factors = Float64Array.from(sds).map((sd) => (sd > 0 ? 1 / sd : 0));
    return {
      columns: features.columns,
      matrix: copyIfSmall(scaledView({ source: features.matrix, centres, factors })),
    };
  },
};
