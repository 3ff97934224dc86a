import type * as z from 'zod';
import type { Problem } from '../base/errors.ts';
import type { Component, Spec } from './component.ts';
import type { Features } from './features.ts';
import type { Outcome, OutcomeType } from './outcome.ts';
import type { Rows } from './rows.ts';
import type { Split } from './splitter.ts';

interface StepBase<Options, State> extends Component<Options> {
  /** What `learn` returns: JSON with no NaN and no row of any person, since it is saved in the model. */
  readonly state: z.ZodType<State>;
  /** Whether a state that was read from a file fits this many features, so that it is safe to apply. */
  takes?(state: State, features: number): boolean;
  /** Set when each feature that it passes on is the same object, with values made from that feature's alone. */
  readonly keepsFeatures?: true;
  /** For a step that narrows the features: why it could not learn from so many, if its options alone show that. */
  tooLarge?(options: Options, people: number, features: number): Problem | undefined;
  /** Columns that `learn` reads and `apply` does not, so new people need not have them. One may be an outcome. */
  trainingVariables?(options: Options): readonly string[];
  /** Treats each row by itself, and leaves its input as it is. It may return its input when nothing changes. */
  apply(state: State, rows: Rows): Features;
  /** What a reader should know about applying this state to these rows, such as a site that it has not seen. */
  notes?(state: State, rows: Rows): string[];
}

/** It is never shown the outcome, so inner folds and permutations share what it learned. */
export interface LabelFreeStep<Options = unknown, State = unknown> extends StepBase<Options, State> {
  readonly readsOutcome: false;
  learn(rows: Rows, options: Options): State;
  /** The step to learn instead when these options name the outcome's column, as a reference group of controls does. */
  supervisedForm?(options: Options, outcome: string): SupervisedStep<Options, State> | undefined;
}

/** It is learned again in every inner fold and every permutation. */
export interface SupervisedStep<Options = unknown, State = unknown> extends StepBase<Options, State> {
  readonly readsOutcome: true;
  /** Set when it drops features, so that the report counts how often each is kept. */
  readonly selects?: true;
  /** By default, all. */
  readonly outcomes?: readonly OutcomeType[];
  learn(rows: Rows, options: Options, supervision: Supervision): State;
}

export interface Supervision {
  readonly outcome: Outcome;
  /** The study's inner split of these rows. */
  innerSplits(): readonly Split[];
  /** Tunes a linear learner on that split, by the metric if one is named, and gives its weight for each feature. */
  weightsOf(learner: Spec, rows: Rows, metric?: 'brier'): readonly number[];
}

export type Step = LabelFreeStep | SupervisedStep;
