import { BASELINE, CHANCE } from '../../evaluate/analysis.ts';
import type { Evaluation, ModelEvaluation } from '../../evaluate/evaluation.ts';
import { keepPeople, labelled } from '../../stats/estimate.ts';
import type { AnalysisContext } from '../context.ts';
import { keyOf } from '../model-key.ts';
import { orNull } from '../numbers.ts';
import type { HeldOutSummary } from '../results.ts';
import type { MetricRow, RowKey } from '../rows.ts';
import { agreementOf } from './agreement.ts';
import type { Contender } from './comparisons.ts';
import { confounderTests } from './confounders.ts';
import { permutationNull } from './permutation.ts';
import { assumedPrevalence, procedureOf } from './procedure.ts';
import { assessFolds, mainMetric, scoreFolds } from './score-cohort.ts';
import { ALL } from './subsets.ts';

/** One model in one cohort. */
export interface Scored extends Contender {
  readonly summary: HeldOutSummary;
  readonly metrics: readonly Omit<MetricRow, keyof RowKey>[];
}

/** In the main cohort if there are outer folds, then in each external cohort that has the outcome. */
export function scoreModel(model: ModelEvaluation, evaluation: Evaluation, context: AnalysisContext): Scored[] {
  const { main, external, validation } = evaluation.analysis;
  const outcome = main.outcomes[evaluation.outcome];
  const procedure = procedureOf(model, evaluation);
  const assumed = assumedPrevalence(model, evaluation);
  return [main, ...external].flatMap(({ name, rows }, position) => {
    const isMain = position === 0;
    const folds = isMain ? model.folds : model.external.filter(({ cohort }) => cohort === name).map(labelled);
    if (!folds.some((fold) => fold.people.length > 0)) return [];
    const scoring = {
      type: outcome.type,
      levels: outcome.levels,
      people: rows,
      subgroups: context.subgroups,
      alsoInMain: context.cohorts[position].alsoInMain,
      prevalence: context.prevalence === undefined ? undefined : { stated: context.prevalence, assumed },
      procedure: isMain ? procedure : undefined,
      isMean: model.model === BASELINE && model.featureSet === CHANCE,
      leavesSitesOut: isMain && validation.outer.type === 'leave-one-site-out',
    };
    const { scores, overall } = scoreFolds(folds, scoring);
    const people = new Set(rows.lacks ? folds.flatMap((fold) => [...fold.people]) : []);
    const overallBeside = (other: Contender) => {
      if ([...people].every((person) => other.people.has(person))) return overall;
      const shared = keepPeople(folds, (person) => other.people.has(person));
      return shared.length > 0 ? assessFolds(shared, scoring).overall : [];
    };
    const { metrics: untested, ...curves } = scores;
    const testOf = (subset: string, metric: string) =>
      model.tests.find((test) => test.cohort === name && test.subset === subset && test.metric === metric);
    const metrics = untested.map((row) => ({
      cohort: name,
      ...row,
      p_value: row.estimate === null ? null : orNull(testOf(row.subset, row.metric)?.pValue),
    }));
    const test = testOf(ALL, mainMetric(outcome.type));
    const observed = overall.find(({ metric }) => metric === test?.metric)?.estimate;
    const summary = {
      cohort: name,
      ...curves,
      permutation: test ? permutationNull(test, orNull(observed)) : null,
      agreement: outcome.type === 'continuous' && model.model !== BASELINE ? agreementOf(folds) : null,
      confounders: model.model === BASELINE ? [] : confounderTests(folds, rows, context.confounders, isMain),
    };
    return { key: keyOf(model), people, overallBeside, summary, metrics };
  });
}
