import { groupBy } from '../base/arrays.ts';
import { describeSpec } from '../data/component.ts';
import { type ClassSize, classSizes, type OutcomeType, presentRows } from '../data/outcome.ts';
import type { ModalityQuality } from '../data/quality.ts';
import type { Cohort, FeatureSet } from '../evaluate/analysis.ts';
import { type Preview, previewAnalyses } from '../exec/budget/preview.ts';
import { batchRunner, type ExtractionOptions } from '../exec/extraction/batch-runner.ts';
import { type DescribedModel, describeModel } from '../model/describe.ts';
import { type PluginOptions, withPlugins } from '../plugins/with-plugins.ts';
import { splitters } from '../splits/registry.ts';
import type { StudySource } from '../study/definition/open-study.ts';
import { doubtsOf } from '../study/doubts/study-doubts.ts';
import { loadStudy } from '../study/load-study.ts';
import { countByReason, type ReasonCount } from '../summary/cohorts/exclusions.ts';
import type { AnalysisContext, CohortContext, Exclusion } from '../summary/context.ts';
import { describePreparation } from '../summary/preparation.ts';

/** The estimate assumes `threads`. The `cache` is read, and not written. */
export type CheckOptions = ExtractionOptions & PluginOptions;

export interface Checked extends Preview {
  readonly title?: string;
  readonly analyses: readonly CheckedAnalysis[];
  /** Over all analyses. Those about likely slips in the data may show ids. */
  readonly warnings: readonly string[];
}

interface CheckedAnalysis {
  readonly name: string;
  /** The main cohort, then the external ones. */
  readonly cohorts: readonly CheckedCohort[];
  readonly excluded: readonly Exclusion[];
  readonly modalities: readonly { readonly name: string; readonly features: readonly string[] }[];
  readonly featureSets: readonly FeatureSet[];
  readonly models: readonly DescribedModel[];
  /** Whole sentences: how continuous outcomes are prepared, and the sample size that is wanted. */
  readonly preparation: readonly string[];
  /** The splits, in words. */
  readonly outer: string;
  readonly inner: string;
}

interface CheckedCohort {
  readonly name: string;
  readonly listed: number;
  readonly excluded: readonly ReasonCount[];
  readonly quality: readonly ModalityQuality[];
  /** The rows that have every modality. Some may lack an outcome. */
  readonly analysed: number;
  /** Fewer when rows are visits. The other counts are then of visits. */
  readonly people: number;
  readonly sites: readonly string[];
  readonly outcomes: readonly {
    readonly name: string;
    readonly type: OutcomeType;
    readonly people: number;
    /** The negative class, then the positive. */
    readonly classes: readonly ClassSize[];
  }[];
}

/** Loads and joins everything, and gives the cohorts, the plan and a time estimate. It writes nothing. */
export function check(source: StudySource, options: CheckOptions = {}): Promise<Checked> {
  return withPlugins(options, () => checkStudy(source, options));
}

async function checkStudy(source: StudySource, options: CheckOptions): Promise<Checked> {
  const { analyses, provenance } = await loadStudy(source, batchRunner(options, { isReadOnly: true }));
  const preview = previewAnalyses(
    analyses.map(({ analysis }) => analysis),
    options.threads,
  );
  const doubts = doubtsOf(analyses)
    .flat()
    .map(({ text, who }) => (who ? `${text} See ${who}.` : text));
  const warnings = [...new Set([...analyses.flatMap((analysis) => analysis.warnings), ...doubts])];
  return { title: provenance.title, analyses: analyses.map(checkedAnalysis), ...preview, warnings };
}

function checkedAnalysis(context: AnalysisContext): CheckedAnalysis {
  const { analysis, cohorts, excluded } = context;

  const byModality = groupBy(analysis.main.rows.features.columns, ({ modality }) => modality);
  return {
    name: analysis.name,
    cohorts: [analysis.main, ...analysis.external].map((cohort, index) =>
      checkedCohort(cohort, cohorts[index], excluded),
    ),
    excluded,
    modalities: [...byModality].map(([name, features]) => ({
      name,
      features: features.map((feature) => feature.name),
    })),
    featureSets: analysis.featureSets,
    models: analysis.models.map(describeModel),
    preparation: [...new Set(analysis.main.outcomes.flatMap((_, outcome) => describePreparation(context, outcome)))],
    outer: describeSpec(splitters, analysis.validation.outer),
    inner: describeSpec(splitters, analysis.validation.inner),
  };
}

function checkedCohort(
  { name, rows, outcomes }: Cohort,
  { ids, listed, quality }: CohortContext,
  excluded: readonly Exclusion[],
): CheckedCohort {
  return {
    name,
    listed,
    excluded: countByReason(excluded.filter(({ cohort }) => cohort === name)),
    quality,
    analysed: rows.count,
    people: new Set(ids).size,
    sites: rows.site?.levels ?? [],
    outcomes: outcomes.map((outcome) => ({
      name: outcome.name,
      type: outcome.type,
      people: presentRows(outcome).length,
      classes: classSizes(outcome),
    })),
  };
}
