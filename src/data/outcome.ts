import { indices, keepIf, take } from '../base/arrays.ts';

export const OUTCOME_TYPES = ['binary', 'multi-class', 'continuous'] as const;
export type OutcomeType = (typeof OUTCOME_TYPES)[number];

export interface Outcome {
  /** The column's name. */
  readonly name: string;
  readonly type: OutcomeType;
  /** Binary: the negative label, then the positive. Continuous: none. */
  readonly levels: readonly string[];
  /** What this cohort's version of a test can score, if the study says. `values` are on the main cohort's range. */
  readonly range?: readonly [number, number];
  /** The index of each person's level, or their number. NaN is missing, and occurs only in a whole cohort. */
  readonly values: Float64Array;
}

export function takeOutcome(outcome: Outcome, rows: ArrayLike<number>): Outcome {
  return { ...outcome, values: take(outcome.values, rows) };
}

/** The rows that have the outcome. */
export function presentRows({ values }: Outcome): Int32Array {
  return keepIf(indices(values.length), (row) => !Number.isNaN(values[row]));
}

/** How many people have each level. */
export function classCounts({ levels, values }: Outcome): number[] {
  const counts = levels.map(() => 0);
  for (let row = 0; row < values.length; row++) if (values[row] >= 0 && levels.length > 0) counts[values[row]]++;
  return counts;
}

export interface ClassSize {
  readonly name: string;
  readonly count: number;
}

export function classSizes(outcome: Outcome): ClassSize[] {
  return classCounts(outcome).map((count, level) => ({ name: outcome.levels[level], count }));
}

/** How many scores a person has. */
export function scoreColumns({ type, levels }: Pick<Outcome, 'type' | 'levels'>): number {
  return type === 'multi-class' ? levels.length : 1;
}

/** 1 for those of the level, 0 for the rest, and NaN where the outcome is missing. */
export function isOfLevel(values: Float64Array, level: number): Float64Array {
  const labels = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++)
    labels[row] = Number.isNaN(values[row]) ? Number.NaN : Number(values[row] === level);
  return labels;
}
