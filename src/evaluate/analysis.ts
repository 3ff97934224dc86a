import type { Spec } from '../data/component.ts';
import type { Outcome } from '../data/outcome.ts';
import type { PluginFile } from '../data/plugged.ts';
import type { Rows } from '../data/rows.ts';
import type { ModelSpec } from '../model/spec.ts';
import type { MetricName } from '../stats/metrics.ts';

/** The people who remain after filters and joins. Their ids stay behind in `study/`. */
export interface Cohort {
  /** `cv` for the main cohort, else the external cohort's name. */
  readonly name: string;
  /** Every modality side by side, in shared memory. An external cohort has the main one's columns, in its order. */
  readonly rows: Rows;
  /** In the study's order. An external cohort has the main one's levels, and may be all missing. */
  readonly outcomes: readonly Outcome[];
}

export interface FeatureSet {
  readonly name: string;
  readonly modalities: readonly string[];
}

/** One of a study's `analyses`, or `main`: everything that decides its predictions, as plain data. */
export interface Analysis {
  readonly name: string;
  readonly main: Cohort;
  readonly external: readonly Cohort[];
  readonly featureSets: readonly FeatureSet[];
  readonly models: readonly ModelSpec[];
  /** Learned from the training rows of each split. What leaves them is the `observed` of a continuous outcome. */
  readonly outcomeSteps?: readonly Spec[];
  /** Names in `rows.variables`. */
  readonly covariates: readonly string[];
  readonly validation: {
    /** Its type is `none` when only the final model is fitted. */
    readonly outer: Spec;
    readonly inner: Spec;
    /** By default, log loss for classes and RMSE for numbers. */
    readonly tuneBy?: MetricName;
    readonly earlyStop: boolean;
    readonly permutations: number;
    /** The rising shares of each outer training set to refit on. */
    readonly learningCurve?: readonly number[];
  };
  /** Permutation importance in the outer folds. None when it is left out. */
  readonly importance?: { readonly by: 'auto' | 'feature' | 'modality' | 'none'; readonly shuffles?: number };
  readonly seed: number;
  /** What each thread must load before it can fit the models. */
  readonly plugins?: readonly PluginFile[];
}

export const MAIN_ANALYSIS = 'main';
export const MAIN_COHORT = 'cv';

/** The model name of every reference model. Its feature set is `chance`, `covariates`, `site` or `covariates+site`. */
export const BASELINE = 'baseline';

export const CHANCE = 'chance';
