import { BASELINE, CHANCE } from '../evaluate/analysis.ts';
import { bestOf } from '../model/ensembles/best-of.ts';
import { membersOf } from '../model/ensembles/members.ts';
import type { ModelSpec } from '../model/spec.ts';
import type { MetricName } from '../stats/metrics.ts';
import { isModel } from './model-key.ts';
import { chanceOf } from './performance/score-cohort.ts';
import { ALL } from './performance/subsets.ts';
import type { Headline } from './results.ts';
import type { ComparisonRow, MetricRow } from './rows.ts';

const best = (rows: readonly MetricRow[]): MetricRow | undefined =>
  rows.toSorted((first, second) => (second.estimate ?? 0) - (first.estimate ?? 0))[0];

/** The best of the models that cover most people, in the first cohort that was scored. Of equals, the one that the study names first. */
export function headlineOf(
  metric: MetricName,
  rows: readonly MetricRow[],
  comparisons: readonly ComparisonRow[],
  specs: readonly ModelSpec[],
): Headline | null {
  const overall = rows.filter((row) => row.metric === metric && row.subset === ALL && row.estimate !== null);
  const peopleOf = (model: MetricRow) =>
    Math.max(...rows.filter(isModel(model)).flatMap((row) => (row.cohort === model.cohort ? row.n : [])));
  const cohort = overall.find((row) => row.model !== BASELINE)?.cohort;
  const rivals = overall.filter((row) => row.cohort === cohort);
  const models = rivals.filter((row) => row.model !== BASELINE);
  // Figures for different people cannot be ranked.
  const most = Math.max(...models.map(peopleOf));
  const widest = models.filter((row) => peopleOf(row) === most);
  // A `best-of` has made the choice among its members without looking at held-out people, so it stands for them.
  const choosers = specs.filter(({ learner }) => learner.type === bestOf.type);
  const isSpokenFor = ({ feature_set, model }: MetricRow) =>
    choosers.some(
      ({ name, learner }) => membersOf(learner).includes(model) && widest.some(isModel({ feature_set, model: name })),
    );
  const candidates = widest.filter((row) => !isSpokenFor(row));
  const winner = best(candidates);
  if (!winner) return null;
  const baseline = best(rivals.filter((row) => row.model === BASELINE && row.feature_set !== CHANCE));
  const comparison = comparisons
    .filter(isModel(winner))
    .find(
      (row) =>
        row.cohort === cohort &&
        row.metric === metric &&
        row.kind === 'baseline' &&
        row.versus_feature_set === baseline?.feature_set,
    );
  const chance = chanceOf(metric);
  return {
    ...brief(winner),
    cohort: winner.cohort,
    candidates: candidates.length,
    n: winner.n,
    p_value: winner.p_value,
    verdict: verdictOf(winner, chance),
    chance,
    baseline: baseline ? { ...brief(baseline), comparison: comparison ?? null } : null,
    worse_than_mean: comparisons
      .filter(isModel(winner))
      .filter(
        (row) =>
          row.metric === 'rmse' && row.kind === 'baseline' && row.versus_feature_set === CHANCE && row.difference >= 0,
      )
      .map((row) => row.cohort),
    external: overall.filter(isModel(winner)).filter((row) => row.cohort !== cohort),
  };
}

const brief = ({ feature_set, model, estimate, ci_low, ci_high }: MetricRow) => ({
  feature_set,
  model,
  estimate,
  ci_low,
  ci_high,
});

export function verdictOf({ ci_low, ci_high, p_value }: MetricRow, chance: number): Headline['verdict'] {
  if ((ci_low ?? chance) > chance && (p_value ?? 0) <= 0.05) return 'above-chance';
  return (ci_high ?? chance) < chance ? 'below-chance' : 'inconclusive';
}
