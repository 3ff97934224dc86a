import { describeSpec } from '../data/component.ts';
import { sampleSize } from '../stats/sample-size.ts';
import { steps } from '../steps/registry.ts';
import type { AnalysisContext } from './context.ts';

/** Whole sentences, for `check` and the methods. */
export function describePreparation({ analysis, population }: AnalysisContext, index: number): string[] {
  const { main, external, outcomeSteps = [] } = analysis;
  const { name, type, range } = main.outcomes[index];
  const rescaled = external.flatMap((cohort) => {
    const own = cohort.outcomes[index].range;
    if (!range || !own || own.join() === range.join()) return [];
    return `In “${cohort.name}”, ${name} was rescaled linearly from ${own.join(' to ')} onto ${range.join(' to ')}.`;
  });
  const clauses = outcomeSteps.map((spec) => describeSpec(steps, spec));
  return [
    ...rescaled,
    type === 'continuous' &&
      clauses.length > 0 &&
      `The outcome was prepared, with all that this learns taken from the training rows of each split, by: ${clauses.join('; ')}.`,
    type === 'continuous' &&
      clauses.length > 0 &&
      analysis.validation.permutations > 0 &&
      'In a permutation, each outcome took the covariates of its preparation with it.',
    population &&
      `By the formula N / (1 + N e²), a population of ${population.size} at a precision of ` +
        `${population.precision} calls for ${sampleSize(population.size, population.precision)} people. That ` +
        'is the size of a survey of a proportion, and says nothing of what a prediction model needs.',
  ].filter((sentence) => typeof sentence === 'string');
}
