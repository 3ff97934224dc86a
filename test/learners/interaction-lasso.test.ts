import { describe, expect, test } from 'vitest';
import { indices, mean, sum } from '../../src/base/arrays.ts';
import { randomFrom } from '../../src/base/random.ts';
import { sigmoid } from '../../src/math/logistic.ts';
import { binary, continuous, rowsOf } from '../support/cohorts.ts';
import { fitModel } from '../support/models.ts';
import { largestGap } from './problems.ts';

const PEOPLE = 120;
const random = randomFrom(['interactions']);
const cells = Array.from({ length: PEOPLE }, () =>
  Array.from({ length: 8 }, (_, column) => 5 + (column + 1) * random.normal()),
);
const variables = {
  sex: cells.map((_, row) => 'FM'[Number(row % 3 === 0)]),
  region: cells.map((_, row) => 'abc'[(row >> 1) % 3]),
  age: cells.map(() => 40 + 10 * random.normal()),
};
const signal = cells.map((row, at) => 0.5 * (row[1] - 5) + (variables.sex[at] === 'M' ? 1.5 : -1.5) * (row[0] - 5));
const outcomes = {
  binary: binary(signal.map((value) => Number(random.uniform() < sigmoid(value)))),
  continuous: continuous(signal.map((value) => 100 + value + random.normal())),
};
const rows = rowsOf(cells, variables);

const dot = (first, second) => sum(first.map((value, row) => value * second[row]));
const scaled = (values, factor) => values.map((value) => value * factor);
const product = (first, second) => first.map((value, row) => value * second[row]);
function normed(values) {
  const centred = values.map((value) => value - mean(values));
  return scaled(centred, 1 / Math.hypot(...centred));
}

/** glinternet's groups, written out from their definition. */
function groupsFor(name, table = cells) {
  const features = table[0].map((_, column) => normed(table.map((row) => row[column])));
  const mains = features.map((z) => [z]);
  if (name === 'age') {
    const age = normed(variables.age);
    return [
      ...mains,
      [age],
      ...features.map((z) => [z, age, normed(product(z, age))].map((part) => scaled(part, 3 ** -0.5))),
    ];
  }
  const levels = [...new Set(variables[name])].map((level) => variables[name].map((label) => Number(label === level)));
  const indicators = (share) => levels.map((level) => scaled(level, Math.sqrt(share / PEOPLE)));
  const slopes = (z) => levels.map((level) => scaled(product(level, z), Math.SQRT1_2));
  return [...mains, indicators(1), ...features.map((z) => [...indicators(0.5), ...slopes(z)])];
}

const residualsOf = ({ type, values }, scores) =>
  [...values].map((y, row) => y - (type === 'binary' ? sigmoid(scores[row]) : scores[row]));

function expectOptimal(groups, outcome, scores, lambda) {
  const residuals = residualsOf(outcome, scores);
  const pulls = groups.map((group) => Math.hypot(...group.map((column) => dot(column, residuals))) / PEOPLE);
  expect(mean(residuals)).toBeCloseTo(0, 4);
  expect(Math.max(...pulls) / lambda).toBeCloseTo(1, 3);
}

/** Plain proximal gradient descent. */
function slowScores(groups, outcome, lambda) {
  const step = PEOPLE / (outcome.type === 'binary' ? 2 : 8);
  const slopes = groups.map((group) => group.map(() => 0));
  const scores = new Array(PEOPLE).fill(0);
  for (let iteration = 0; iteration < 4000; iteration++) {
    const residuals = residualsOf(outcome, scores);
    for (const row of indices(PEOPLE)) scores[row] += mean(residuals) / 2;
    for (const [index, group] of groups.entries()) {
      const moved = group.map((column, part) => slopes[index][part] + (step * dot(column, residuals)) / PEOPLE);
      const next = scaled(moved, Math.max(0, 1 - (step * lambda) / Math.hypot(...moved)));
      for (const [part, column] of group.entries()) {
        const change = next[part] - slopes[index][part];
        if (change !== 0) for (let row = 0; row < PEOPLE; row++) scores[row] += change * column[row];
      }
      slopes[index] = next;
    }
  }
  return scores;
}

describe.each([
  ['sex', 'binary', 0.004],
  ['region', 'binary', 0.003],
  ['age', 'binary', 0.003],
  ['sex', 'continuous', 0.01],
])('with %s, for a %s outcome', (name, type, lambda) => {
  const [groups, outcome] = [groupsFor(name), outcomes[type]];
  const fitAt = (penalty) =>
    fitModel(rows, outcome, { learner: { type: 'interaction-lasso', with: name, lambda: penalty } });

  test('no group pulls harder than the penalty, and one pulls as hard', () => {
    expectOptimal(groups, outcome, fitAt(lambda).predict().score.values, lambda);
  });

  test('it matches a slow solver', () => {
    expect(largestGap(slowScores(groups, outcome, lambda), fitAt(lambda).predict().score.values)).toBeLessThan(0.005);
  });

  test('an interaction never comes without both main effects', () => {
    let interactions = 0;
    for (const penalty of [3, 1, 0.3, 0.1].map((share) => share * lambda)) {
      const { features, values } = fitAt(penalty).weights;
      const used = features.filter((_, term) => values[term] !== 0);
      for (const { interaction } of used.filter((term) => term.interaction)) {
        interactions++;
        expect(used.some((term) => term.name === interaction.feature)).toBe(true);
        expect(used.some((term) => !term.interaction && term.name.startsWith(name))).toBe(true);
      }
    }
    expect(interactions).toBeGreaterThan(0);
  });
});

const awkward = {
  'nearly equal': cells.map((row) => [...row, ...Array.from({ length: 30 }, () => row[0] + 0.05 * random.normal())]),
  repeated: cells.map((row) => [...row, ...row]),
  'very many': cells.map((row) => [...row, ...Array.from({ length: 300 }, () => random.normal())]),
  'very differently scaled': cells.map((row) => row.map((cell, column) => cell * 100 ** (column - 4))),
};

test.each(Object.keys(awkward))('a weak penalty is solved on %s features, beside a constant one', (kind) => {
  const table = awkward[kind];
  const withConstant = rowsOf(
    table.map((row) => [...row, 0.1]),
    variables,
  );
  for (const name of Object.keys(variables)) {
    for (const outcome of Object.values(outcomes)) {
      const fit = fitModel(withConstant, outcome, { learner: { type: 'interaction-lasso', with: name, lambda: 3e-4 } });
      expectOptimal(groupsFor(name, table), outcome, fit.predict().score.values, 3e-4);
    }
  }
});

test('tuning finds the planted interaction, from a path that starts at the empty model', () => {
  const { weights, details } = fitModel(rows, outcomes.binary, { learner: { type: 'interaction-lasso', with: 'sex' } });
  const strongest = weights.values.indexOf(Math.min(...weights.values));
  expect(weights.features[strongest].name).toBe('x0 × sex=F');

  const { lambda } = details.curves[0].points[0].settings;
  const sizeAt = (penalty) =>
    fitModel(rows, outcomes.binary, {
      learner: { type: 'interaction-lasso', with: 'sex', lambda: penalty },
    }).weights.values.filter(Boolean).length;
  expect([sizeAt(lambda), sizeAt(0.99 * lambda) > 0]).toEqual([0, true]);
});
