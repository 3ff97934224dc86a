import { deviation, transpose } from 'd3-array';
import { groupBy, indices, mean } from '../base/arrays.ts';
import { series } from '../base/series.ts';
import { describeSpec } from '../data/component.ts';
import { countPeople } from '../data/rows.ts';
import { splitters } from '../splits/registry.ts';
import { type MetricName, metricsFor } from '../stats/metrics.ts';
import { orNull } from '../summary/numbers.ts';
import { chanceOf, mainMetric } from '../summary/performance/score-cohort.ts';
import type { Figures } from './measure.ts';
import { choiceMetric } from './on-test.ts';
import { type Comparison, TOGETHER } from './plan.ts';
import { shortcuts } from './registry.ts';
import type { Audit, AuditedOutcome, Observed, Permuted } from './results.ts';
import type { Shortcut } from './shortcut.ts';
import type { Audited, Trial } from './trial.ts';

/** Figures on the observed outcome, and then on each permutation. */
interface Pair {
  readonly honest: readonly number[];
  readonly inflated: readonly number[];
}

export function summarizeAudit(
  audited: Audited,
  comparisons: readonly Comparison[],
  figures: Figures,
): Pick<Audit, 'outcomes' | 'rows' | 'permuted'> {
  const keyed = comparisons.flatMap((comparison) => {
    const { name: outcome, type } = audited.analysis.main.outcomes[comparison.outcome];
    const byMetric = metricsFor(type).map((metric) => ({ metric, pairs: pairsOf(comparison, metric, figures) }));
    return comparison.pairings.flatMap(({ task, model }, place) =>
      byMetric.map(({ metric, pairs }) => ({
        key: { outcome, feature_set: task.featureSet, model, shortcut: comparison.name, metric },
        pair: pairs[place],
      })),
    );
  });
  return {
    outcomes: [...groupBy(comparisons, ({ outcome }) => outcome).values()].map((own) =>
      summarizeOutcome(audited, own, figures),
    ),
    rows: keyed.map(({ key, pair }) => ({ ...key, ...observedOf(pair) })),
    permuted: audited.settings.permutations > 0 ? keyed.map(({ key, pair }) => ({ ...key, ...permutedOf(pair) })) : [],
  };
}

function summarizeOutcome({ analysis, settings }: Audited, own: Comparison[], figures: Figures): AuditedOutcome {
  const { name, type, values } = analysis.main.outcomes[own[0].outcome];
  const known = indices(values.length).filter((row) => Number.isFinite(values[row]));
  const { outer } = analysis.validation;
  const metric = mainMetric(type);
  const applies = ({ pairings }: Comparison) => pairings.length > 0;
  return {
    outcome: name,
    analysed: known.length,
    people: countPeople(analysis.main.rows, known),
    validation: describeSpec(splitters, outer),
    metric,
    chance: chanceOf(metric),
    chosen_by: choiceMetric(settings, type),
    applied: own.filter(applies).map((comparison) => {
      const pairs = pairsOf(comparison, metric, figures);
      const meanOf = (side: keyof Pair) => transpose(pairs.map((pair) => pair[side])).map(meanOfDefined);
      const overall = { honest: meanOf('honest'), inflated: meanOf('inflated') };
      const { title, summary } = wordsFor(comparison);
      const models = pairs.length;
      return { shortcut: comparison.name, title, summary, models, ...observedOf(overall), ...permutedOf(overall) };
    }),
    not_applicable: own.flatMap((comparison) => {
      const { title, otherwise: reason = '' } = wordsFor(comparison);
      return applies(comparison) ? [] : { shortcut: comparison.name, title, reason };
    }),
  };
}

function wordsFor({ name, taken }: Comparison): Pick<Shortcut, 'title' | 'summary' | 'otherwise'> {
  if (name !== TOGETHER) return shortcuts[name];
  const titles = taken.map((one) => shortcuts[one].title.toLowerCase());
  return {
    title: 'Together',
    summary: `Taken at once: ${series(titles)}.`,
    otherwise: 'None of the shortcuts under `audit.together` applies.',
  };
}

/** One for each of the comparison's models. */
function pairsOf({ pairings, taken }: Comparison, metric: MetricName, figures: Figures): Pair[] {
  // As in a run, a permuted model that predicts one number for everyone has no correlation, and counts.
  const figuresOf = (trial: Trial, model: string) =>
    figures(trial)(model)(metric).map((value, permutation) => (metric === 'r' && permutation > 0 ? value || 0 : value));
  const inflated = pairings.map(({ trial, model }) => figuresOf(trial, model));
  const quote = taken.map((name) => shortcuts[name].quote).find(Boolean);
  const quoted = quote && transpose(inflated).map((rivals) => quote(rivals, metric));
  return pairings.map(({ honest, model }, place) => ({
    honest: figuresOf(honest, model),
    inflated: quoted ?? inflated[place],
  }));
}

const meanOfDefined = (values: readonly number[]) => mean(values.filter(Number.isFinite));

const observedOf = ({ honest, inflated }: Pair): Observed => ({
  honest: orNull(honest[0]),
  with_shortcut: orNull(inflated[0]),
});

function permutedOf({ honest, inflated }: Pair): Permuted {
  const gains = honest
    .map((value, permutation) => inflated[permutation] - value)
    .slice(1)
    .filter(Number.isFinite);
  return {
    permuted_honest: orNull(meanOfDefined(honest.slice(1))),
    permuted_with_shortcut: orNull(meanOfDefined(inflated.slice(1))),
    standard_error: orNull((deviation(gains) ?? Number.NaN) / Math.sqrt(gains.length)),
  };
}
