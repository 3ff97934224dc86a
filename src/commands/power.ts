import { mean } from '../base/arrays.ts';
import { InputError } from '../base/errors.ts';
import { describeSpec } from '../data/component.ts';
import type { ExecutionOptions } from '../exec/pool.ts';
import { describeModel } from '../model/describe.ts';
import { effectFor } from '../power/effect.ts';
import { type MonteCarlo, powerGoal, powerIn, widthGoal, widthsOf } from '../power/goal.ts';
import { specsOf } from '../power/planned-study.ts';
import { type Needed, searchSizes } from '../power/search.ts';
import { checkedSettings, type PowerSettings } from '../power/settings.ts';
import { studyRunner } from '../power/study-runner.ts';
import type { Planning } from '../simulate/protocol.ts';
import { protocolNamed } from '../simulate/registry.ts';
import { splitters } from '../splits/registry.ts';
import { meanWithInterval } from '../stats/intervals/mean.ts';
import type { MetricName } from '../stats/metrics.ts';

import { chanceOf, mainMetric } from '../summary/performance/score-cohort.ts';
import type { Estimate } from '../summary/rows.ts';

export interface PowerOptions extends PowerSettings, ExecutionOptions {}

/** All of it is simulated. Intervals are 95% Monte Carlo intervals: they narrow with more `studies`. */
export interface Power {
  readonly simulated: true;
  readonly protocol: string;
  /** The study that was simulated, in words. */
  readonly design: { readonly data: string; readonly model: string; readonly outer: string };
  readonly metric: MetricName;
  readonly goal: { readonly power: number } | { readonly width: number };
  /** As `simulate` takes it. */
  readonly effect: number;
  /** What the model reaches when it is trained on so many. */
  readonly large_study: { readonly n_train: number; readonly estimate: number };
  readonly people: Needed;
  /** From the smallest. */
  readonly sizes: readonly {
    readonly n: number;
    readonly studies: number;
    /** The mean of the metric. */
    readonly estimate: number;
    readonly power: MonteCarlo;
    readonly width: MonteCarlo;
  }[];
}

const FEWEST_PEOPLE = 32;
/** A simulator that comes no nearer than this to the stated AUC or r cannot give it. */
const MOST_MISS = 0.015;

/** How many people a study of a protocol's design needs, for a power or an interval's width, by simulation. */
export async function power(protocol: string, options: PowerOptions = {}): Promise<Power> {
  const { planning } = protocolNamed(protocol);
  const metric = mainMetric(planning.outcome);
  const chance = chanceOf(metric);
  const settings = checkedSettings(options, protocol, metric);
  const { seed, width, power: wanted = 0.8, studies = width ? 25 : 100 } = settings;
  const metricOf = (own: readonly Estimate[]) => mean(own.map(({ estimate }) => estimate ?? chance));

  const runner = await studyRunner(options);
  try {
    const { large } = planning;
    const reachedAt = async (effect: number) =>
      metricOf(await runner.run({ protocol, n: large.people, effect, seed, isLarge: true }, large.studies));
    const { auc, r, effect: given = 1 } = settings;
    const stated = auc ?? r;
    const { effect, reached } = stated
      ? await effectFor(stated, chance, reachedAt)
      : { effect: given, reached: await reachedAt(given) };
    if (stated && Math.abs(reached - stated) > MOST_MISS) {
      const problem = `The simulator came no nearer to ${stated} than ${reached.toFixed(3)}.`;
      throw new InputError({ place: `--${metric}`, problem, fix: 'Give a value nearer to that, or give --effect.' });
    }

    const { needed, tried } = await searchSizes({
      goal: width ? widthGoal(width) : powerGoal(wanted, chance),
      fewest: FEWEST_PEOPLE,
      most: large.people,
      studies,
      simulate: (n, count) => runner.run({ protocol, n, effect, seed }, count),
    });
    const sizes = [...tried].map(([n, own]) => {
      return {
        n,
        studies: own.length,
        estimate: metricOf(own),
        power: powerIn(own, chance),
        width: meanWithInterval(widthsOf(own)),
      };
    });
    return {
      simulated: true,
      protocol,
      design: designOf(planning),
      metric,
      goal: width ? { width } : { power: wanted },
      effect,
      large_study: { n_train: large.people / 2, estimate: reached },
      people: needed,
      sizes: sizes.sort((first, second) => first.n - second.n),
    };
  } finally {
    await runner.close();
  }
}

function designOf(planning: Planning): Power['design'] {
  const { model, outer } = specsOf(planning);
  const { steps, learner } = describeModel(model);
  return {
    data: planning.data,
    model: [...steps, learner].join('; then '),
    outer: describeSpec(splitters, outer),
  };
}
