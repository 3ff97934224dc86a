import { dot, mean, sum } from '../../base/arrays.ts';
import { isOfLevel } from '../../data/outcome.ts';
import { columnOf } from '../../math/matrix.ts';
import { byColumn } from '../against-rest.ts';
import { areSmall, type HeldOut, poolRepeats, stackHeldOut } from '../estimate.ts';
import { centred, sumOfAll, sumOfSquares, without } from '../moments.ts';
import { levelled, logOddsOf } from './intercept.ts';

/** What is known of how the folds' models were fitted. */
export interface Procedure {
  /** The cohort's outcome, NaN where it is missing. */
  readonly outcome: Float64Array;
  /** The mean number of training rows. */
  readonly trainCount: number;
  /** How many predictors the model could draw on. */
  readonly features: number;
  /** Whether the classes were weighted to count alike, so that their sizes do not move the intercept. */
  readonly balanced: boolean;
  /** Whether a number was predicted by a weighted sum of the features. */
  readonly isLinearRegression?: boolean;
}

/** One way in which training rows move a model. */
interface Pull {
  /** For each person. */
  readonly pulls: Float64Array;
  /** The same as error terms, each weighted by its share of the training rows. */
  readonly terms: Float64Array;
}

/**
 * A held-out person also trains the other folds' models. This is a first-order account of what they do there,
 * derived for a linear discriminant and read from held-out predictions alone: see docs/statistics.md.
 */
export interface Training {
  /** Each person's share of all training rows. */
  readonly shares: Float64Array;
  /** For metrics that ignore the scale of the predictions. `gain` is how much of a test's effect training repeats. */
  readonly direction: Pull & { readonly gain: number };
  /** For losses. */
  readonly size: Pull & { readonly gain: number };
  /** In log-odds, for each column of scores. None for a continuous outcome. */
  readonly intercepts: readonly Pull[];
  /** The share of held-out rows whose model gave everyone the same score. */
  readonly flat: number;
  /** Whether the signal is weak enough that tuning, in another sample, might have shrunk the model much further. */
  readonly isWeak: boolean;
}

/** For what first order leaves out: tuning, selection, and the skew that few features bring. Set by simulation. */
const MARGIN = 0.2;

/** With less noise than this in a linear regression's weights, first order leaves little out, and r's margin fades. */
const SETTLED_NOISE = 0.06;

/** Of held-out predictions with the outcome. It is an AUC of about 0.8. */
const WEAK_CORRELATION = 0.5;

/** Without signal, training doubles the variance. */
export const NULL_GAIN = Math.SQRT2 - 1;

export function trainingOf(folds: readonly HeldOut[], procedure: Procedure, family: Int32Array): Training {
  const { outcome } = procedure;
  const parts = areSmall(folds) ? poolRepeats(levelled(folds, procedure)) : folds;
  const all = stackHeldOut(parts);
  const prevalences = prevalencesOf(outcome, all.predictions.score.columns);
  const columns = byColumn(parts).map(weightPulls);
  const totalOf = (part: 'direction' | 'size') => sumOfAll(columns.map((own) => own[part]));
  const correlation = mean(columns.map((own) => own.correlation));
  const { shares, pullOf } = trainingShares(all.people, folds.length, outcome, family);
  const families = new Set(family).size / family.length;
  const noise = Math.max(1, procedure.features) / (procedure.trainCount * families);
  // Balanced weights centre probabilities on an even share, where they spread more than they would at the prevalence.
  const even = 1 / Math.max(2, columns.length);
  const narrowing = (share: number) => (procedure.balanced ? (share * (1 - share)) / (even * (1 - even)) : 1);
  const gain = gains(
    correlation,
    mean(columns.map((own, column) => own.spreadRatio * narrowing(prevalences[column]))),
    noise,
    procedure,
  );
  return {
    shares,
    direction: { ...pullOf(totalOf('direction')), gain: gain.direction },
    size: { ...pullOf(totalOf('size')), gain: gain.size },
    intercepts: interceptPulls(all, prevalences, procedure).map(pullOf),
    flat: procedure.features > 0 ? mean(columns.map((own) => own.flat)) : 0,
    isWeak: correlation < WEAK_CORRELATION,
  };
}

