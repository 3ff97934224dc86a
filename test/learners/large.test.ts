import { describe, expect, test } from 'vitest';
import { indices } from '../../src/base/arrays.ts';
import { takeOutcome } from '../../src/data/outcome.ts';
import { elasticNet } from '../../src/learners/elastic-net.ts';
import { linearSvm } from '../../src/learners/linear-svm.ts';
import { logistic } from '../../src/learners/logistic.ts';
import { sigmoid } from '../../src/math/logistic.ts';
import { correlation } from '../../src/stats/moments.ts';
import { largestGap, problem, solvePath } from './problems.ts';

/** Xᵀ vector. */
function pullsOf({ rows, columns, values }, vector) {
  const pulls = new Float64Array(columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) pulls[column] += values[row * columns + column] * vector[row];
  }
  return pulls;
}

describe.each([
  ['people', { people: 42_000, features: 202 }],
  ['features', { people: 202, features: 42_000 }],
])('with so many %s that they are stored in single precision', (_, shape) => {
  const given = problem({ ...shape, shared: 0.8, effect: 3, edit: (row) => row.set([1e7 + row[5], 3, row[0]], 5) });

  test.each(['l1', 'l2'])('logistic with %s is at the optimum of the exact features', (penalty) => {
    const C = 100 / shape.people;
    const [{ converged, state }] = solvePath(logistic, given, [{ C, penalty, class_weight: 'none' }]);
    const scores = logistic.predict(state, given.features).values;
    const residuals = given.outcome.values.map((label, row) => label - sigmoid(scores[row]));
    const total = residuals.reduce((all, residual) => all + residual);
    const pulls = pullsOf(
      given.features.matrix,
      residuals.map((residual) => C * (residual - total / shape.people)),
    );
    const held = (weight, column) =>
      penalty === 'l2' ? weight : Math.sign(weight) || Math.max(-1, Math.min(1, pulls[column]));
    expect(converged).toBe(true);
    expect(state.weights.some(Boolean)).toBe(true);
    expect(Math.abs(total) / shape.people).toBeLessThan(1e-5);
    expect(largestGap(state.weights.map(held), pulls)).toBeLessThan(1e-3);
  });
});

/** The scores of a fifth of the people, who are held out, at each point. */
function heldOutScores(learner, { features, outcome }, points, purpose) {
  const rows = indices(features.matrix.rows).filter((row) => row % 5 !== 2);
  using prepared = learner.prepare(features, learner.options.parse({ ...(points[0].lambda && { lambda: 1 }) }));
  using path = prepared.path({ rows, outcome: takeOutcome(outcome, rows), purpose }, points);
  return points.map(() => path.solveNext().scores.values.filter((_, row) => row % 5 === 2));
}

test.each([0.5, 0.1])('tuning an SVM on many people ranks them as the exact fit does (%f are cases)', (cases) => {
  const given = problem({ people: 4000, features: 30, shared: 0.5, effect: 3, cases });
  const points = [1e-3, 0.1, 10].map((C) => ({ C, class_weight: 'none' }));
  const [rough, exact] = ['tuning', 'final'].map((purpose) => heldOutScores(linearSvm, given, points, purpose));
  for (const [point, scores] of rough.entries()) expect(correlation(scores, exact[point])).toBeGreaterThan(0.995);
});

test.each([1, 0.3])('a least-squares net from cross-products is the one from the rows (alpha %f)', (alpha) => {
  const { features } = problem({ people: 400, features: 30, shared: 0.9, edit: (row) => row.set([row[0], 7], 8) });
  const cells = features.matrix.values;
  const values = Float64Array.from(indices(400), (row) => cells[row * 30] - cells[row * 30 + 1] + Math.sin(row));
  const given = { features, outcome: { name: 'y', type: 'continuous', levels: [], values } };
  const points = [0.1, 0.01, 1e-4].map((lambda) => ({ alpha, lambda }));
  const [reduced, whole] = ['tuning', 'final'].map((purpose) => heldOutScores(elasticNet, given, points, purpose));
  for (const [point, scores] of reduced.entries()) expect(largestGap(scores, whole[point])).toBeLessThan(5e-3);
});

