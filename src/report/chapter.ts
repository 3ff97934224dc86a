import { distinctBy, groupBy } from '../base/arrays.ts';
import { MAIN_ANALYSIS } from '../evaluate/analysis.ts';
import type { MetricName } from '../stats/metrics.ts';
import { isModel } from '../summary/model-key.ts';
import type { HeldOutSummary, MetricRow, ModelKey, ModelSummary, OutcomeSummary, Results } from '../summary/results.ts';
import { analysisSuffix, classLabel, isBaseline } from './labels.ts';

/** One outcome of one analysis, with its own rows of the results and its classes named for reading. It holds no id. */
export interface Chapter
  extends OutcomeSummary,
    Pick<Results, 'comparisons' | 'folds' | 'learning_curve' | 'importance' | 'held_out_importance'> {
  readonly title: string;
  /** The models without the baselines. */
  readonly candidates: readonly ModelSummary[];
  /** The model that is shown in detail: that of the headline, or else the first. */
  readonly lead: ModelSummary;
  /** The cohorts in which people were scored. */
  readonly scored: readonly string[];
  /** Every subset and metric of a model in a cohort. */
  metricRows(model: ModelKey, cohort: string): readonly MetricRow[];
  /** By default, the headline metric. */
  metricRow(model: ModelKey, cohort: string, subset?: string, metric?: MetricName): MetricRow | undefined;
}

export function chaptersOf(results: Results): Chapter[] {
  return results.summaries.map((summary) => chapterOf(summary, results));
}

function chapterOf(summary: OutcomeSummary, results: Results): Chapter {
  const { analysis, outcome, headline, models, levels, cohorts } = summary;
  const named = <Group extends { name: string }>(group: Group) => ({ ...group, name: classLabel(outcome, group.name) });
  const isOwn = (row: { analysis: string; outcome: string }) => row.analysis === analysis && row.outcome === outcome;
  const keyOf = ({ feature_set, model }: ModelKey, cohort: string) => `${feature_set}\0${model}\0${cohort}`;
  const metrics = groupBy(results.metrics.filter(isOwn), (row) => keyOf(row, row.cohort));
  const metricRows: Chapter['metricRows'] = (model, cohort) => metrics.get(keyOf(model, cohort)) ?? [];
  const lead = models.find((model) => headline && sameModel(model, headline)) ?? models[0];
  return {
    ...summary,
    levels: levels.map((level) => classLabel(outcome, level)),
    cohorts: cohorts.map((cohort) => ({
      ...cohort,
      tables: cohort.tables.map((table) => ({ ...table, groups: table.groups.map(named) })),
    })),
    comparisons: results.comparisons.filter(isOwn),
    folds: results.folds.filter(isOwn),
    learning_curve: results.learning_curve.filter(isOwn),
    importance: results.importance.filter(isOwn),
    held_out_importance: results.held_out_importance.filter(isOwn),
    title: outcome + analysisSuffix(analysis),
    candidates: models.filter((model) => !isBaseline(model)),
    lead,
    scored: lead.cohorts.map(({ cohort }) => cohort),
    metricRows,
    metricRow: (model, cohort, subset = 'all', metric = summary.metric) =>
      metricRows(model, cohort).find((row) => row.subset === subset && row.metric === metric),
  };
}

export function sameModel(first: ModelKey, second: ModelKey): boolean {
  return isModel(first)(second);
}

export function heldOut(model: ModelSummary, cohort: string): HeldOutSummary | undefined {
  return model.cohorts.find((summary) => summary.cohort === cohort);
}

/** The models by feature set, then the baselines. */
export function modelGroups({ models }: Chapter): { heading: string; models: ModelSummary[] }[] {
  const headingOf = (model: ModelKey) => (isBaseline(model) ? 'Baselines' : `Feature set: ${model.feature_set}`);
  return [...groupBy(models, headingOf)].map(([heading, members]) => ({ heading, models: members }));
}

/** The lead model's rows of the headline metric for the subsets `<column>=<level>`. */
export function levelRows({ lead, metric, metricRows }: Chapter, cohort: string, column: string) {
  const prefix = `${column}=`;
  return metricRows(lead, cohort)
    .filter((row) => row.metric === metric && row.subset.startsWith(prefix))
    .map((row) => ({ ...row, level: row.subset.slice(prefix.length) }));
}

/** Of the items with the same content, the first. */
export function firstOfEach<Item>(items: readonly Item[], contentOf: (item: Item) => unknown): Item[] {
  return distinctBy(items, (item) => JSON.stringify(contentOf(item)));
}

export const isOfMainAnalysis = ({ analysis }: { readonly analysis: string }) => analysis === MAIN_ANALYSIS;
