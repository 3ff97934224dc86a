import * as z from 'zod';
import { indices, pairsOf } from '../../base/arrays.ts';
import { OUTCOME_TYPES } from '../../data/outcome.ts';
import { stackPredictions } from '../../data/predictions.ts';
import type { Fit, FitContext } from '../fit.ts';
import { isLower, Judge } from '../tuning/judge.ts';
import type { Ensemble } from './ensemble.ts';
import { mixed, mixture } from './mixture.ts';

const options = z.strictObject({
  of: z.array(z.string()).min(2).describe('The names of the models to average.'),
});

export const blend: Ensemble<z.infer<typeof options>> = {
  type: 'blend',
  summary: 'A weighted mean of the probabilities of other models. The score is its log-odds.',
  options,
  isQuick: true,
  outcomes: OUTCOME_TYPES,
  describe: ({ of }) =>
    `a weighted mean of the predictions of ${of.join(' and ')}, with weights chosen in steps of 0.01 on their inner out-of-fold predictions`,
  fit: ({ of }, context, workshop) => fitBlend(new Map(of.map((name) => [name, workshop.member(name)])), context),
};

const PARTS = 100;

export function fitBlend(members: ReadonlyMap<string, Fit>, context: FitContext): Fit {
  const fits = [...members.values()];
  const judge = new Judge(context);
  const outOfFold = fits.map((fit) => stackPredictions(fit.outOfFold().map((fold) => fold.predictions)));
  const scoresAt = (parts: readonly number[]) =>
    mixed(
      outOfFold,
      parts.map((part) => part / PARTS),
    ).score.values;

  // From equal weights, one pair at a time shares its parts out anew. For two members that is all 101 weights.
  let parts = fits.map((_, member) => Math.floor((PARTS + member) / fits.length));
  let cost = judge.costOf(scoresAt(parts));
  for (let improved = true; improved; improved &&= fits.length > 2) {
    improved = false;
    for (const [first, second] of pairsOf(fits.length)) {
      const total = parts[first] + parts[second];
      const withShare = (share: number) => parts.with(first, share).with(second, total - share);
      const costAt = (share: number) => judge.costOf(scoresAt(withShare(share)));
      for (const candidate of (judge.isSmooth ? [lowestOfConvex(costAt, total)] : evenFirst(total)).map(withShare)) {
        const candidateCost = judge.costOf(scoresAt(candidate));
        if (isLower(candidateCost, cost)) [parts, cost, improved] = [candidate, candidateCost, true];
      }
    }
  }

  const weighted = [...members].map(([name, fit], member) => ({ name, weight: parts[member] / PARTS, fit }));
  const settings = Object.fromEntries(weighted.map(({ name, weight }) => [`weight_${name}`, weight]));
  return {
    ...mixture(weighted, { settings, innerScore: judge.metricOf(cost) }),
    outOfFold: () => judge.heldOutOf(scoresAt(parts)),
  };
}

/** 0 to `total`, the middle first, since the most even share wins a tie. */
function evenFirst(total: number): number[] {
  return [...indices(total + 1)].sort((one, other) => Math.abs(2 * one - total) - Math.abs(2 * other - total));
}

/** Every smooth metric is convex in a weight, so halving finds the share that trying them all would. */
function lowestOfConvex(costAt: (share: number) => number, total: number): number {
  let [low, high] = [0, total];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (costAt(middle + 1) < costAt(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
