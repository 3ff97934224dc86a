import { mean } from '../../base/arrays.ts';
import { tCritical } from '../../math/distributions.ts';
import { variance } from '../moments.ts';

/** The mean of independent values, with Student's 95% interval. */
export function meanWithInterval(values: ArrayLike<number>): { estimate: number; ci_low: number; ci_high: number } {
  const estimate = mean(values);
  const reach = tCritical(values.length - 1) * Math.sqrt(variance(values) / values.length);
  return { estimate, ci_low: estimate - reach, ci_high: estimate + reach };
}
