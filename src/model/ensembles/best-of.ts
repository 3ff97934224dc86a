import * as z from 'zod';
import { sum } from '../../base/arrays.ts';
import { series } from '../../base/series.ts';
import { OUTCOME_TYPES } from '../../data/outcome.ts';
import { stackPredictions } from '../../data/predictions.ts';
import { isLower, Judge } from '../tuning/judge.ts';
import type { Ensemble } from './ensemble.ts';
import { haveAlikeWeights, mixed } from './mixture.ts';

const options = z.strictObject({
  of: z.array(z.string()).min(2).describe('The names of the models to choose from. The earlier wins a tie.'),
});

/** The setting that names the winner. */
export const CHOSEN = 'chosen';

export const bestOf: Ensemble<z.infer<typeof options>> = {
  type: 'best-of',
  summary: 'Whichever of some other models does best on the inner folds. Its score allows for that choice.',
  options,
  isQuick: true,
  outcomes: OUTCOME_TYPES,
  describe: ({ of }) =>
    `whichever of ${series(of)} did best on the inner folds, chosen afresh within each training set`,

  fit({ of }, context, workshop) {
    const judge = new Judge(context);
    const candidates = of.map((name) => {
      const fit = workshop.member(name);
      const predictions = stackPredictions(fit.outOfFold().map((fold) => fold.predictions));
      return { name, fit, cost: judge.costOf(mixed([predictions], [1]).score.values) };
    });
    const { name, fit, cost } = candidates.reduce((leader, next) => (isLower(next.cost, leader.cost) ? next : leader));
    const unconverged = sum(candidates.map((candidate) => candidate.fit.unconverged));
    return {
      ...fit,
      unconverged,
      summary() {
        const all = candidates.map((candidate) => candidate.fit.summary());
        const { weights, unsigned } = all[of.indexOf(name)];
        return {
          settings: { [CHOSEN]: name },
          innerScore: judge.metricOf(cost),
          // The folds' weights are averaged, whichever model each chose.
          ...(haveAlikeWeights(all) && { weights, unsigned }),
          solves: sum(all.map(({ solves }) => solves)),
          unconverged,
        };
      },
    };
  },
};
