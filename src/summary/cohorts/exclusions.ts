import { groupBy } from '../../base/arrays.ts';
import type { Exclusion } from '../context.ts';

export interface ReasonCount {
  readonly reason: string;
  readonly count: number;
}

export function countByReason(excluded: readonly Exclusion[]): ReasonCount[] {
  return [...groupBy(excluded, ({ reason }) => reason)].map(([reason, { length }]) => ({ reason, count: length }));
}

/** `no site (2); no row in gmv (14)`. */
export function describeReasons(excluded: readonly Exclusion[]): string {
  return countByReason(excluded)
    .map(({ reason, count }) => `${reason} (${count})`)
    .join('; ');
}
