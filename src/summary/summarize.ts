import { groupBy } from '../base/arrays.ts';
import { VERSION } from '../base/version.ts';
import type { Evaluation } from '../evaluate/evaluation.ts';
import { brainSummary } from './cohorts/brain.ts';
import { cohortSummary } from './cohorts/cohort.ts';
import { cohortDifferences } from './cohorts/cohort-differences.ts';
import { modalityCorrelations } from './cohorts/correlations.ts';
import type { AnalysisContext, Provenance } from './context.ts';
import { designOf } from './design.ts';
import { headlineOf } from './headline.ts';
import { limitsOf } from './limits.ts';
import { keyOf } from './model-key.ts';
import { enrichmentSummary } from './models/enrichment.ts';
import { fitFactsOf } from './models/fit-facts.ts';
import { compositeScores, wilcoxonTests } from './models/fold-rankings.ts';
import { foldRows, innerAccuracyOf, settingCounts } from './models/folds.ts';
import { forestSummary } from './models/forest.ts';
import { heldOutImportance } from './models/held-out-importance.ts';
import { importanceOf } from './models/importance.ts';
import { selectionOf } from './models/selection.ts';
import { comparisonsOf } from './performance/comparisons.ts';
import { externalTests } from './performance/external-tests.ts';
import { scoreModel } from './performance/held-out.ts';
import { learningCurveOf } from './performance/learning-curve.ts';
import { predictionRows } from './performance/predictions.ts';
import { mainMetric } from './performance/score-cohort.ts';
import type { ModalityCorrelations, Results } from './results.ts';

/** Turns held-out predictions into estimates, intervals and tests, and all else that a report shows. */
export function summarize(
  evaluations: readonly Evaluation[],
  contexts: readonly AnalysisContext[],
  provenance: Provenance,
): Results {
  const evaluationsOf = (context: AnalysisContext) =>
    evaluations.filter(({ analysis }) => analysis.name === context.analysis.name);
  const parts = contexts.flatMap((context) => {
    const correlations = modalityCorrelations(context.analysis);
    return evaluationsOf(context).map((evaluation) =>
      summarizeOutcome(evaluation, context, correlations, provenance.simulated),
    );
  });
  return {
    format: 1,
    version: VERSION,
    provenance,
    summaries: parts.map((part) => part.summary),
    metrics: parts.flatMap((part) => part.metrics),
    comparisons: parts.flatMap((part) => part.comparisons),
    external_tests: contexts.flatMap((context) => externalTests(evaluationsOf(context), context)),
    cohort_differences: contexts.flatMap(cohortDifferences),
    folds: parts.flatMap((part) => part.folds),
    learning_curve: parts.flatMap((part) => part.learningCurve),
    importance: parts.flatMap((part) => part.importance),
    held_out_importance: parts.flatMap((part) => part.heldOut),
    predictions: parts.flatMap((part) => part.predictions),
    excluded: contexts.flatMap(({ analysis, excluded, partial = [] }) =>
      [...excluded, ...partial.map((row) => ({ ...row, reason: `${row.reason}; kept for late fusion` }))].map(
        ({ outcome, cohort, id, reason }) => ({
          analysis: analysis.name,
          outcome: outcome ?? null,
          cohort,
          id,
          reason,
        }),
      ),
    ),
  };
}

function summarizeOutcome(
  evaluation: Evaluation,
  context: AnalysisContext,
  correlations: readonly ModalityCorrelations[],
  simulated: boolean,
) {
  const { analysis } = evaluation;
  const { name, type, levels } = analysis.main.outcomes[evaluation.outcome];
  const where = { analysis: analysis.name, outcome: name };
  const cohorts = [analysis.main, ...analysis.external].map((cohort, position) =>
    cohortSummary(cohort, cohort.outcomes[evaluation.outcome], context.cohorts[position], context),
  );
  const models = evaluation.models.map((model) => ({
    model,
    key: { ...where, ...keyOf(model) },
    scored: scoreModel(model, evaluation, context),
    importance: importanceOf(model, { ...where, ...keyOf(model) }),
  }));
  const metrics = models.flatMap(({ key, scored }) =>
    scored.flatMap((own) => own.metrics.map((row) => ({ ...key, ...row }))),
  );
  const byCohort = groupBy(
    models.flatMap(({ scored }) => scored),
    ({ summary }) => summary.cohort,
  );
  const comparisons = [...byCohort].flatMap(([cohort, scored]) =>
    comparisonsOf(scored).map((row) => ({ ...where, cohort, ...row })),
  );
  const { subsample } = analysis.validation.outer;
  const facts = {
    ...where,
    type,
    levels,
    metric: mainMetric(type),
    headline: headlineOf(mainMetric(type), metrics, comparisons, analysis.models),
    design: designOf(evaluation, context),
    cohorts,
    models: models.map(({ model, scored, importance }) => ({
      ...keyOf(model),
      cohorts: scored.map(({ summary }) => summary),
      settings: settingCounts(model),
      inner_accuracy: innerAccuracyOf(model),
      stability: importance.stability,
      forest: forestSummary(model),
      ...fitFactsOf(model, type),
      ...selectionOf(model, evaluation),
      enrichment: enrichmentSummary(model, evaluation, context),
    })),
    composite: type === 'binary' ? compositeScores(evaluation.models) : [],
    wilcoxon: typeof subsample === 'number' && subsample < 1 ? wilcoxonTests(evaluation.models, type) : [],
    correlations,
    brains: (context.scans ?? []).map((scans) =>
      brainSummary(scans, analysis.main.rows, analysis.main.outcomes[evaluation.outcome]),
    ),
  };
  return {
    summary: { ...facts, limits: limitsOf(facts, evaluation, context, simulated) },
    metrics,
    comparisons,
    folds: models.flatMap(({ model, key }) => foldRows(model, type).map((row) => ({ ...key, ...row }))),
    learningCurve: models.flatMap(({ model, key }) =>
      learningCurveOf(model, evaluation).map((row) => ({ ...key, ...row })),
    ),
    importance: models.flatMap(({ importance }) => importance.rows),
    heldOut: models.flatMap(({ model, key }) =>
      heldOutImportance(model, evaluation).map((row) => ({ ...key, ...row })),
    ),
    predictions: models.flatMap(({ model, key }) => predictionRows(model, key, levels, context.cohorts)),
  };
}
