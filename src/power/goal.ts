// What a size is judged by. Each goal has a scale on which it is close to a line in the logarithm of the size.

import { mean } from '../base/arrays.ts';
import { clamp } from '../base/clamp.ts';
import { tCritical } from '../math/distributions.ts';
import { logit, sigmoid } from '../math/logistic.ts';
import { wilson } from '../stats/intervals/interval.ts';
import { variance } from '../stats/moments.ts';
import type { Estimate } from '../summary/rows.ts';

/** A value with its 95% Monte Carlo interval. */
export interface MonteCarlo {
  readonly estimate: number;
  readonly ci_low: number;
  readonly ci_high: number;
}

export interface Goal {
  /** On the goal's scale, which rises with the size. */
  readonly target: number;
  /** Where some studies of one size lie on that scale, and their weight, given where the line now puts them. */
  pointOf(studies: readonly Estimate[], fitted?: number): { value: number; weight: number };
}

export const CRITICAL = tCritical(Number.POSITIVE_INFINITY);

const successesIn = (studies: readonly Estimate[], chance: number) =>
  studies.filter(({ ci_low }) => (ci_low ?? chance) > chance).length;

export function powerIn(studies: readonly Estimate[], chance: number): MonteCarlo {
  const { length } = studies;
  const estimate = successesIn(studies, chance) / length;
  const inside = clamp(estimate, 0.5 / (length + 1), 1 - 0.5 / (length + 1));
  const [ci_low, ci_high] = wilson(estimate, (inside * (1 - inside)) / length, CRITICAL, length);
  return { estimate, ci_low, ci_high };
}

/** Its points are the working values of a logistic regression. */
export function powerGoal(power: number, chance: number): Goal {
  return {
    target: logit(power),
    pointOf(studies, fitted) {
      // Half a study each way keeps the log-odds finite when all succeed.
      const share = (successesIn(studies, chance) + 0.5) / (studies.length + 1);
      const at = fitted ?? logit(share);
      const expected = sigmoid(at);
      const spread = expected * (1 - expected);
      return { value: at + (share - expected) / spread, weight: studies.length * spread };
    },
  };
}

/** A metric that is undefined, as a constant model's r is, could be anything. */
export const widthsOf = (studies: readonly Estimate[]) => studies.map((one) => (one.ci_high ?? 1) - (one.ci_low ?? -1));

export function widthGoal(width: number): Goal {
  return {
    target: -Math.log(width),
    pointOf(studies) {
      const widths = widthsOf(studies);
      return { value: -Math.log(mean(widths)), weight: (widths.length * mean(widths) ** 2) / variance(widths) };
    },
  };
}
