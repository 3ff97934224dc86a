import { describe, expect, test } from 'vitest';
import { indices } from '../../src/base/arrays.ts';
import { takeOutcome } from '../../src/data/outcome.ts';
import { elasticNet } from '../../src/learners/elastic-net.ts';
import { columnMoments } from '../../src/math/column-moments.ts';
import { largestGap, problem, withLevels } from './problems.ts';

const inRawUnits = (row) => row.set([1e4 * row[0] + 1e6, 1e-3 * row[1], 7, row[4]]);

function withNumbers({ features, outcome }) {
  const values = outcome.values.map((label, row) => 50 + 20 * label + 10 * Math.sin(row));
  return { features, outcome: { name: 'y', type: 'continuous', levels: [], values } };
}

/** Penalties from along the default path, and the fits at them. */
function fits({ features, outcome }, alpha, rows) {
  const training = { rows, outcome: takeOutcome(outcome, rows), purpose: 'final' };
  using unset = elasticNet.prepare(features, elasticNet.options.parse({}));
  const points = unset.expand(training, [{ alpha, lambda: 0 }]).filter((_, step) => step % 33 === 0);
  using prepared = elasticNet.prepare(features, elasticNet.options.parse({ lambda: 1 }));
  using path = prepared.path(training, points);
  return points.map(({ lambda }) => {
    const { converged, state } = path.solveNext();
    return { lambda, converged, state: state() };
  });
}

const wide = problem({ people: 41, features: 150, shared: 0.5, effect: 2, edit: inRawUnits });

describe.each([
  ['classes', wide],
  ['three levels', withLevels(wide, 3)],
  ['numbers', withNumbers(wide)],
])('a ridge for %s on more features than people', (_, given) => {
  test.each([
    ['everyone', indices(41)],
    ['a bag', indices(41).map((row) => (row * row) % 37)],
  ])('is the limit of the elastic net, on %s', (_, rows) => {
    const [ridge, net] = [0, 1e-12].map((alpha) => fits(given, alpha, rows));
    expect(ridge).toHaveLength(4);
    for (const [step, { lambda, converged, state }] of ridge.entries()) {
      const [own, other] = [state, net[step].state].map((one) => elasticNet.predict(one, given.features).values);
      expect(converged).toBe(true);
      expect(lambda / net[step].lambda).toBeCloseTo(1, 4);
      expect(largestGap(own, other)).toBeLessThan(1e-3);
    }
  });
});

test('a ridge on too many features to compare in pairs has no slope left', () => {
  const given = withNumbers(problem({ people: 150, features: 56_000, shared: 0.3, edit: inRawUnits }));
  const { matrix } = given.features;
  const { lambda, state } = fits(given, 0, indices(150)).at(-1);
  const scores = elasticNet.predict(state, given.features).values;
  const { means, sds } = columnMoments(matrix);
  const [unit] = columnMoments({ rows: 150, columns: 1, values: given.outcome.values }).sds;
  for (const column of [0, 1, 3, 55_999]) {
    const pull = given.outcome.values.reduce(
      (total, value, row) => total + (value - scores[row]) * (matrix.values[row * 56_000 + column] - means[column]),
      0,
    );
    expect(pull / 150 / ((lambda / unit) * sds[column] ** 2 * state.weights[column])).toBeCloseTo(1, 2);
  }
  expect(state.weights[2]).toBe(0);
});
