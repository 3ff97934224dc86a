import type { MetricName } from '../stats/metrics.ts';
import type { AuditSettings, ShortcutName } from '../study/definition/audit-settings.ts';
import type { Provenance } from '../summary/context.ts';
import type { ModelKey } from '../summary/results.ts';

/** Everything that an audit found, as in `audit.json`. Null stands for a figure that is undefined. */
export interface Audit {
  readonly format: 1;
  readonly version: string;
  readonly provenance: Provenance;
  readonly settings: AuditSettings;
  readonly outcomes: readonly AuditedOutcome[];
  /** The rows of `audit.csv`. A model has none for a shortcut that does not touch it. */
  readonly rows: readonly AuditRow[];
  /** The rows of `audit_permuted.csv`. */
  readonly permuted: readonly PermutedRow[];
  readonly warnings: readonly string[];
}

export interface AuditKey extends ModelKey {
  readonly outcome: string;
  readonly shortcut: ShortcutName | 'together';
  readonly metric: MetricName;
}

export interface Observed {
  /** What a run gives for cross-validation, in the subset `all`. */
  readonly honest: number | null;
  readonly with_shortcut: number | null;
}

/** Means over permutations. */
export interface Permuted {
  readonly permuted_honest: number | null;
  readonly permuted_with_shortcut: number | null;
  /** Of the difference between those two. */
  readonly standard_error: number | null;
}

export type AuditRow = AuditKey & Observed;
type PermutedRow = AuditKey & Permuted;

export interface AuditedOutcome {
  readonly outcome: string;
  readonly analysed: number;
  /** Fewer than `analysed` when rows are visits. */
  readonly people: number;
  /** The honest outer split, in words. */
  readonly validation: string;
  /** The headline metric, and its value by chance. */
  readonly metric: MetricName;
  readonly chance: number;
  /** What settings and weights were chosen by on the test fold. */
  readonly chosen_by: MetricName;
  readonly applied: readonly AppliedShortcut[];
  readonly not_applicable: readonly (Named & { readonly reason: string })[];
}

interface Named {
  readonly shortcut: AuditKey['shortcut'];
  readonly title: string;
}

/** Its figures are the headline metric's mean over the models that it touches. */
export interface AppliedShortcut extends Named, Observed, Permuted {
  readonly summary: string;
  readonly models: number;
}
