import type * as z from 'zod';
import { InputError, suggest } from '../base/errors.ts';
import { entriesOf } from './plugged.ts';

/** What steps, learners and splitters have in common: the study schema and the reference docs are built from it. */
export interface Component<Options = unknown> {
  /** Its name in a study file. */
  readonly type: string;
  /** One sentence for editors and the docs. */
  readonly summary: string;
  /** A strict object of every key but `type`, each with a description. Parsing fills in the defaults. */
  readonly options: z.ZodObject & z.ZodType<Options>;
  /** Set for a learner that fits a small table in about a millisecond. A small study of only such needs no threads. */
  readonly isQuick?: boolean;
  /** The option that counts alike rounds of work, such as `bags`. A few of them tell how long all would take. */
  readonly rounds?: string;
  /** For a learner that compares every pair of people: the most that it has memory for. */
  mostPeople?(options: Options): number;
  /** Likewise for one that compares every pair of features. */
  mostFeatures?(options: Options): number;
  /** For a learner that reads features row by row into one matrix: what a cell takes there, among so many. */
  cellBytes?(cells: number): number;
  /** Set for a step that leaves far fewer features than it is given, without selecting by the outcome. */
  readonly narrows?: boolean;
  /** The participant columns that it reads from `People.variables`. */
  variables?(options: Options): readonly string[];
  /** The features or modalities that its options name, which must exist. */
  features?(options: Options): readonly string[];
  /** Options whose default is given elsewhere in the study. They apply where the user gave none. */
  inherits?(study: { readonly covariates: readonly string[] }): Partial<Options>;
  /** What it does with these options, as a clause for a methods section. */
  describe(options: Options): string;
}

/** A component as a resolved study names it: plain data, with every default filled in. */
export interface Spec {
  readonly type: string;
  readonly [option: string]: unknown;
}

export function lookUp<Entry extends { readonly type: string }>(registry: readonly Entry[], type: string): Entry {
  const entries = entriesOf(registry);
  const entry = entries.find((candidate) => candidate.type === type);
  if (entry) return entry;
  const known = entries.map((candidate) => candidate.type);
  throw new InputError({ problem: `"${type}" is not a known type.`, fix: suggest(type, known) });
}

/** What the component does with these options, as a clause for a methods section. */
export function describeSpec(registry: readonly Component[], spec: Spec): string {
  return lookUp(registry, spec.type).describe(spec);
}
