import { hasPartial } from '../evaluate/coverage.ts';
import type { Evaluation } from '../evaluate/evaluation.ts';
import type { AnalysisContext } from './context.ts';

/** Whole sentences for a methods section: how intervals and tests were made. */
export function inferenceOf(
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
