import { groupBy, mean } from '../../base/arrays.ts';
import type { OutcomeType } from '../../data/outcome.ts';
import type { ModelEvaluation } from '../../evaluate/evaluation.ts';
import type { FitSummary } from '../../model/fitted.ts';
import { metrics, metricsFor } from '../../stats/metrics.ts';
import { orNull } from '../numbers.ts';
import type { ModelSummary } from '../results.ts';
import type { FoldRow, RowKey } from '../rows.ts';

export function foldRows({ folds, final }: ModelEvaluation, type: OutcomeType): Omit<FoldRow, keyof RowKey>[] {
  const names = metricsFor(type);
  const ofFit = ({ settings, innerScore, solves, unconverged }: FitSummary) => ({
    settings,
    inner_score: orNull(innerScore),
    solves,
    unconverged,
  });
  return [
    ...folds.map(({ repeat, fold, trainCount, observed, predictions, fit }) => ({
      repeat,
      fold,
      n_train: trainCount,
      n_test: observed.length,
      ...Object.fromEntries(names.map((name) => [name, orNull(metrics[name].compute(observed, predictions))])),
      ...ofFit(fit),
    })),
    { repeat: null, fold: 'final', n_train: final.people.length, n_test: 0, ...ofFit(final.fit) },
  ];
}

export function innerAccuracyOf({ folds, final }: ModelEvaluation): number | null {
  return orNull(mean((folds.length > 0 ? folds : [final]).map(({ fit }) => fit.innerAccuracy ?? Number.NaN)));
}

export function settingCounts({ folds, final }: ModelEvaluation): ModelSummary['settings'] {
  const finalSettings = new Map(Object.entries(final.fit.settings));
  const chosen = groupBy(
    folds.flatMap((fold) => Object.entries(fold.fit.settings)),
    ([name]) => name,
  );
  return [...new Set([...finalSettings.keys(), ...chosen.keys()])].map((name) => ({
    name,
    final: finalSettings.get(name) ?? null,
    counts: [...groupBy(chosen.get(name) ?? [], ([, value]) => value)]
      .map(([value, all]) => ({ value, count: all.length }))
      .sort((first, second) => (first.value < second.value ? -1 : 1)),
  }));
}
