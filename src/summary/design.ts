import { describeSpec, type Spec } from '../data/component.ts';
import type { Evaluation } from '../evaluate/evaluation.ts';
import { shufflesOf } from '../evaluate/importance.ts';
import { describeModel } from '../model/describe.ts';
import { withBases } from '../model/ensembles/base-learner.ts';
import type { ModelSpec } from '../model/spec.ts';
import { splitters } from '../splits/registry.ts';
import { areSmall } from '../stats/estimate.ts';
import { lossMetric } from '../stats/metrics.ts';
import type { AnalysisContext } from './context.ts';
import { inferenceOf } from './inference.ts';
import { describePreparation } from './preparation.ts';
import type { Design } from './results.ts';

const splitOf = (spec: Spec) => ({ type: spec.type, description: describeSpec(splitters, spec) });

export function designOf(evaluation: Evaluation, context: AnalysisContext): Design {
  const { main, featureSets, models, covariates, validation } = evaluation.analysis;
  const { folds } = evaluation.models[0];
  const sized = (name: string) => ({
    name,
    features: main.rows.features.columns.filter(({ modality }) => modality === name).length,
  });
  return {
    outer: splitOf(validation.outer),
    inner: splitOf(validation.inner),
    folds: folds.length,
    repeats: new Set(folds.map((fold) => fold.repeat)).size,
    pooled: areSmall(folds),
    tune_by: validation.tuneBy ?? lossMetric(main.outcomes[evaluation.outcome].type),
    early_stop: validation.earlyStop,
    sampled_paths: validation.earlyStop ? sampledPaths(models) : [],
    permutations: validation.permutations,
    learning_curve: validation.outer.type === 'none' ? [] : (validation.learningCurve ?? []),
    shuffles: shufflesOf(evaluation.analysis),
    covariates,
    subgroups: context.subgroups.map(({ column }) => column),
    feature_sets: featureSets.map(({ name, modalities }) => ({ name, modalities: modalities.map(sized) })),
    models: models.map(describeModel),
    preparation: describePreparation(context, evaluation.outcome),
    inference: inferenceOf(evaluation, context),
  };
}

function sampledPaths(models: readonly ModelSpec[]): string[] {
  const learners = models.flatMap(({ learner }) => withBases(learner));
  const interpolates = ({ type, repeats, base }: Spec) =>
    type === 'model-average' && repeats !== 1 && hasDefaultPath(base as Spec);
  const selectsInside = models.some(({ steps }) => steps.some(({ type }) => type === 'lasso-select'));
  return [
    ...(learners.some(interpolates)
      ? [
          'In the repeats of model averaging after the first, the path of penalties was solved at every fourth value and interpolated between them.',
        ]
      : []),
    ...(selectsInside
      ? [
          'Where lasso selection was repeated within an inner fold, it tried every sixth penalty and solved ' +
            'each approximately. The lasso that selected the features of a tested or saved model was tuned in ' +
            'full.',
        ]
      : []),
  ];
}

const hasDefaultPath = ({ type, lambda }: Spec) => type !== 'logistic' && lambda === undefined;
