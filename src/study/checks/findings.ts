import { InputError, type Problem } from '../../base/errors.ts';
import type { KeyPath } from '../definition/parse.ts';
import type { Variant } from '../definition/resolve.ts';

/** A problem, the key that has it, and the fix. */
export type Finding = readonly [path: KeyPath, problem: string, fix: string];

export function throwFindings({ locate }: Variant, findings: Iterable<Finding>): void {
  const problems: Problem[] = [...findings].map(([path, problem, fix]) => ({ place: locate(path), problem, fix }));
  if (problems.length > 0) throw new InputError(problems);
}
