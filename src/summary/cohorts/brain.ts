import { quantile } from 'd3-array';
import { groupBy, mean, take } from '../../base/arrays.ts';
import type { Anatomy } from '../../data/brain.ts';
import type { Outcome } from '../../data/outcome.ts';
import { presentRows } from '../../data/outcome.ts';
import type { Rows } from '../../data/rows.ts';
import { columnOf } from '../../math/matrix.ts';
import { falseDiscoveryRates } from '../../stats/hypotheses/false-discovery.ts';
import { analysisOfVariance, welch } from '../../stats/hypotheses/groups.ts';
import type { Scans } from '../context.ts';
import { orNull } from '../numbers.ts';

/** An imaging modality in the main cohort. */
export interface BrainSummary extends Anatomy {
  readonly modality: string;
  /** Null without motion parameters. */
  readonly motion: MotionSummary | null;
  /** Each feature tested between sites, within each class. Empty with one site. */
  readonly site_differences: readonly {
    readonly group: string;
    readonly n: number;
    readonly tests: number;
    /** How many have p < 0.05, and how many a false discovery rate under 0.05. */
    readonly uncorrected: number;
    readonly corrected: number;
  }[];
}

/** Of each person's mean framewise displacement, in millimetres. */
interface MotionSummary {
  readonly groups: readonly {
    readonly name: string;
    readonly n: number;
    readonly mean: number;
    readonly quartiles: readonly number[];
  }[];
  /** Welch's test, between two classes. */
  readonly p_value: number | null;
}

type Group = { readonly name: string; readonly people: readonly number[] };

const LEVEL = 0.05;

export function brainSummary({ modality, anatomy, motion }: Scans, rows: Rows, outcome: Outcome): BrainSummary {
  const known = [...presentRows(outcome)];
  const groups =
    outcome.type === 'continuous'
      ? [{ name: 'all', people: known }]
      : outcome.levels.map((name, level) => ({
          name,
          people: known.filter((person) => outcome.values[person] === level),
        }));
  return {
    modality,
    ...anatomy,
    motion: motion ? motionSummary(motion, groups) : null,
    site_differences: groups.flatMap((group) => siteDifferences(modality, rows, group)),
  };
}

function motionSummary(motion: Float64Array, groups: readonly Group[]): MotionSummary | null {
  const measured = groups
    .map(({ name, people }) => ({ name, values: take(motion, people).filter(Number.isFinite).sort() }))
    .filter(({ values }) => values.length > 0);
  if (measured.length === 0) return null;
  return {
    groups: measured.map(({ name, values }) => ({
      name,
      n: values.length,
      mean: mean(values),
      quartiles: [0.25, 0.5, 0.75].map((share) => quantile(values, share) ?? 0),
    })),
    p_value: measured.length === 2 ? orNull(welch(measured[0].values, measured[1].values).pValue) : null,
  };
}

function siteDifferences(modality: string, { site, features }: Rows, { name, people }: Group) {
  const bySite = [...groupBy(people, (person) => site?.codes[person]).values()];
  if (bySite.length < 2) return [];
  const pValues = features.columns
    .flatMap((feature, column) => {
      if (feature.modality !== modality) return [];
      const values = columnOf(features.matrix, column);
      return analysisOfVariance(bySite.map((members) => take(values, members).filter(Number.isFinite))).pValue;
    })
    .filter(Number.isFinite);
  const countBelow = (values: readonly number[]) => values.filter((value) => value < LEVEL).length;
  const [uncorrected, corrected] = [pValues, falseDiscoveryRates(pValues)].map(countBelow);
  return { group: name, n: people.length, tests: pValues.length, uncorrected, corrected };
}
