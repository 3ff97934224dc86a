import { mean, sum } from '../../base/arrays.ts';
import { predictedAt } from '../../data/predictions.ts';
import { againstRest, averagedLevels, byLabel, byProbability, type View } from '../against-rest.ts';
import type { HeldOut } from '../estimate.ts';
import {
  absoluteError,
  brierLoss,
  isCorrect,
  logLoss,
  type MetricName,
  metrics,
  sortedByClass,
  squaredError,
  type Term,
} from '../metrics.ts';
import { centred, plus, sumOfSquares } from '../moments.ts';
import { sortedPosition } from '../sorted.ts';

/**
 * How far each held-out person moves a fold's metric, the model being fixed. The squares sum to its variance.
 * `value` is the metric in this fold, and `overall` its mean over folds.
 */
type Influence = (fold: HeldOut, value: number, overall: number) => Float64Array;

/** A deviation from a mean of `count` values, as a part of that mean, with Bessel's correction. */
const share = (count: number) => 1 / Math.sqrt(count * Math.max(1, count - 1));

function termsOf(term: Term, { observed, predictions }: HeldOut): Float64Array {
  const terms = new Float64Array(observed.length);
  for (let row = 0; row < terms.length; row++) terms[row] = term(observed[row], predictions, row);
  return terms;
}

function ofMean(terms: Float64Array, factor = 1): Float64Array {
  const deviations = centred(terms);
  const scale = factor * share(terms.length);
  for (let row = 0; row < terms.length; row++) deviations[row] *= scale;
  return deviations;
}

/** Of a weighted sum of the two classes' mean terms. A class of one has no spread, so `overall` stands for its mean. */
function ofClassMeans(terms: Float64Array, observed: Float64Array, weights: readonly number[], overall: number) {
  const counts = new Float64Array(2);
  const totals = new Float64Array(2);
  for (let row = 0; row < terms.length; row++) {
    counts[observed[row]]++;
    totals[observed[row]] += terms[row];
  }
  const centres = counts.map((count, level) => (count > 1 ? totals[level] / count : overall));
  const scales = counts.map((count, level) => weights[level] * share(count));
  for (let row = 0; row < terms.length; row++)
    terms[row] = (terms[row] - centres[observed[row]]) * scales[observed[row]];
  return terms;
}

/** DeLong's placements: the share of the other class that each person is rightly ordered against. */
const auc: Influence = ({ observed, predictions: { score } }, _, overall) => {
  const [controls, cases] = sortedByClass(observed, score.values);
  const placements = new Float64Array(observed.length);
  for (let row = 0; row < observed.length; row++) {
    const value = score.values[row];
    placements[row] =
      observed[row] === 1
        ? sortedPosition(controls, value) / controls.length
        : 1 - sortedPosition(cases, value) / cases.length;
  }
  return ofClassMeans(placements, observed, [1, 1], overall);
};

function recalls(weights: readonly number[]): Influence {
  return (fold, _, overall) => ofClassMeans(termsOf(isCorrect, fold), fold.observed, weights, overall);
}

/** Of Σ above / Σ below, which is `ratio`. */
function ofRatio(above: Float64Array, below: Float64Array, ratio: number, sign = 1): Float64Array {
  return ofMean(plus(above, below, -ratio), sign / mean(below));
}

const f1: Influence = (fold, _, overall) => {
  const found = termsOf((observed, predictions, row) => 2 * observed * predictedAt(predictions, row), fold);
  const involved = termsOf((observed, predictions, row) => observed + predictedAt(predictions, row), fold);
  const scale = 1 / sum(involved);
  // About the overall value, since a fold's few cases are often all found or all missed.
  return plus(found, involved, -overall).map((value) => value * scale);
};

const r: Influence = ({ observed, predictions: { score } }, value) => {
  const [x, y] = [observed, score.values].map((values) => {
    const deviations = centred(values);
    const spread = Math.sqrt(sumOfSquares(deviations) / values.length);
    return deviations.map((deviation) => deviation / spread);
  });
  // Dividing by √(n(n − 3)), not n, gives Fisher's variance for normal data.
  const scale = Math.sqrt((x.length + 1) / Math.max(1, x.length - 3));
  return ofMean(
    x.map((first, row) => first * y[row] - (value * (first ** 2 + y[row] ** 2)) / 2),
    scale,
  );
};

const r2: Influence = (fold, value) => {
  const squares = centred(fold.observed).map((deviation) => deviation ** 2);
  return ofRatio(termsOf(squaredError, fold), squares, 1 - value, -1);
};

/** With several levels, the mean of each one's influence against the rest. `metric` is what it averages. */
function macro(binary: Influence, view: View, metric: MetricName, ofLevel = binary): Influence {
  return (fold, value, overall) => {
    if (fold.predictions.score.columns === 1) return binary(fold, value, overall);
    const levels = averagedLevels(fold.observed);
    return levels.reduce((total: Float64Array, level) => {
      const own = againstRest(fold, level, view);
      // Halfway to the overall value: the level's own is noisy in one fold, but levels do differ.
      const typical = (metrics[metric].compute(own.observed, own.predictions) + overall) / 2;
      return plus(total, ofLevel(own, value, typical), 1 / levels.length);
    }, new Float64Array(fold.observed.length));
  };
}

export const influences: Record<MetricName, Influence> = {
  auc: macro(auc, byProbability, 'auc'),
  accuracy: (fold) => ofMean(termsOf(isCorrect, fold)),
  balanced_accuracy: macro(recalls([0.5, 0.5]), byLabel, 'sensitivity', recalls([0, 1])),
  sensitivity: macro(recalls([0, 1]), byLabel, 'sensitivity'),
  specificity: macro(recalls([1, 0]), byLabel, 'specificity'),
  f1: macro(f1, byLabel, 'f1'),
  brier: (fold) => ofMean(termsOf(brierLoss, fold)),
  log_loss: (fold) => ofMean(termsOf(logLoss, fold)),
  rmse: (fold, value) => ofMean(termsOf(squaredError, fold), value > 0 ? 1 / (2 * value) : 0),
  mae: (fold) => ofMean(termsOf(absoluteError, fold)),
  r,
  r2,
};
