import { mean } from '../../base/arrays.ts';
import type { OutcomeType } from '../../data/outcome.ts';
import type { ModelEvaluation } from '../../evaluate/evaluation.ts';
import { metrics } from '../../stats/metrics.ts';
import { variance } from '../../stats/moments.ts';
import { orNull } from '../numbers.ts';
import { alignWeights } from './align-weights.ts';

export interface FitFacts {
  /** What a selecting step ever kept, the commonest first. In a bagged model each bag selects for itself. */
  readonly kept: readonly KeptFeature[];
  /** Over outer folds. The SD is no interval, since folds share training data. */
  readonly fold_rmse: { readonly mean: number; readonly sd: number | null } | null;
}

export interface KeptFeature {
  readonly modality: string;
  readonly feature: string;
  /** Of the outer folds' fits. Null without any. */
  readonly share: number | null;
  readonly final_share: number;
}

export function fitFactsOf(model: ModelEvaluation, type: OutcomeType): FitFacts {
  const folds = type === 'continuous' ? model.folds : [];
  const errors = folds.map(({ observed, predictions }) => metrics.rmse.compute(observed, predictions));
  return {
    kept: keptFeatures(model),
    fold_rmse: errors.length > 0 ? { mean: mean(errors), sd: orNull(Math.sqrt(variance(errors))) } : null,
  };
}

function keptFeatures({ final, folds }: ModelEvaluation): KeptFeature[] {
  const { features, byFit } = alignWeights([final, ...folds].map(({ fit }) => fit.kept));
  const [inFinal, ...byFold] = byFit;
  return features
    .map(({ modality, name }, place) => ({
      modality,
      feature: name,
      share: orNull(mean(byFold.map((shares) => shares[place]))),
      final_share: inFinal[place],
    }))
    .sort((first, second) => (second.share ?? second.final_share) - (first.share ?? first.final_share));
}
