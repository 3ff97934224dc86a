import { tally } from '../../base/arrays.ts';
import type { Exclusion } from '../context.ts';

export interface ReasonCount {
  readonly reason: string;
  readonly count: number;
}

export function countByReason(excluded: readonly Exclusion[]): ReasonCount[] {
  return [...tally(excluded.map(({ reason }) => reason))].map(([reason, count]) => ({ reason, count }));
}

/** `no site (2); no row in gmv (14)`. */
export function describeReasons(excluded: readonly Exclusion[]): string {
  return countByReason(excluded)
    .map(({ reason, count }) => `${reason} (${count})`)
    .join('; ');
}
