import { indices } from '../base/arrays.ts';
import type { Outcome } from '../data/outcome.ts';
import type { Rows } from '../data/rows.ts';
import type { Split } from '../data/splitter.ts';
import { zeros } from '../math/matrix.ts';
import type { Fit } from '../model/fit.ts';
import type { Learned } from '../model/fitted.ts';
import { predictWith } from '../model/predict.ts';
import { learnPreparation, type Measured, prepared } from '../model/preparation.ts';
import type { Tuning } from '../model/spec.ts';
import { trainerOf } from '../model/trainer.ts';
import type { HeldOut } from '../stats/estimate.ts';
import { lossMetric } from '../stats/metrics.ts';
import type { Analysis, Cohort } from './analysis.ts';
import { CHANCE } from './analysis.ts';
import { covered } from './coverage.ts';
import { blankSpareIndicators } from './indicators.ts';
import type { Labels } from './labels.ts';
import type { Task } from './task.ts';

/** The rows that a fit may see, and the name that seeds it. */
export type TrainingSet = Pick<Split, 'repeat' | 'fold' | 'train'>;

export const everyone = (present: Int32Array): TrainingSet => ({ repeat: 0, fold: 'final', train: present });

/** Those with the outcome whom the task covers. */
export function finalSetOf({ coverage, analysis }: Task, present: Int32Array): TrainingSet {
  return everyone(covered(coverage, analysis.main.rows, present));
}

/** Held-out people, before they are predicted. */
export interface TestSet {
  readonly repeat: number;
  readonly people: Int32Array;
  readonly rows: Rows;
}

/** A fit, with what the outcome's steps learned from the same rows. */
export interface PreparedFit extends Fit {
  readonly preparation: readonly Learned[];
}

export function tuningOf({ validation: { inner, tuneBy, earlyStop } }: Analysis, { type }: Outcome): Tuning {
  return { inner, earlyStop, metric: tuneBy ?? lossMetric(type) };
}

/**
 * The one door between the cohort and the models: they get a view of the training rows, and nothing else.
 * Calls `use` with the task's fits to each of the labels in turn.
 */
export function fitSplit<Result>(
  task: Task,
  { repeat, fold, train }: TrainingSet,
  labellings: readonly Labels[],
  use: (fits: PreparedFit[], labels: Labels) => Result,
): Result[] {
  const { analysis, models } = task;
  const outcome = analysis.main.outcomes[task.outcome];
  const rows = blankSpareIndicators(task.rowsOf(analysis.main, train));
  using trainer = trainerOf(rows, outcome.name, models, tuningOf(analysis, outcome), analysis.models);
  return labellings.map((labels) => {
    const preparation = learnPreparation(analysis.outcomeSteps ?? [], labels, train);
    const fits = trainer.fit(prepared(preparation, labels, train), [...labels.seed, repeat, fold], !labels.isPermuted);
    return use(
      fits.map((fit) => ({ ...fit, preparation })),
      labels,
    );
  });
}

/** The splits with only the people whom the task covers, and without those that this leaves with an empty side. */
export function splitsFor({ coverage, analysis }: Task, splits: readonly Split[]): Split[] {
  const own = (rows: Int32Array) => covered(coverage, analysis.main.rows, rows);
  return splits
    .map((split) => ({ ...split, train: own(split.train), test: own(split.test) }))
    .filter(({ train, test }) => train.length > 0 && test.length > 0);
}

export function testSetOf(task: Task, { repeat, test }: Split): TestSet {
  return { repeat, people: test, rows: task.rowsOf(task.analysis.main, test) };
}

export function externalSetOf(task: Task, cohort: Cohort): TestSet {
  const people = covered(task.coverage, cohort.rows, indices(cohort.rows.count));
  return { repeat: 1, people, rows: task.rowsOf(cohort, people) };
}

export function measuredIn({ rows, outcomes }: Cohort, outcome: number): Measured {
  return { outcome: outcomes[outcome], people: rows };
}

export function heldOutOf(
  task: Task,
  fit: PreparedFit,
  test: TestSet,
  measured: Measured,
  notes?: Set<string>,
): HeldOut {
  const { score, probability } = predictWith(fit.fitted, test.rows, notes);
  // Chance ranks nobody. Its training prevalence is lowest where most cases are held out, which would pool to an AUC under a half.
  const isFlat = task.isBaseline && task.featureSet === CHANCE && probability;
  return {
    repeat: test.repeat,
    people: test.people,
    observed: prepared(fit.preparation, measured, test.people, notes).values,
    predictions: { score: isFlat ? zeros(score.rows, score.columns) : score, probability },
  };
}
