import { mean } from '../../base/arrays.ts';
import type { ModelEvaluation } from '../../evaluate/evaluation.ts';
import { icc } from '../../stats/hypotheses/icc.ts';
import { friedman } from '../../stats/ranks.ts';
import { countBelow } from '../../stats/sorted.ts';
import { estimateOf, orNull } from '../numbers.ts';
import type { Stability } from '../results.ts';
import type { ImportanceRow, RowKey } from '../rows.ts';
import { alignWeights } from './align-weights.ts';

const RANKS_SHOWN = 20;

export function importanceOf(
  { folds, final }: ModelEvaluation,
  key: RowKey,
): { rows: ImportanceRow[]; stability: Stability | null } {
  const { features, byFit } = alignWeights([final, ...folds].map(({ fit }) => fit.weights));
  const [finalWeights, ...byFold] = byFit;
  // An importance below zero is noise, not a strong effect the other way.
  const sizeOf = final.fit.unsigned ? (importance: number) => importance : Math.abs;
  const foldRanks = byFold.map((weights) => ranksOf(weights.map(sizeOf)));
  const byFeature = features.map((_, feature) => across(byFold, feature));
  const weights = folds.length > 0 ? Float64Array.from(byFeature, mean) : finalWeights;
  const order = [...features.keys()].sort((first, second) => sizeOf(weights[second]) - sizeOf(weights[first]));
  const named = (feature: number) => {
    const { modality, name, level } = features[feature];
    return { modality, feature: name, ...(level !== undefined && { level }) };
  };

  const rows = order.map((feature, position) => {
    const { modality, name, level } = features[feature];
    const { least, most, selected, sameSign } = spreadOf(byFeature[feature], weights[feature]);
    const ranks = across(foldRanks, feature).sort();
    // Spreading would be many times slower, and there can be millions of rows.
    const row: ImportanceRow = {
      analysis: key.analysis,
      outcome: key.outcome,
      feature_set: key.feature_set,
      model: key.model,
      modality,
      feature: name,
      measure: final.fit.unsigned ?? 'coefficient',
      weight: weights[feature],
      rank: position + 1,
      final_weight: finalWeights[feature],
      pattern: orNull(final.patterns?.[feature]),
      weight_min: orNull(least),
      weight_max: orNull(most),
      rank_best: orNull(ranks[0]),
      rank_median: orNull((ranks[(ranks.length - 1) >> 1] + ranks[ranks.length >> 1]) / 2),
      rank_worst: orNull(ranks[ranks.length - 1]),
      selected: orNull(selected / folds.length),
      same_sign: orNull(sameSign / folds.length),
    };
    return level === undefined ? row : Object.assign(row, { level });
  });
  if (folds.length < 2 || features.length < 2) return { rows, stability: null };

  const shown = [...folds.keys()].filter((fold) => folds[fold].repeat === folds[0].repeat);
  const { statistic, df, pValue } = friedman(byFeature);
  const stability = {
    icc: estimateOf(icc(byFeature)),
    friedman: { statistic: orNull(statistic), df, p_value: orNull(pValue) },
    folds: shown.map((fold) => folds[fold].fold),
    ranks: order
      .slice(0, RANKS_SHOWN)
      .map((feature) => ({ ...named(feature), ranks: shown.map((fold) => foldRanks[fold][feature]) })),
  };
  return { rows, stability };
}

function across(byFold: readonly Float64Array[], feature: number): Float64Array {
  const values = new Float64Array(byFold.length);
  for (let fold = 0; fold < values.length; fold++) values[fold] = byFold[fold][feature];
  return values;
}

/** From 1 for the largest. Ties take their worst rank, so a dropped feature comes last. */
function ranksOf(sizes: Float64Array): Float64Array {
  const sorted = sizes.toSorted();
  return sizes.map((size) => sizes.length - countBelow(sorted, size));
}

function spreadOf(weights: Float64Array, overall: number) {
  let [least, most, selected, sameSign] = [Infinity, -Infinity, 0, 0];
  for (const weight of weights) {
    least = Math.min(least, weight);
    most = Math.max(most, weight);
    if (weight !== 0) selected++;
    if (weight * overall > 0) sameSign++;
  }
  return { least, most, selected, sameSign };
}
