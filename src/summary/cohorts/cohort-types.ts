import type { ModalityQuality } from '../../data/quality.ts';
import type { ReasonCount } from './exclusions.ts';

export interface CohortSummary {
  readonly name: string;
  /** The flow: `listed`, less `excluded`, is `analysed`. */
  readonly listed: number;
  readonly excluded: readonly ReasonCount[];
  readonly analysed: number;
  /** Fewer than `analysed` when rows are visits. The other counts are then of visits. */
  readonly people: number;
  /** Families of two or more people. */
  readonly families: number;
  readonly also_in_main: number;
  /** Everyone, then each site (when there are several). */
  readonly tables: readonly CohortTable[];
  /** For a continuous outcome, which has no classes to compare: the levels of each subgroup column instead. */
  readonly by_subgroup: readonly (Omit<CohortTable, 'site'> & { readonly column: string })[];
  /** For each modality that is read from raw data. */
  readonly quality: readonly ModalityQuality[];
}

export interface CohortTable {
  /** Null for everyone. */
  readonly site: string | null;
  /** One for each class; one, named `all`, for a continuous outcome. */
  readonly groups: readonly { readonly name: string; readonly n: number }[];
  readonly variables: readonly VariableSummary[];
}

/** Each list has an entry for each of the table's groups. */
export type VariableSummary = {
  readonly name: string;
  readonly missing: readonly number[];
  readonly test: 'welch-t' | 'anova' | 'mixed-t' | 'chi-square' | null;
  readonly statistic: number | null;
  readonly p_value: number | null;
} & (
  | { readonly kind: 'numeric'; readonly mean: readonly (number | null)[]; readonly sd: readonly (number | null)[] }
  | {
      readonly kind: 'factor';
      readonly levels: readonly { readonly name: string; readonly counts: readonly number[] }[];
    }
);

/** Pearson correlations between each feature of one modality and each of another, in the main cohort. */
export interface ModalityCorrelations {
  readonly modalities: readonly [string, string];
  readonly pairs: number;
  /** How many pass Bonferroni's correction at 0.05. Null when there are too many pairs to compute. */
  readonly significant: number | null;
  readonly strongest: readonly {
    readonly features: readonly [string, string];
    readonly r: number;
    readonly p_bonferroni: number;
  }[];
}
