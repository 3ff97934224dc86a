import * as z from 'zod';
import type { Learner, Path, Training } from '../data/learner.ts';
import { variableOf } from '../data/rows.ts';
import { designOf } from '../math/design.ts';
import { Kept } from '../math/wasm/kernels.ts';
import { interactionGroups } from './linear/interaction-groups.ts';
import {
  contrastsOf,
  interactionScores,
  modifierColumns,
  modifierOf,
  modifierSchema,
  termsOf,
} from './linear/interaction-terms.ts';
import { Interpolator } from './linear/interpolated-path.ts';
import { devianceLoss, fallingPenalties, Likelihood, VANISHING_COST } from './linear/likelihood.ts';
import { linearKernels } from './linear/linear-kernels.ts';
import { type LinearState, linearModel } from './linear/linear-model.ts';
import { constantPath, isConstant } from './linear/linear-path.ts';
import { describeGrid, describeRule, lambdaOption, lambdaPoints, ruleOption } from './shared/grid.ts';

const PATH_LENGTH = 50;
const LAST_SHARE = 0.01;
const TOLERANCE = { rough: 0.1, tuning: 1e-2, final: 1e-5 };

const options = z.strictObject({
  with: z.string().describe('The column, such as sex, with which every feature may interact.'),
  lambda: lambdaOption.describe('The penalty. By default, 50 values down to a hundredth of the largest that matters.'),
  rule: ruleOption,
});

const state = linearModel.state.extend({ with: modifierSchema, centres: z.array(z.number()) });

export const interactionLasso: Learner<z.infer<typeof options>, { lambda: number }, z.infer<typeof state>> = {
  type: 'interaction-lasso',
  summary:
    'A group lasso of main effects and of interactions with one variable, under strong hierarchy, as in glinternet.',
  options,
  state,
  outcomes: ['binary', 'continuous'],
  score: 'log-odds',
  loss: devianceLoss,
  variables: (given) => [given.with],
  weights: ({ weights }) => weights,
  terms: (fitted, features) => termsOf(fitted.with, features),
  grid: ({ lambda }) => [lambdaPoints(lambda)],

  describe({ with: name, lambda, rule }) {
    const penalty =
      lambda === undefined ? `lambda tuned along a path of ${PATH_LENGTH} values` : describeGrid('lambda', lambda);
    return `a group lasso of main effects and interactions with ${name}, under strong hierarchy (${penalty}${describeRule(rule)})`;
  },

  takes({ weights, centres, with: { levels } }, features) {
    const contrasts = levels.length === 0 ? 1 : levels.length - 1;
    return centres.length === features && weights.length === features + (1 + features) * contrasts;
  },

  predict({ intercept, weights, centres, with: modifier }, features, people) {
    const contrasts = contrastsOf(modifier, modifierColumns(modifier, variableOf(people, modifier.name)));
    const scores = interactionScores(weights, centres, features, contrasts);
    return { ...scores, values: scores.values.map((score) => score + intercept) };
  },

  prepare(features, given, people) {
    const variable = variableOf(people, given.with);
    const modifier = modifierOf(given.with, variable);
    const { matrix, newGroups, centres, collapse } = interactionGroups(
      features,
      modifier,
      modifierColumns(modifier, variable),
    );
    const kernels = linearKernels();
    const kept = new Kept();
    const design = designOf(matrix, kept);
    const groups = kept.keep(newGroups());

    function solverOf(training: Training) {
      const likelihood = new Likelihood(matrix, training);
      const solver = kernels.newGroupLasso(design, likelihood.loss, groups);
      // Columns have norm 1 over all the prepared rows. Scaling the penalty stands in for norming them on a part.
      const costAtOne = likelihood.unit / Math.sqrt(training.rows.length ** 3 / matrix.rows);
      return { likelihood, solver, costAtOne };
    }

    function groupPath(training: Training, points: readonly { lambda: number }[]): Path<LinearState> {
      if (isConstant(training.outcome)) return constantPath(matrix, training.outcome);
      const { likelihood, solver, costAtOne } = solverOf(training);
      const own = new Kept();
      own.keep(solver);
      kernels.solve(solver, VANISHING_COST, TOLERANCE.final);
      const lambdas = points.map(({ lambda }) => lambda);
      const isRough = training.isRough && given.lambda === undefined;
      const tolerance = TOLERANCE[isRough ? 'rough' : training.purpose];
      const solve = (step: number) => ({
        converged: kernels.solve(solver, costAtOne / Math.max(lambdas[step], 1e-12), tolerance) === 1,
        scores: likelihood.scoresOf(solver),
        state: () => likelihood.stateOf(solver),
      });
      const interpolator = new Interpolator({ lambdas, solve }, { ...training, isRough });
      let next = 0;
      return { solveNext: () => interpolator.solve(lambdas[next++]), [Symbol.dispose]: () => own[Symbol.dispose]() };
    }

    return {
      expand(training, points) {
        if (given.lambda !== undefined || isConstant(training.outcome)) return points;
        const { solver, costAtOne } = solverOf(training);
        kernels.solve(solver, VANISHING_COST, TOLERANCE.final);
        // A hair above, so that rounding lets no group in at the first point.
        const largest = (1 + 1e-9) * costAtOne * kernels.strongestPull(solver);
        return largest > 0 ? fallingPenalties(largest, LAST_SHARE, PATH_LENGTH).map((lambda) => ({ lambda })) : points;
      },
      path(training, points) {
        const path = groupPath(training, points);
        return {
          ...path,
          solveNext() {
            const solution = path.solveNext();
            return { ...solution, state: () => ({ ...collapse(solution.state()), with: modifier, centres }) };
          },
        };
      },
      [Symbol.dispose]: () => kept[Symbol.dispose](),
    };
  },
};
