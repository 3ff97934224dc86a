import { describeSpec, type Spec } from '../data/component.ts';
import { hasPartial } from '../evaluate/coverage.ts';
import type { Evaluation } from '../evaluate/evaluation.ts';
import { shufflesOf } from '../evaluate/importance.ts';
import { describeModel } from '../model/describe.ts';
import { withBases } from '../model/ensembles/base-learner.ts';
import type { ModelSpec } from '../model/spec.ts';
import { splitters } from '../splits/registry.ts';
import { areSmall } from '../stats/estimate.ts';
import { lossMetric } from '../stats/metrics.ts';
import type { AnalysisContext } from './context.ts';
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

function inferenceOf(
  { analysis, models, outcome }: Evaluation,
  { confounders, generalAbility = false }: AnalysisContext,
): string[] {
  const { main, validation } = analysis;
  const { count, family, site } = main.rows;
  const isCrossValidated = models[0].folds.length > 0;
  const isTestedOutside = main.outcomes[outcome].type === 'continuous' && models[0].external.length > 0;
  const sentences: [boolean, string][] = [
    [
      true,
      'Intervals are 95% intervals from the influence of each held-out person (as in DeLong’s method for the AUC), formed on Wilson’s scale for bounded metrics and on the log scale for losses.',
    ],
    [
      new Set(family).size < count,
      'The influences of relatives were summed, so that the family is the independent unit.',
    ],
    [
      isCrossValidated,
      'Cross-validated intervals count each person once over all repeats, and add a first-order term for their effect on the models that they helped to train.',
    ],
    [
      validation.outer.type === 'leave-one-site-out',
      'They include the variance between sites, so they describe performance at new sites.',
    ],
    [models[0].external.length > 0, 'Intervals in an external cohort describe the final model as it was fitted.'],
    [
      isTestedOutside,
      'There, the outcome was regressed on the prediction with a random intercept for family (REML, ' +
        'Satterthwaite’s degrees of freedom; least squares where nobody was related), and the slope was ' +
        'tested one-tailed, with Holm’s correction over the outcomes.',
    ],
    [
      isTestedOutside && generalAbility,
      'The same test was made against general ability: the first principal component of the other outcomes’ z-scores, with the main cohort’s loadings, prepared as the outcome was.',
    ],
    [
      true,
      'Models were compared by two-sided t-tests on the paired influences, with Holm’s correction within each metric and kind of comparison.',
    ],
    [
      hasPartial(analysis, outcome),
      'Only late fusion and the baselines included people who lacked a modality. Each comparison used the ' +
        'people whom both models covered, and any permutation moved outcomes only among people with the same ' +
        'modalities.',
    ],
    [site !== undefined, 'Heterogeneity between sites was tested with Cochran’s Q.'],
    [
      site !== undefined || confounders.length > 0,
      'For each confounder, a generalised covariance test asked whether predictions relate to the outcome ' +
        'given the confounder, and an F-test whether they relate to the confounder given the outcome.',
    ],
  ];
  return sentences.filter(([applies]) => applies).map(([, sentence]) => sentence);
}
