import { groupBy, indices, joined, joinedIntegers, mean, take } from '../base/arrays.ts';
import { type Predictions, stackPredictions, takePredictions } from '../data/predictions.ts';
import type { Factor } from '../data/variable.ts';
import { type MetricName, metrics } from './metrics.ts';

/** One fold's held-out people, with what was observed and predicted for each. */
export interface HeldOut {
  readonly repeat: number;
  /** Their row numbers in the cohort. */
  readonly people: Int32Array;
  readonly observed: Float64Array;
  readonly predictions: Predictions;
}

export const SMALLEST_FOLD = 10;

/** The headline figure: the mean over folds, or over pooled repeats, skipping those where the metric is undefined. */
export function estimate(metric: MetricName, folds: readonly HeldOut[]): number {
  return meanOverFolds(metric, isPooled(metric, folds) ? poolRepeats(folds) : folds);
}

function isPooled(metric: MetricName, folds: readonly HeldOut[]): boolean {
  return metrics[metric].alwaysPooled || areSmall(folds);
}

export function areSmall(folds: readonly HeldOut[]): boolean {
  return folds.filter((fold) => fold.people.length < SMALLEST_FOLD).length > folds.length / 2;
}

function meanOverFolds(metric: MetricName, folds: readonly HeldOut[]): number {
  return mean(folds.map((fold) => metrics[metric].compute(fold.observed, fold.predictions)).filter(Number.isFinite));
}

/** Each repeat's folds as one. */
export function poolRepeats(folds: readonly HeldOut[]): HeldOut[] {
  return [...groupBy(folds, (fold) => fold.repeat).values()].map(stackHeldOut);
}

/** At least one fold, end to end. */
export function stackHeldOut(folds: readonly HeldOut[]): HeldOut {
  if (folds.length === 1) return folds[0];
  return {
    repeat: folds[0].repeat,
    people: joinedIntegers(folds.map((fold) => fold.people)),
    observed: joined(folds.map((fold) => fold.observed)),
    predictions: stackPredictions(folds.map((fold) => fold.predictions)),
  };
}

/** Those who have the outcome. */
export function labelled(all: HeldOut): HeldOut {
  return takeHeldOut(
    all,
    indices(all.people.length).filter((row) => !Number.isNaN(all.observed[row])),
  );
}

/** Each repeat's pooled predictions for the people who are kept. Its estimate is that of a subset, such as a site. */
export function restrict(folds: readonly HeldOut[], keep: (person: number) => boolean): HeldOut[] {
  return keepPeople(poolRepeats(folds), keep);
}

/** The same folds with only some of their people, and without those that this leaves empty. */
export function keepPeople(folds: readonly HeldOut[], keep: (person: number) => boolean): HeldOut[] {
  return folds.flatMap((fold) => {
    const rows: number[] = [];
    for (let row = 0; row < fold.people.length; row++) if (keep(fold.people[row])) rows.push(row);
    return rows.length > 0 ? takeHeldOut(fold, rows) : [];
  });
}

/** `restrict` for each level of a factor, in one pass. */
export function restrictEach(folds: readonly HeldOut[], { levels, codes }: Factor): HeldOut[][] {
  const byLevel = levels.map((): HeldOut[] => []);
  for (const pooled of poolRepeats(folds)) {
    for (const [code, rows] of groupBy(pooled.people.keys(), (row) => codes[pooled.people[row]])) {
      if (code >= 0) byLevel[code].push(takeHeldOut(pooled, rows));
    }
  }
  return byLevel;
}

function takeHeldOut({ repeat, people, observed, predictions }: HeldOut, rows: ArrayLike<number>): HeldOut {
  return {
    repeat,
    people: take(people, rows),
    observed: take(observed, rows),
    predictions: takePredictions(predictions, rows),
  };
}
