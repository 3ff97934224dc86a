import * as z from 'zod';
import { InputError } from '../base/errors.ts';
import type { Learner } from '../data/learner.ts';
import { OUTCOME_TYPES } from '../data/outcome.ts';
import type { Step } from '../data/step.ts';

export type Entry = Step | Learner;

export const isLearner = (entry: Entry): entry is Learner => 'prepare' in entry;

/** Options that the engine itself reads. */
const RESERVED = ['type', 'base', 'of'];

export const method = z.custom((value) => typeof value === 'function', 'expected a function');
const outcomes = z.array(z.enum(OUTCOME_TYPES)).min(1);

const component = z.object({
  type: z.string().regex(/^[a-z][a-z\d]*(-[a-z\d]+)*$/, 'expected a name in kebab-case'),
  summary: z.string().min(1),
  options: z
    .instanceof(z.ZodObject)
    .refine(({ shape }) => !RESERVED.some((name) => name in shape), `none may be named ${RESERVED.join(', ')}`),
  state: z.instanceof(z.ZodType),
  describe: method,
});
const learner = component.extend({
  outcomes,
  score: z.enum(['log-odds', 'margin']),
  grid: method,
  prepare: method,
  predict: method,
});
const step = component.extend({
  readsOutcome: z.boolean(),
  outcomes: outcomes.optional(),
  learn: method,
  apply: method,
});

/** A plugin may be plain JavaScript, which no compiler has checked. */
export function checkedEntry(entry: unknown, place: string): Entry {
  const { error } = (isLearner(Object(entry)) ? learner : step).safeParse(entry);
  if (!error) return entry as Entry;
  throw new InputError(
    error.issues.map(({ path, message }) => ({
      place: [place, Object(entry).type, ...path].filter(Boolean).join(', '),
      problem: `${message}.`,
      fix: 'See docs/plugins.md for what a step or learner has.',
    })),
  );
}
