import type { OutcomeType } from '../data/outcome.ts';
import type { DescribedModel } from '../model/describe.ts';
import type { MetricName } from '../stats/metrics.ts';
import type { BrainSummary } from './cohorts/brain.ts';
import type { CohortDifferences } from './cohorts/cohort-differences.ts';
import type { CohortSummary, ModalityCorrelations } from './cohorts/cohort-types.ts';
import type { Provenance } from './context.ts';
import type { ModelSummary } from './models/model-types.ts';
import type { ExternalTestRow } from './performance/external-tests.ts';
import type { WilcoxonSummary } from './performance/held-out-types.ts';
import type {
  ComparisonRow,
  Estimate,
  ExcludedRow,
  FoldRow,
  HeldOutImportanceRow,
  ImportanceRow,
  LearningCurveRow,
  MetricRow,
  ModelKey,
  PredictionRow,
} from './rows.ts';

export type * from './cohorts/cohort-types.ts';
export type * from './models/model-types.ts';
export type * from './performance/curve-types.ts';
export type * from './performance/held-out-types.ts';
export type * from './rows.ts';

/** All of a run, as plain JSON with null for what is undefined. Only `predictions`, `excluded` and the paths of inputs hold ids. */
export interface Results {
  readonly format: 1;
  /** Of psymark. */
  readonly version: string;
  readonly provenance: Provenance;
  /** Analysis by analysis, outcome by outcome. */
  readonly summaries: readonly OutcomeSummary[];
  readonly metrics: readonly MetricRow[];
  readonly comparisons: readonly ComparisonRow[];
  readonly external_tests: readonly ExternalTestRow[];
  readonly cohort_differences: readonly CohortDifferences[];
  readonly folds: readonly FoldRow[];
  readonly learning_curve: readonly LearningCurveRow[];
  readonly importance: readonly ImportanceRow[];
  readonly held_out_importance: readonly HeldOutImportanceRow[];
  readonly predictions: readonly PredictionRow[];
  readonly excluded: readonly ExcludedRow[];
}

/** What a report shows of one outcome of one analysis, beyond the row tables. */
export interface OutcomeSummary {
  readonly analysis: string;
  readonly outcome: string;
  readonly type: OutcomeType;
  /** If binary, the negative label, then the positive. None for a continuous outcome. */
  readonly levels: readonly string[];
  /** The metric of the headline, the forest plot and the permutation histogram: `auc`, or `r`. */
  readonly metric: MetricName;
  /** Null when nobody was held out. */
  readonly headline: Headline | null;
  /** The gravest first. */
  readonly limits: readonly Limit[];
  readonly design: Design;
  /** The main cohort (`cv`), then the external ones. */
  readonly cohorts: readonly CohortSummary[];
  /** In the study's order, then the baselines. */
  readonly models: readonly ModelSummary[];
  /** The paper's 0 to 300 score of accuracy, F1 and AUC, as a mean over folds. Empty with one model. */
  readonly composite: readonly (ModelKey & { readonly score: number })[];
  /** Only for subsampled repeats. Descriptive, since the pairs reuse people. */
  readonly wilcoxon: readonly WilcoxonSummary[];
  readonly correlations: readonly ModalityCorrelations[];
  readonly brains: readonly BrainSummary[];
}

/** The `all` subset of the summary's metric for one model. */
export interface Headline extends ModelKey, Estimate {
  /** `cv`, or the first external cohort with the outcome when there is no outer split. */
  readonly cohort: string;
  /** How many models it is the best of. */
  readonly candidates: number;
  readonly n: number;
  readonly p_value: number | null;
  /** `above-chance` needs the interval to exclude chance, and any permutation p to be at most 0.05. */
  readonly verdict: 'above-chance' | 'inconclusive' | 'below-chance';
  /** The metric's value without signal. */
  readonly chance: number;
  /** The strongest baseline other than chance, and the paired test against it. */
  readonly baseline: (ModelKey & Estimate & { readonly comparison: ComparisonRow | null }) | null;
  /** The cohorts in which its RMSE is no lower than the training mean's. */
  readonly worse_than_mean: readonly string[];
  /** The same model in each external cohort that has the outcome. */
  readonly external: readonly MetricRow[];
}

export interface Limit {
  readonly kind:
    | 'leak'
    | 'simulated'
    | 'not-converged'
    | 'confounded'
    | 'baseline-not-beaten'
    | 'miscalibrated'
    | 'overlap'
    | 'shifted'
    | 'best-of-many'
    | 'small-sample'
    | 'heterogeneous'
    | 'no-external'
    | 'no-permutations'
    | 'note'
    | 'warning';
  /** Whole sentences, ready to print. */
  readonly text: string;
}

/** What ran. Each description is a clause from the component's own `describe`. */
export interface Design {
  readonly outer: { readonly type: string; readonly description: string };
  readonly inner: { readonly type: string; readonly description: string };
  /** Outer folds over all repeats. */
  readonly folds: number;
  readonly repeats: number;
  /** Whether `all` comes from pooled predictions because most folds are small. */
  readonly pooled: boolean;
  readonly tune_by: MetricName;
  readonly early_stop: boolean;
  /** Whole sentences: where a path of penalties was not solved at every value. */
  readonly sampled_paths: readonly string[];
  readonly permutations: number;
  /** The shares of each training set that were asked for. */
  readonly learning_curve: readonly number[];
  /** Of each feature in each fold, for permutation importance. */
  readonly shuffles: number;
  readonly covariates: readonly string[];
  readonly subgroups: readonly string[];
  readonly feature_sets: readonly {
    readonly name: string;
    readonly modalities: readonly { readonly name: string; readonly features: number }[];
  }[];
  readonly models: readonly DescribedModel[];
  /** Whole sentences: how a continuous outcome was rescaled and prepared, and the sample size that was wanted. */
  readonly preparation: readonly string[];
  /** Whole sentences for a methods section: how intervals and tests were made. */
  readonly inference: readonly string[];
}
