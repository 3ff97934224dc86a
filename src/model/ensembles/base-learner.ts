import { type Component, describeSpec, lookUp, type Spec } from '../../data/component.ts';

/** What an ensemble takes over from the one of these that it names as `base`. */
export function overBase(bases: readonly Component[]) {
  return {
    variables: ({ base }: { base: Spec }) => lookUp(bases, base.type).variables?.(base) ?? [],
    features: ({ base }: { base: Spec }) => lookUp(bases, base.type).features?.(base) ?? [],
    describe: ({ base }: { base: Spec }) => describeSpec(bases, base),
  };
}

/** A learner, its `base`, and so on down. */
export function withBases(learner: Spec): Spec[] {
  return [learner, ...(learner.base ? withBases(learner.base as Spec) : [])];
}