test('with very many people, a feature that varies only among those held out gets no weight in tuning', () => {
  const { features } = problem({ people: 41_003, features: 206, shared: 0.5 });
  const cells = features.matrix.values;
  for (let row = 0; row < 41_003; row++) cells[row * 206 + 2] = Number(row % 5 === 2);
  const values = Float64Array.from(indices(41_003), (row) => cells[row * 206] + Math.sin(row));
  const given = { features, outcome: { name: 'y', type: 'continuous', levels: [], values } };
  const points = [{ alpha: 1, lambda: 1e-5 }];
  const [[rough], [exact]] = ['tuning', 'final'].map((purpose) => heldOutScores(elasticNet, given, points, purpose));
  expect(largestGap(rough, exact)).toBeLessThan(5e-3);
});

test.each([0.5, 0.999])('tuning follows the exact path of skewed features that correlate at %f', (shared) => {
  const given = problem({ people: 120, features: 50, shared, edit: (row) => row.set(row.map((cell) => 5 ** cell)) });
  const points = Array.from(indices(50), (step) => ({ alpha: 1, lambda: 0.1 * 0.91 ** step }));
  const [rough, exact] = ['tuning', 'final'].map((purpose) => heldOutScores(elasticNet, given, points, purpose));
  for (const [point, scores] of rough.entries())
    expect(largestGap(scores.map(sigmoid), exact[point].map(sigmoid))).toBeLessThan(0.01);
});

test('an outlier does not leave the rest of its feature to 16 bits', () => {
  const given = problem({ people: 300, features: 10, effect: 3 });
  given.features.matrix.values[7 * 10] = 1e6;
  const points = [{ alpha: 1, lambda: 0.01 }];
  const [[rough], [exact]] = ['tuning', 'final'].map((purpose) => heldOutScores(elasticNet, given, points, purpose));
  // The second person held out is the outlier.
  expect(largestGap(rough.subarray(2), exact.subarray(2))).toBeLessThan(5e-3);
});

describe('with so many features that tuning a lasso looks mostly at a shortlist', () => {
  const shape = { people: 150, features: 56_000, shared: 0.3, effect: 3 };

  test('it gives the scores of the exact path', () => {
    const given = problem(shape);
    const points = Array.from(indices(30), (step) => ({ alpha: 1, lambda: 0.25 * 0.955 ** step }));
    const [rough, exact] = ['tuning', 'final'].map((purpose) => heldOutScores(elasticNet, given, points, purpose));
    expect(new Set(exact.at(-1)).size).toBeGreaterThan(1);
    for (const [point, scores] of rough.entries()) expect(largestGap(scores, exact[point])).toBeLessThan(0.02);
  });

  test.each([1e4, 1e6])('a feature in units %d times as large does not drown the others', (unit) => {
    const given = problem({ ...shape, edit: (row) => row.set([unit * row[0]]) });
    const [{ state }] = solvePath(logistic, given, [{ C: 1e-4, penalty: 'l2', class_weight: 'none' }]);
    const scores = logistic.predict(state, given.features).values;
    const pulls = pullsOf(
      given.features.matrix,
      given.outcome.values.map((label, row) => 1e-4 * (label - sigmoid(scores[row]))),
    );
    expect(largestGap(state.weights.slice(1), pulls.subarray(1))).toBeLessThan(1e-4);
  });
});

test.each([
  [logistic, [1e-4, 0.01, 1].map((C) => ({ C, penalty: 'l2', class_weight: 'none' })), 0.03],
  [elasticNet, [0.02, 0.002].map((lambda) => ({ alpha: 0.5, lambda })), 0.005],
])('tuning in 16 bits on very many people is within its tolerance of the exact fit (%#)', (learner, points, gap) => {
  const edit = (row) => row.set([1e4 * row[0], Number(row[1] > 3), 0]);
  const given = problem({ people: 41_003, features: 206, shared: 0.5, effect: 3, edit });
  const [rough, exact] = ['tuning', 'final'].map((purpose) => heldOutScores(learner, given, points, purpose));
  for (const [point, scores] of rough.entries()) expect(largestGap(scores, exact[point])).toBeLessThan(gap);
});
