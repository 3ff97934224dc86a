import { describeSpec } from '../data/component.ts';
import { steps } from '../steps/registry.ts';
import { learnerTypes } from './registry.ts';
import type { ModelSpec } from './spec.ts';

/** A model with its steps and its learner in words. */
export interface DescribedModel {
  readonly name: string;
  readonly steps: readonly string[];
  readonly learner: string;
}

export function describeModel(model: ModelSpec): DescribedModel {
  return {
    name: model.name,
    steps: model.steps.map((step) => describeSpec(steps, step)),
    learner: describeSpec(learnerTypes, model.learner),
  };
}
