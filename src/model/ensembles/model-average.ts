import * as z from 'zod';
import { groupBy, indices, mean, sum } from '../../base/arrays.ts';
import { component } from '../../data/component-schema.ts';
import type { Outcome } from '../../data/outcome.ts';
import { OUTCOME_TYPES } from '../../data/outcome.ts';
import { elasticNet } from '../../learners/elastic-net.ts';
import { interactionLasso } from '../../learners/interaction-lasso.ts';
import { withIntercepts } from '../../learners/linear/linear-model.ts';
import { logistic } from '../../learners/logistic.ts';
import { columnOf } from '../../math/matrix.ts';
import { metrics } from '../../stats/metrics.ts';
import type { Averaging } from '../fitted.ts';
import { termsByLevel } from '../pipeline.ts';
import { calibrated, plainCalibration } from '../tuning/calibrate.ts';
import { aicc, akaikeWeights } from './akaike.ts';
import { overBase } from './base-learner.ts';
import type { Ensemble } from './ensemble.ts';
import { type Selected, selectRepeatedly } from './model-selection.ts';

const threshold = z.number().min(0).lt(1).optional();
const thresholds = z.strictObject({
  fraction: threshold.describe('Keeps terms that more than this share of the models selected.'),
  probability: threshold.describe('Keeps terms whose models have more than this share of the Akaike weight.'),
});
type Thresholds = z.infer<typeof thresholds>;
const PUBLISHED = { fraction: { fraction: 0.8 }, probability: { probability: 0.9 } };

const bases = [elasticNet, interactionLasso, logistic];
const ofBase = overBase(bases);

const options = z.strictObject({
  base: component(bases).prefault(elasticNet.type).describe('The learner that selects.'),
  repeats: z.int().min(1).max(10_000).default(100).describe('How often to cross-validate it.'),
  resample: z
    .enum(['folds', 'people'])
    .default('folds')
    .describe('`folds` redraws only the folds; `people` also draws a bootstrap sample of whole families.'),
  keep: z
    .union([z.enum(['fraction', 'probability']).transform((name): Thresholds => PUBLISHED[name]), thresholds])
    .optional()
    .describe('`fraction` alone means 0.8, and `probability` 0.9. By default every term is averaged.'),
});

export const modelAverage: Ensemble<z.infer<typeof options>> = {
  type: 'model-average',
  summary: 'Averages, by Akaike weights, the models that repeated cross-validation of a learner selects.',
  options,
  outcomes: OUTCOME_TYPES,
  rounds: 'repeats',
  variables: ofBase.variables,
  features: ofBase.features,

  describe(given) {
    const rules = Object.entries(given.keep ?? {}).map(([name, least]) => `inclusion ${name} exceeded ${least}`);
    const samples = given.resample === 'people' ? ', each on a bootstrap sample,' : '';
    const kept = rules.length > 0 ? `, keeping the terms whose ${rules.join(' and whose ')}` : '';
    return `the average, by Akaike weights from the AICc, of the models that ${given.repeats} cross-validations${samples} selected with ${ofBase.describe(given)}${kept}`;
  },

  fit({ keep = {}, ...selection }, context, workshop) {
    const pipeline = workshop.pipelineOf(selection.base);
    const { learner } = pipeline;
    const { learned, rows, models, curves, solves, unconverged } = workshop.shared(selection, () =>
      selectRepeatedly(pipeline, workshop.rows, selection, context),
    );
    const candidates = weighed(models, context.outcome);
    const terms = [...indices(models[0].state.weights.length)].map((term) => inclusionOf(term, candidates, keep));
    const weights = terms.map(({ coefficient, kept }) => (kept ? coefficient : 0));

    // The intercept makes up for the dropped terms' means, so that the mean score stays that of the full average.
    const withEach = (interceptOf: (column: number) => number) =>
      withIntercepts({ ...models[0].state, weights }, Array.from(indices(models[0].scores.columns), interceptOf));
    const ofSlopes = learner.predict(
      withEach(() => 0),
      rows.features,
      rows,
    );
    const meanScore = (column: number) =>
      sum(candidates.map(({ weight, scores }) => weight * mean(columnOf(scores, column))));
    const state = withEach((column) => meanScore(column) - mean(columnOf(ofSlopes, column)));
    const features = termsByLevel(
      learner.terms?.(state, rows.features.columns) ?? rows.features.columns,
      context.outcome,
    );

    function averaging(): Averaging {
      const used = [...terms.keys()].filter((term) => terms[term].fraction > 0);
      return {
        repeats: selection.repeats,
        terms: used.map((term) => ({ feature: features[term], ...terms[term] })),
        models: uniqueModels(candidates, used, context.outcome),
      };
    }
    const calibration = plainCalibration(context.outcome);
    return {
      fitted: { kind: 'pipeline', steps: learned, learner: { type: learner.type, state }, calibration },
      unconverged,
      outOfFold: workshop.outOfFold,
      summary: (detailed) => ({
        settings: { terms: weights.filter((weight) => weight !== 0).length },
        weights: { features, values: Float64Array.from(weights) },
        details: detailed ? { curves, averaging: averaging() } : undefined,
        solves,
        unconverged,
      }),
    };
  },
};

type Candidate = Selected & { readonly aicc: number; readonly weight: number };

function weighed(models: readonly Selected[], outcome: Outcome): Candidate[] {
  const judged = models.map((model) => {
    const size = model.state.weights.filter((weight) => weight !== 0).length;
    return { ...model, size, aicc: aicc(model.scores, outcome, size) };
  });
  return akaikeWeights(judged).map((weight, index) => ({ ...judged[index], weight }));
}

function inclusionOf(term: number, candidates: readonly Candidate[], keep: Thresholds) {
  const including = candidates.filter(({ state }) => state.weights[term] !== 0);
  const fraction = including.length / candidates.length;
  const probability = Math.min(1, sum(including.map(({ weight }) => weight)));
  return {
    fraction,
    probability,
    coefficient: sum(including.map(({ weight, state }) => weight * state.weights[term])),
    kept: fraction > (keep.fraction ?? 0) && probability > (keep.probability ?? -1),
  };
}

function uniqueModels(
  candidates: readonly Candidate[],
  used: readonly number[],
  outcome: Outcome,
): Averaging['models'] {
  const termsOf = ({ state }: Candidate) => [...used.keys()].filter((place) => state.weights[used[place]] !== 0);
  const metric = metrics[outcome.type === 'continuous' ? 'r2' : 'auc'];
  const apparentOf = ({ scores }: Candidate) =>
    metric.compute(outcome.values, calibrated(scores, plainCalibration(outcome)));
  return [...groupBy(candidates, (candidate) => termsOf(candidate).join()).values()]
    .map((alike) => ({
      terms: termsOf(alike[0]),
      count: alike.length,
      weight: sum(alike.map(({ weight }) => weight)),
      aicc: Math.min(...alike.map((candidate) => candidate.aicc)),
      apparent: mean(alike.map(apparentOf)),
    }))
    .sort((one, other) => other.weight - one.weight);
}
