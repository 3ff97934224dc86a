import { mean, sum } from '../base/arrays.ts';
import { isOfLevel, type Outcome, type OutcomeType } from '../data/outcome.ts';
import { type Predictions, predictedAt } from '../data/predictions.ts';
import { SMALLEST_PROBABILITY } from '../math/logistic.ts';
import { rowOf } from '../math/matrix.ts';
import { averagedLevels, byProbability } from './against-rest.ts';
import { confusionOf } from './confusion.ts';
import { centred, correlation, sumOfSquares } from './moments.ts';

export interface Metric {
  readonly outcomes: readonly OutcomeType[];
  readonly higherIsBetter: boolean;
  /** Taken from each repeat's pooled predictions, never as a mean over folds. */
  readonly alwaysPooled?: boolean;
  /** NaN where it is undefined, as the AUC of one class is. */
  compute(observed: Outcome['values'], predictions: Predictions): number;
}

/** One person's part in a metric that is a mean over people. */
export type Term = (observed: number, predictions: Predictions, row: number) => number;

function probabilityOfTruth(observed: number, { probability }: Predictions, row: number): number {
  if (probability && probability.columns > 1) return probability.values[row * probability.columns + observed];
  const positive = probability ? probability.values[row] : Number.NaN;
  return observed === 1 ? positive : 1 - positive;
}

export const isCorrect: Term = (observed, predictions, row) => +(predictedAt(predictions, row) === observed);
/** With several levels it is summed over them, and so runs from 0 to 2. */
export const brierLoss: Term = (observed, predictions, row) => {
  const { probability } = predictions;
  const truth = probabilityOfTruth(observed, predictions, row);
  if (!probability || probability.columns === 1) return (1 - truth) ** 2;
  return Math.max(0, 1 - 2 * truth + sumOfSquares(rowOf(probability, row)));
};
export const logLoss: Term = (observed, predictions, row) =>
  -Math.log(Math.max(probabilityOfTruth(observed, predictions, row), SMALLEST_PROBABILITY));
export const squaredError: Term = (observed, { score }, row) => (observed - score.values[row]) ** 2;
export const absoluteError: Term = (observed, { score }, row) => Math.abs(observed - score.values[row]);

function meanOf(term: Term): Metric['compute'] {
  return (observed, predictions) => {
    let total = 0;
    for (let row = 0; row < observed.length; row++) total += term(observed[row], predictions, row);
    return total / observed.length;
  };
}

/** The scores of the controls and of the cases, each in rising order. */
export function sortedByClass(observed: Float64Array, scores: Float64Array): [Float64Array, Float64Array] {
  const both = new Float64Array(observed.length);
  let controls = 0;
  let firstCase = observed.length;
  for (let row = 0; row < observed.length; row++) {
    if (observed[row] === 0) both[controls++] = scores[row];
    else if (observed[row] === 1) both[--firstCase] = scores[row];
  }
  return [both.subarray(0, controls).sort(), both.subarray(firstCase).sort()];
}

function auc(observed: Float64Array, { score }: Predictions): number {
  const [controls, cases] = sortedByClass(observed, score.values);
  let below = 0;
  let notAbove = 0;
  let wins = 0;
  for (let index = 0; index < cases.length; index++) {
    while (below < controls.length && controls[below] < cases[index]) below++;
    while (notAbove < controls.length && controls[notAbove] <= cases[index]) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return wins / (cases.length * controls.length);
}

function recall(level: number, observed: Float64Array, predictions: Predictions): number {
  let members = 0;
  let found = 0;
  for (let row = 0; row < observed.length; row++) {
    const isMember = +(observed[row] === level);
    members += isMember;
    found += isMember * isCorrect(level, predictions, row);
  }
  return found / members;
}

function f1(observed: Float64Array, predictions: Predictions): number {
  let found = 0;
  let cases = 0;
  let called = 0;
  for (let row = 0; row < observed.length; row++) {
    const predicted = predictedAt(predictions, row);
    found += predicted * observed[row];
    cases += observed[row];
    called += predicted;
  }
  return cases === 0 ? Number.NaN : (2 * found) / (cases + called);
}

const meanSquaredError = meanOf(squaredError);

function r2(observed: Float64Array, predictions: Predictions): number {
  const spread = sumOfSquares(centred(observed)) / observed.length;
  return spread > 0 ? 1 - meanSquaredError(observed, predictions) / spread : Number.NaN;
}

/** A binary metric, or with several levels the macro average that `ofLevels` gives the parts of. */
function macro(
  binary: Metric['compute'],
  ofLevels: (observed: Float64Array, predictions: Predictions) => (level: number) => number,
): Metric['compute'] {
  return (observed, predictions) =>
    predictions.score.columns === 1
      ? binary(observed, predictions)
      : mean(averagedLevels(observed).map(ofLevels(observed, predictions)));
}

const aucs = (observed: Float64Array, predictions: Predictions) => (level: number) =>
  auc(isOfLevel(observed, level), byProbability(predictions, level));

/** From how many of a level were found, how many have it, how many were given it, and how many there are in all. */
function rates(rateOf: (found: number, members: number, called: number, people: number) => number) {
  return (observed: Float64Array, predictions: Predictions) => {
    const counts = confusionOf(observed, predictions);
    return (level: number) =>
      rateOf(counts[level][level], sum(counts[level]), sum(counts.map((row) => row[level])), observed.length);
  };
}

const recalls = rates((found, members) => found / members);
const specificities = rates((found, members, called, people) => 1 - (called - found) / (people - members));
const f1s = rates((found, members, called) => (2 * found) / (members + called));

const sensitivity: Metric['compute'] = (observed, predictions) => recall(1, observed, predictions);
const specificity: Metric['compute'] = (observed, predictions) => recall(0, observed, predictions);
const balancedAccuracy: Metric['compute'] = (observed, predictions) =>
  (sensitivity(observed, predictions) + specificity(observed, predictions)) / 2;

const classes = (higherIsBetter: boolean, compute: Metric['compute']): Metric => ({
  outcomes: ['binary', 'multi-class'],
  higherIsBetter,
  alwaysPooled: false,
  compute,
});

const continuous = (higherIsBetter: boolean, compute: Metric['compute']): Metric => ({
  outcomes: ['continuous'],
  higherIsBetter,
  alwaysPooled: true,
  compute,
});

export const metrics = {
  auc: classes(true, macro(auc, aucs)),
  accuracy: classes(true, meanOf(isCorrect)),
  balanced_accuracy: classes(true, macro(balancedAccuracy, recalls)),
  sensitivity: classes(true, macro(sensitivity, recalls)),
  specificity: classes(true, macro(specificity, specificities)),
  f1: classes(true, macro(f1, f1s)),
  brier: classes(false, meanOf(brierLoss)),
  log_loss: classes(false, meanOf(logLoss)),
  rmse: continuous(false, (observed, predictions) => Math.sqrt(meanSquaredError(observed, predictions))),
  mae: continuous(false, meanOf(absoluteError)),
  r: { ...continuous(true, (observed, { score }) => correlation(observed, score.values)), alwaysPooled: false },
  r2: continuous(true, r2),
} satisfies Record<string, Metric>;

export type MetricName = keyof typeof metrics;

export function metricsFor(type: OutcomeType): MetricName[] {
  return (Object.keys(metrics) as MetricName[]).filter((name) => metrics[name].outcomes.includes(type));
}

/** What settings are tuned by, unless the study says otherwise. */
export const lossMetric = (type: OutcomeType): MetricName => (type === 'continuous' ? 'rmse' : 'log_loss');
