import { mean } from '../../base/arrays.ts';
import type { OutcomeType } from '../../data/outcome.ts';
import { BASELINE } from '../../evaluate/analysis.ts';
import type { ModelEvaluation } from '../../evaluate/evaluation.ts';
import { type MetricName, metrics } from '../../stats/metrics.ts';
import { wilcoxon } from '../../stats/ranks.ts';
import { keyOf } from '../model-key.ts';
import { orNull } from '../numbers.ts';
import type { OutcomeSummary, WilcoxonSummary } from '../results.ts';

const byFold = ({ folds }: ModelEvaluation, metric: MetricName) =>
  Float64Array.from(folds, (fold) => metrics[metric].compute(fold.observed, fold.predictions));

/** Accuracy, F1 and AUC are each scaled from 0 to 100 between the worst and best fold of any model, then summed. */
export function compositeScores(all: readonly ModelEvaluation[]): OutcomeSummary['composite'] {
  const models = all.filter(({ model }) => model !== BASELINE);
  if (models.length < 2) return [];
  const parts = (['accuracy', 'f1', 'auc'] as const).map((metric) => {
    const values = models.map((model) => byFold(model, metric).filter(Number.isFinite));
    const sorted = Float64Array.from(values.flatMap((own) => [...own])).sort();
    return values.map((own) => (100 * (mean(own) - sorted[0])) / (sorted[sorted.length - 1] - sorted[0]));
  });
  const scores = models.map((model, index) => ({
    ...keyOf(model),
    score: parts[0][index] + parts[1][index] + parts[2][index],
  }));
  return scores.filter(({ score }) => Number.isFinite(score));
}

export function wilcoxonTests(all: readonly ModelEvaluation[], type: OutcomeType): WilcoxonSummary[] {
  const models = all.filter(({ model }) => model !== BASELINE);
  const names: MetricName[] = type === 'continuous' ? ['r'] : ['accuracy', 'f1', 'auc'];
  return names.flatMap((metric) => {
    const values = models.map((model) => byFold(model, metric));
    return models.flatMap((first, position) =>
      models.slice(0, position).flatMap((second, earlier) => {
        if (first.model !== second.model || first.final.people.join() !== second.final.people.join()) return [];
        const differences = values[position]
          .map((value, fold) => value - values[earlier][fold])
          .filter(Number.isFinite);
        if (differences.length === 0) return [];
        const { statistic, pValue } = wilcoxon(differences);
        return {
          ...keyOf(first),
          versus_feature_set: second.featureSet,
          metric,
          pairs: differences.length,
          mean_difference: mean(differences),
          statistic,
          p_value: orNull(pValue),
        };
      }),
    );
  });
}
