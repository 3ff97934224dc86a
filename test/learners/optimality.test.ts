import { describe, expect, test } from 'vitest';
import { mean, sum } from '../../src/base/arrays.ts';
import { linearSvm } from '../../src/learners/linear-svm.ts';
import { logistic } from '../../src/learners/logistic.ts';
import { classWeights } from '../../src/learners/shared/class-weight.ts';
import { sigmoid } from '../../src/math/logistic.ts';
import { columnOf } from '../../src/math/matrix.ts';
import { awkwardProblems, largestGap, solvePath } from './problems.ts';

const COSTS = [1e-6, 1e-3, 0.01, 0.1, 1, 10, 100];

/** The same scores from the kernel and from the saved weights, and from a warm start and a cold one. */
function checkedPath(learner, given, settings, tolerance) {
  const solutions = solvePath(
    learner,
    given,
    COSTS.map((C) => ({ C, ...settings })),
  );
  for (const { point, converged, scores, state } of solutions) {
    const [cold] = solvePath(learner, given, [point]);
    expect([converged, cold.converged], `C = ${point.C}`).toEqual([true, true]);
    expect(largestGap(scores, learner.predict(state, given.features).values), `C = ${point.C}`).toBeLessThan(1e-3);
    expect(largestGap(scores, cold.scores), `C = ${point.C}`).toBeLessThan(tolerance);
  }
  return solutions;
}

describe.each(Object.entries(awkwardProblems))('%s', (_, given) => {
  const { matrix } = given.features;
  const labels = given.outcome.values;

  test.each([
    ['l1', 'none'],
    ['l1', 'balanced'],
    ['l2', 'none'],
    ['l2', 'balanced'],
  ])('logistic with %s and class weight %s has no slope left', (penalty, class_weight) => {
    const weightOf = classWeights({ class_weight }, given.outcome);
    for (const { point, scores, state } of checkedPath(logistic, given, { penalty, class_weight }, 2e-3)) {
      const residuals = labels.map((label, row) => weightOf[label] * (label - sigmoid(scores[row])));
      expect(Math.abs(mean(residuals))).toBeLessThan(1e-5);
      for (const [column, weight] of state.weights.entries()) {
        const raw = columnOf(matrix, column);
        const centre = mean(raw);
        const pull = sum(raw.map((value, row) => (value - centre) * residuals[row]));
        const allowed = 1e-5 * sum(raw.map((value) => Math.abs(value - centre))) + 1e-9;
        const held = (penalty === 'l2' ? weight : Math.sign(weight)) / point.C;
        const slack = penalty === 'l1' && weight === 0 ? 1 / point.C : 0;
        expect(Math.abs(pull - held) - slack, `C = ${point.C}, column ${column}`).toBeLessThan(allowed);
      }
    }
  });

  test('L2 scores stay those of the weights where the path stands still', () => {
    const costs = [1, 1, 1, 1.0001, 2, 2, 2, 100];
    const points = costs.map((C) => ({ C, penalty: 'l2', class_weight: 'none' }));
    for (const { scores, state } of solvePath(logistic, given, points)) {
      expect(largestGap(scores, logistic.predict(state, given.features).values)).toBeLessThan(1e-6);
    }
  });

  test.each(['none', 'balanced'])('no nearby linear SVM with class weight %s is better', (class_weight) => {
    const weightOf = classWeights({ class_weight }, given.outcome);
    const solutions = checkedPath(linearSvm, given, { class_weight }, 5e-3);
    const objective = (C, state) => {
      const { values } = linearSvm.predict(state, given.features);
      const hinge = sum(labels.map((label, row) => weightOf[label] * linearSvm.loss().of(values[row], label)));
      return sum(state.weights.map((weight) => weight ** 2)) / 2 + C * hinge;
    };
    for (const { point, state } of solutions) {
      const rivals = [
        ...solutions.map((other) => other.state),
        ...[-0.01, 0.01].flatMap((change) => [
          { ...state, intercept: state.intercept + change },
          { intercept: state.intercept * (1 + change), weights: state.weights.map((weight) => weight * (1 + change)) },
        ]),
      ];
      const best = Math.min(...rivals.map((rival) => objective(point.C, rival)));
      // A margin may be short by the solver's tolerance for each person.
      expect(objective(point.C, state) - best, `C = ${point.C}`).toBeLessThan(1e-4 * point.C * labels.length);
    }
  });
});
