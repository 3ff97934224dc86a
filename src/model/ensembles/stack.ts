import * as z from 'zod';
import { indices, keepIf, take } from '../../base/arrays.ts';
import { once } from '../../base/memo.ts';
import { series } from '../../base/series.ts';
import { OUTCOME_TYPES, scoreColumns, takeOutcome } from '../../data/outcome.ts';
import { classWeights } from '../../learners/shared/class-weight.ts';
import { submatrix } from '../../math/matrix.ts';
import { estimate, stackHeldOut } from '../../stats/estimate.ts';
import type { Fit, FitContext } from '../fit.ts';
import { calibrated, plainCalibration } from '../tuning/calibrate.ts';
import { type Combiner, combined, learnCombiner } from './combiner.ts';
import type { Ensemble, Workshop } from './ensemble.ts';
import { isBalanced } from './members.ts';
import { mixture } from './mixture.ts';
import { centreOf, fittedCentre, outOfFoldSignal } from './signals.ts';

const options = z.strictObject({
  of: z.array(z.string()).min(2).describe('The names of the models to combine.'),
});

export const COMBINER =
  'a weighted sum, with an intercept and non-negative weights fitted to the inner out-of-fold scores';

export const stack: Ensemble<z.infer<typeof options>> = {
  type: 'stack',
  summary: "A regression of the outcome on other models' inner out-of-fold log-odds or predictions.",
  options,
  isQuick: true,
  outcomes: OUTCOME_TYPES,
  describe: ({ of }) => `a stack of ${series(of)}: ${COMBINER}`,
  fit: ({ of }, context, workshop) =>
    fitStack(
      of.map((name) => ({ name, fit: workshop.member(name) })),
      context,
      workshop,
    ),
};

export interface Stacked {
  readonly name: string;
  readonly fit: Fit;
  /** The modalities that a person must have for this member to count. */
  readonly needs?: readonly string[];
}

export function fitStack(members: readonly Stacked[], context: FitContext, { rows, model, models }: Workshop): Fit {
  const { outcome } = context;
  const [columns, plain] = [scoreColumns(outcome), plainCalibration(outcome)];
  const ofClass = classWeights({ class_weight: isBalanced(model, models) ? 'balanced' : 'none' }, outcome);
  const counts = outcome.values.map((value) => (plain ? ofClass[value] : 1));
  const parts = members.map(({ fit, needs }) => {
    const heldOut = stackHeldOut(fit.outOfFold());
    const centre = centreOf(heldOut, counts);
    const signal = outOfFoldSignal(heldOut, centre, rows.count);
    return { signal, centre: needs ? fittedCentre(fit.fitted, rows, needs, counts) : centre };
  });
  const signalsOf = (people: Int32Array) => parts.map(({ signal }) => submatrix(signal, people));

  const splits = context.innerSplits();
  const isTested = new Uint8Array(counts.length);
  for (const { test } of splits) for (const row of test) isTested[row] = 1;
  const learnFrom = (people: Int32Array): Combiner => {
    const tested = keepIf(people, (row) => isTested[row] === 1);
    // A single inner holdout has tested none of the people whom it trained on.
    const own = tested.length > 0 ? tested : splits[0].test;
    const signals = signalsOf(own);
    return learnCombiner({ signals, columns, outcome: takeOutcome(outcome, own), counts: take(counts, own) });
  };
  const outOfFold = once(() =>
    splits.map(({ repeat, train, test }) => ({
      repeat,
      people: test,
      observed: take(outcome.values, test),
      predictions: calibrated(combined(learnFrom(train), signalsOf(test), test.length), plain),
    })),
  );

  const { intercepts, weights } = learnFrom(indices(counts.length));
  const weighted = members.map((member, place) => ({ ...member, weight: weights[place] }));
  const settings = Object.fromEntries(weighted.map(({ name, weight }) => [`weight_${name}`, weight]));
  const { unconverged, summary } = mixture(weighted, { settings });
  const saved = weighted.map(({ fit, ...member }, place) => ({
    ...member,
    centre: parts[place].centre,
    model: fit.fitted,
  }));
  return {
    fitted: { kind: 'stack', scale: plain ? 'log-odds' : 'outcome', intercepts, members: saved },
    unconverged,
    outOfFold,
    summary: () => ({ ...summary(), innerScore: estimate(context.tuning.metric, outOfFold()) }),
  };
}