/** A row pulls the weights along themselves by its outcome times the part of its prediction that is unexplained. */
function weightPulls(parts: readonly HeldOut[]) {
  const rows = sum(parts.map((part) => part.people.length));
  const [direction, size] = [new Float64Array(rows), new Float64Array(rows)];
  let [at, flat, correlations, predictedSquares, observedSquares] = [0, 0, 0, 0, 0];
  for (const { observed, predictions } of parts) {
    const [y, predicted] = [centred(observed), centred((predictions.probability ?? predictions.score).values)];
    const spread = Math.sqrt(sumOfSquares(predicted) / y.length);
    const unexplained = without(y, predicted);
    for (let row = 0; row < y.length; row++, at++) {
      size[at] = y[row] * unexplained[row];
      direction[at] = spread && size[at] / spread;
    }
    predictedSquares += sumOfSquares(predicted);
    observedSquares += sumOfSquares(y);
    if (spread === 0) flat += y.length;
    else correlations += dot(y, predicted) / spread / Math.sqrt(sumOfSquares(y) / y.length) || 0;
  }
  const spreadRatio = Math.sqrt(predictedSquares / observedSquares) || 0;
  return { direction, size, correlation: correlations / rows, spreadRatio, flat: flat / rows };
}

/** The boundary lies midway between the class means, and moves with the class sizes. */
function interceptPulls(
  { observed, predictions: { probability } }: HeldOut,
  prevalences: number[],
  procedure: Procedure,
): Float64Array[] {
  if (!probability) return [];
  const bySizes = procedure.balanced ? 0 : 1;
  return prevalences.map((prevalence, column) => {
    const labels = probability.columns > 1 ? isOfLevel(observed, column) : observed;
    const offsets = without(centred(labels), centred(logOddsOf(columnOf(probability, column))));
    const pullOf = (label: number, row: number) =>
      (bySizes * (2 * label - 1) - offsets[row] / 2) / (label === 1 ? prevalence : 1 - prevalence);
    // Where every level has an intercept, its own people move it. A binary one is the difference of two.
    return labels.map((label, row) => (label === 1 || probability.columns === 1 ? pullOf(label, row) : 0));
  });
}

/** The share of people whom each column of scores stands for. */
function prevalencesOf(outcome: Float64Array, columns: number): number[] {
  const known = outcome.filter(Number.isFinite);
  return Array.from({ length: columns }, (_, level) => mean(columns > 1 ? isOfLevel(known, level) : known));
}

/** `people` has an entry for each held-out row. `pullOf` turns a value for each of them into a term for each family. */
function trainingShares(people: Int32Array, folds: number, outcome: Float64Array, family: Int32Array) {
  const tests = new Float64Array(outcome.length);
  for (const person of people) tests[person]++;
  const trainings = outcome.map((value, person) => (Number.isNaN(value) ? 0 : folds - tests[person]));
  const total = sum(trainings) || 1;
  const shares = trainings.map((count) => count / total);
  // People who were never tested have unknown pulls, so a second set of terms, from the others, stands for them.
  const untested = shares.filter((_, person) => tests[person] === 0);
  const standIn = Math.sqrt(sumOfSquares(untested) / (tests.length - untested.length));
  const pullOf = (byRow: Float64Array): Pull => {
    const pulls = new Float64Array(outcome.length);
    for (let row = 0; row < people.length; row++) pulls[people[row]] += byRow[row] / tests[people[row]];
    const terms = new Float64Array(2 * family.length);
    for (let person = 0; person < pulls.length; person++) {
      terms[family[person]] += pulls[person] * shares[person];
      terms[family.length + family[person]] += pulls[person] * standIn;
    }
    return { pulls, terms };
  };
  return { shares, pullOf };
}

/**
 * Training multiplies the standard error by (1 − shrinkage / 2) √(2 + 2 signal). `signal` is the share of the weights'
 * squared length that is not noise, and `shrinkage` is their length over that of unpenalised weights.
 * `noise` counts every feature as independent, which errs towards wider intervals.
 */
function gains(correlation: number, spreadRatio: number, noise: number, { isLinearRegression }: Procedure) {
  const explained = correlation ** 2;
  // The root of explained = noise × root² / (1 − root) that has the correlation's sign.
  const root = (Math.sign(correlation) * Math.sqrt(explained ** 2 + 4 * noise * explained) - explained) / (2 * noise);
  const signal = Math.max(0, root);
  // Weights that are shorter than noise would make them exaggerate the correlation, which has a long lower tail.
  const tail = Math.SQRT2 * ((1 - Math.min(0, root)) ** 0.25 - 1);
  const gainAt = (shrinkage: number) => (1 - shrinkage / 2) * Math.sqrt(2 + 2 * signal) - 1;
  const fading = isLinearRegression ? Math.min(1, (1 - signal) / SETTLED_NOISE) ** 2 : 1;
  return {
    direction: gainAt(signal) + fading * MARGIN + tail,
    size: gainAt(Math.min(1, spreadRatio * Math.sqrt((1 - signal) / noise))) + MARGIN,
  };
}
