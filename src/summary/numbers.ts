import type { Interval } from '../stats/intervals/interval.ts';
import type { Estimate } from './rows.ts';

/** JSON has no NaN or infinity. */
export const orNull = (value: number | undefined): number | null =>
  value !== undefined && Number.isFinite(value) ? value : null;

export const estimateOf = (interval?: Interval): Estimate => ({
  estimate: orNull(interval?.estimate),
  ci_low: orNull(interval?.low),
  ci_high: orNull(interval?.high),
});
