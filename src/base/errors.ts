import { closest, distance } from 'fastest-levenshtein';
import { groupBy } from './arrays.ts';

const MOST_PLACES = 10;

export interface Problem {
  /** Where it is, from the general to the particular: `gmv.csv, line 12, column "age"`. */
  place?: string;
  /** What is wrong, with the value, as a sentence. */
  problem: string;
  /** What to do about it, as a sentence. */
  fix: string;
}

/** The user's input is wrong. The command line prints the message alone and exits with status 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problems: readonly Problem[];

  constructor(problems: Problem | readonly Problem[]) {
    const all = [problems].flat();
    super([...groupBy(all, ({ problem, fix }) => `${problem}\n  ${fix}`)].map(describeAlike).join('\n'));
    this.problems = all;
  }
}

/** For a command's option, named without its dashes. */
export function badOption(option: string, value: unknown, wanted: string): InputError {
  return new InputError({ place: `--${option}`, problem: `${value} is not allowed.`, fix: `Give ${wanted}.` });
}

/** A fault that everyone's file has is told once. */
function describeAlike([text, alike]: [string, Problem[]]): string {
  const places = alike.flatMap(({ place }) => place || []);
  const more = places.length > MOST_PLACES ? `; and ${places.length - MOST_PLACES} more` : '';
  return places.length > 0 ? `${places.slice(0, MOST_PLACES).join('; ')}${more}: ${text}` : text;
}

/** The work failed for a reason that is known, and is not the input. The command line prints the message alone. */
export class RunError extends Error {
  override readonly name = 'RunError';
}

/** Does the work for each item in turn, and throws the `InputError`s of all of them together. */
export async function allOrProblems<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const problems: Problem[] = [];
  for (const item of items) {
    try {
      results.push(await work(item));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new InputError(problems);
  return results;
}

/** A fix for an unknown name: the nearest known one if it could be a slip, else the choices. */
export function suggest(name: string, known: readonly string[]): string {
  const folded = known.map((candidate) => candidate.toLowerCase());
  const nearest = known[folded.indexOf(closest(name.toLowerCase(), folded))];
  if (nearest === undefined) return 'Remove it.';
  const isSlip = distance(name.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, name.length / 3);
  return isSlip ? `Did you mean "${nearest}"?` : `Choose from ${listed(known)}.`;
}

/** `"a", "b" and 3 more`. */
export function listed(names: readonly string[], most = 12): string {
  const shown = names.slice(0, most).map((name) => `"${name}"`);
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}
