import * as z from 'zod';
import { sum } from '../base/arrays.ts';
import { type Feature, isNamed } from '../data/features.ts';
import type { Learner, Training } from '../data/learner.ts';
import { OUTCOME_TYPES } from '../data/outcome.ts';
import { designOf, penalisedCellBytes } from '../math/design.ts';
import { Kept } from '../math/wasm/kernels.ts';
import { ElasticNetFit } from './linear/elastic-net-path.ts';
import { Interpolator } from './linear/interpolated-path.ts';
import { SKETCH_STRIDE, SketchedPath } from './linear/lasso-sketch.ts';
import { constantLevels } from './linear/level-likelihood.ts';
import { devianceLoss } from './linear/likelihood.ts';
import { type GlmState, glmModel } from './linear/linear-model.ts';
import { constantPath, isConstant } from './linear/linear-path.ts';
import { standardRidges } from './linear/standard-ridge.ts';
import {
  describeGrid,
  describeRule,
  lambdaOption,
  lambdaPoints,
  oneOrGrid,
  ruleOption,
  valuesOf,
} from './shared/grid.ts';

const options = z.strictObject({
  alpha: oneOrGrid(z.number().min(0).max(1)).default(1).describe('1 is the lasso, and 0 is ridge regression.'),
  lambda: lambdaOption.describe("The penalty. By default, glmnet's path of up to 100 values."),
  rule: ruleOption,
  unpenalized: z
    .array(z.string())
    .default([])
    .describe('Columns or modalities that are always in the model, unshrunken, such as age and sex.'),
});

/** The solver has a Hessian among the features that have a weight, and at alpha 0 all have one. A plain ridge needs none. */
const MOST_FEATURES_IN_A_FIT = 10_000;

type Point = { alpha: number; lambda: number };

export const elasticNet: Learner<z.infer<typeof options>, Point, GlmState> = {
  ...glmModel,
  type: 'elastic-net',
  summary:
    'Linear, logistic or multinomial regression with an elastic-net penalty on standardised features, as in glmnet.',
  options,
  cellBytes: penalisedCellBytes,
  outcomes: OUTCOME_TYPES,
  score: 'log-odds',
  loss: devianceLoss,

  describe({ alpha, lambda, rule, unpenalized }) {
    const penalty =
      lambda === undefined ? 'lambda tuned along a path of up to 100 values' : describeGrid('lambda', lambda);
    const free = unpenalized.length > 0 ? `; ${unpenalized.join(', ')} unpenalised` : '';
    return `an elastic net (${describeGrid('alpha', alpha)}; ${penalty}${describeRule(rule)}${free})`;
  },

  mostFeatures: ({ alpha, unpenalized }) =>
    valuesOf(alpha).includes(0) && unpenalized.length > 0 ? MOST_FEATURES_IN_A_FIT : Number.POSITIVE_INFINITY,
  features: ({ unpenalized }) => unpenalized,
  grid: (given) =>
    valuesOf(given.alpha).map((alpha) => lambdaPoints(given.lambda).map((point) => ({ alpha, ...point }))),

  prepare({ matrix, columns }, { lambda: given, unpenalized }) {
    const shares = penaltyShares(columns, unpenalized);
    const kept = new Kept();
    const design = designOf(matrix, kept);
    const hasWideRidge = matrix.columns > matrix.rows && !shares.includes(0);
    const ridgeFor = standardRidges(matrix, design, kept);
    const fitOf = (training: Training, [{ alpha }]: readonly Point[]) => {
      const ridge = alpha === 0 && hasWideRidge ? ridgeFor(training) : undefined;
      return new ElasticNetFit({ matrix, design, shares, alpha, training, ridge });
    };
    return {
      expand(training, points) {
        if (given !== undefined || isConstant(training.outcome)) return points;
        using fit = fitOf(training, points);
        const stride = training.isSketch ? SKETCH_STRIDE : 1;
        return fit.lambdas.filter((_, step) => step % stride === 0).map((lambda) => ({ ...points[0], lambda }));
      },
      path(training, points) {
        const hasLevels = training.outcome.type === 'multi-class';
        if (isConstant(training.outcome)) return (hasLevels ? constantLevels : constantPath)(matrix, training.outcome);
        const lambdas = points.map(({ lambda }) => lambda);
        if (training.isSketch && !hasLevels && points[0].alpha === 1 && points.length > 1) {
          return new SketchedPath({ matrix, design, shares, alpha: 1, training }, lambdas);
        }
        const fit = fitOf(training, points);
        // cv.glmnet lets each fold follow its own path, unless the penalties are given.
        const solver = given === undefined && !training.isSketch ? new Interpolator(fit.ownPath(), training) : fit;
        let next = 0;
        return { solveNext: () => solver.solve(lambdas[next++]), [Symbol.dispose]: () => fit[Symbol.dispose]() };
      },
      [Symbol.dispose]: () => kept[Symbol.dispose](),
    };
  },
};

/** They sum to the number of features, as glmnet's penalty factors do. */
function penaltyShares(features: readonly Feature[], unpenalized: readonly string[]): number[] {
  const isFree = features.map((feature) => unpenalized.some((name) => isNamed(feature, name)));
  const penalised = features.length - sum(isFree.map(Number));
  return isFree.map((free) => (free ? 0 : features.length / penalised));
}
