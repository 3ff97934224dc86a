import type { Feature } from '../data/features.ts';
import type { Explanation, ImportanceMeasure, Settings } from '../data/learner.ts';
import type { MetricName } from '../stats/metrics.ts';

/** What a step or a learner learned. */
export interface Learned {
  readonly type: string;
  readonly state: unknown;
}

/** log-odds = intercept + slope × score, with slope > 0. Each column of scores has its own intercept. */
export interface Calibration {
  readonly intercepts: readonly number[];
  readonly slope: number;
}

export interface FittedPipeline {
  readonly kind: 'pipeline';
  readonly steps: readonly Learned[];
  readonly learner: Learned;
  /** Absent for a continuous outcome. */
  readonly calibration?: Calibration;
}

interface FittedBlend {
  readonly kind: 'blend';
  readonly members: readonly { readonly name: string; readonly weight: number; readonly model: Fitted }[];
}

/** score = intercept + Σ weight × (a member's log-odds or prediction − its centre), for each column of scores. */
export interface FittedStack {
  readonly kind: 'stack';
  readonly scale: 'log-odds' | 'outcome';
  readonly intercepts: readonly number[];
  readonly members: readonly (FittedBlend['members'][number] & {
    readonly centre: readonly number[];
    /** In late fusion: the modalities without which a person gets nothing from this member. */
    readonly needs?: readonly string[];
  })[];
}

/** All that is needed to predict, as JSON. */
export type Fitted = FittedPipeline | FittedBlend | FittedStack;

/** What a reader wants to know about one fit. */
export interface FitSummary {
  /** The chosen point of the grid, an ensemble's `weight_<member>`, or the model that was `chosen`. */
  readonly settings: Settings;
  /** The tuning metric of that point on the inner folds, where inner folds were run. */
  readonly innerScore?: number;
  /** The same for the accuracy, with classes. */
  readonly innerAccuracy?: number;
  /** On the log-odds or the outcome's scale, for a unit of each feature as it leaves the steps. */
  readonly weights?: { readonly features: readonly Feature[]; readonly values: Float64Array };
  /** Their measure, when `weights` are a non-linear model's importances, which have no direction. */
  readonly unsigned?: ImportanceMeasure;
  /** The features that selecting steps let through, each with the share of the fit's members that have it. */
  readonly kept?: FitSummary['weights'];
  readonly details?: FitDetails;
  /** Solver runs, inner ones included, and how many of them stopped short of their tolerance. */
  readonly solves: number;
  readonly unconverged: number;
}

interface FitDetails {
  /** That of a step which tunes a learner, such as `lasso-select`, and then the learner's own. */
  readonly curves: readonly TuningCurve[];
  readonly facts?: Explanation['facts'];
  readonly averaging?: Averaging;
}

/** The points of a grid that were tried, in order. */
export interface TuningCurve {
  /** The type of the learner, or `step`. */
  readonly of: string;
  readonly metric: MetricName;
  readonly points: readonly { readonly settings: Settings; readonly score: number; readonly standardError: number }[];
  /** Places in `points`. They differ under the one-SE rule. */
  readonly best: number;
  readonly chosen: number;
}

/** The models behind a `model-average`. */
export interface Averaging {
  readonly repeats: number;
  /** Every term that some model selected. `coefficient` is the average with zeros, before any are dropped. */
  readonly terms: readonly {
    readonly feature: Feature;
    readonly fraction: number;
    readonly probability: number;
    readonly coefficient: number;
    readonly kept: boolean;
  }[];
  /** One for each distinct set of terms, the most probable first. */
  readonly models: readonly {
    /** Places in `terms`. */
    readonly terms: readonly number[];
    readonly count: number;
    /** The sum of their Akaike weights. */
    readonly weight: number;
    /** The lowest among them; Infinity when there are too many terms for the people. */
    readonly aicc: number;
    /** The mean AUC, or R², on the very people that they were fitted to. */
    readonly apparent: number;
  }[];
}
