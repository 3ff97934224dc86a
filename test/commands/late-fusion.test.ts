import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { audit, predict, run, validate } from '../../dist/index.js';
import { randomFrom } from '../../src/base/random.ts';
import { labellingOf } from '../../src/evaluate/labels.ts';
import { folderWith, loadStudy, refusal } from '../support/studies.ts';

/** Simulated people. A quarter lack the scan, and another eighth the blood. */
function cohort(count, seed, { effect = 1, lacksScan = (row) => row % 4 === 0 } = {}) {
  const random = randomFrom([seed]);
  return Array.from({ length: count }, (_, row) => {
    const level = random.below(3);
    const measure = (isLacking) => (isLacking ? null : effect * level + random.normal());
    const [noScan, noBlood] = [lacksScan(row, level), row % 8 === 1 && !lacksScan(row, level)];
    return {
      id: `p${seed}-${row}`,
      fold: (row % 5) + 1,
      two: level === 2 ? 'SZ' : 'HC',
      three: ['HC', 'BD', 'SZ'][level],
      number: level + random.normal() / 2,
      s1: measure(noScan),
      s2: measure(noScan),
      b1: measure(noBlood),
    };
  });
}
const [people, others] = [cohort(160, 1), cohort(40, 2)];
const isComplete = ({ s1, b1 }) => s1 !== null && b1 !== null;
const BINARY = { column: 'two', positive: 'SZ' };
const study = {
  participants: { rows: people },
  id: 'id',
  outcome: BINARY,
  modalities: { scan: { columns: ['s*'] }, blood: { columns: ['b1'] } },
  models: { early: { learner: 'elastic-net' }, fused: { learner: 'late-fusion' } },
  validation: { outer: { type: 'column', column: 'fold' }, inner: { type: 'k-fold', folds: 3 } },
};
const ran = (keys, options) => run({ ...study, ...keys }, { threads: 1, ...options });
const rowsOf = (rows, model, cohort = 'cv') => rows.filter((row) => row.model === model && row.cohort === cohort);
const figure = ({ metrics }, model, metric, subset = 'all') =>
  rowsOf(metrics, model).find((row) => row.metric === metric && row.subset === subset);

describe.each([BINARY, { column: 'three' }, { column: 'number' }])('with the outcome $column', (outcome) => {
  test('late fusion counts everyone, in the run, in predict and in validate', async () => {
    const results = await ran({ outcome, external: { other: { participants: { rows: others } } } });
    expect(rowsOf(results.predictions, 'fused')).toHaveLength(160);
    expect(rowsOf(results.predictions, 'early')).toHaveLength(100);
    const { metric } = results.summaries[0];
    expect(figure(results, 'fused', metric, 'modalities=some').estimate).toBeGreaterThan(metric === 'r' ? 0.4 : 0.65);

    const saved = JSON.parse(JSON.stringify(results.models.find(({ model }) => model === 'fused')));
    const { predictions } = await predict(saved, { rows: others });
    expect(predictions.map(({ score }) => score)).toEqual(
      rowsOf(results.predictions, 'fused', 'other').map(({ score }) => score),
    );
    expect((await validate(saved, { rows: others })).analysed).toBe(40);

    const bloodOnly = await predict(saved, { rows: others.map(({ id, b1 }) => ({ id, b1 })) });
    expect(bloodOnly.predictions[0]).toEqual(predictions[0]);
    expect(bloodOnly.excluded).toHaveLength(5);
    expect(bloodOnly.warnings.join()).toMatch(/nothing of the modality "scan"/);
  });
});

test('other models are as without it, and are compared with it on the people whom both cover', async () => {
  const path = folderWith();
  const both = await ran({}, { out: path('out') });
  const alone = await ran({ models: { early: study.models.early } });
  expect(rowsOf(both.predictions, 'early')).toEqual(rowsOf(alone.predictions, 'early'));

  const complete = new Set(people.filter(isComplete).map(({ id }) => id));
  const brierOf = (model) => {
    const shared = rowsOf(both.predictions, model).filter(({ id }) => complete.has(id));
    const errors = shared.map(({ observed, probability }) => (Number(observed === 'SZ') - probability) ** 2);
    return errors.reduce((total, error) => total + error) / errors.length;
  };
  const compared = both.comparisons.find(({ kind, metric }) => kind === 'model' && metric === 'brier');
  expect(compared.n).toBe(100);
  expect(compared.difference).toBeCloseTo(brierOf('fused') - brierOf('early'), 10);
  expect(both.summaries[0].headline).toMatchObject({ model: 'fused', n: 160 });
  expect(both.excluded.filter(({ reason }) => reason.endsWith('kept for late fusion'))).toHaveLength(60);
  expect(readFileSync(path('out/report.html'), 'utf8')).toContain('People with and without every modality');
});

test('the external test of another model is as without it, on the relatives whom that model covers', async () => {
  const paired = (rows) => ({ rows: rows.map((person, row) => ({ ...person, pair: row >> 1 })) });
  const keys = {
    participants: paired(people),
    family: 'pair',
    outcome: { column: 'number' },
    external: { other: { participants: paired(others) } },
    validation: { ...study.validation, outer: 'none' },
  };
  const testOf = async (models) => rowsOf((await ran({ ...keys, models })).external_tests, 'early', 'other');
  const [beside, alone] = [await testOf(study.models), await testOf({ early: study.models.early })];
  expect(beside).toMatchObject([{ n: others.filter(isComplete).length, families: alone[0].families }]);
  expect(beside[0].slope).toBeCloseTo(alone[0].slope, 1);
});

test('who lacks a modality tells it nothing of the outcome, and permutations keep to such groups', async () => {
  const participants = { rows: cohort(400, 3, { effect: 0, lacksScan: (row, level) => level < 2 && row % 3 > 0 }) };
  const flat = { learner: { type: 'late-fusion', base: { type: 'elastic-net', lambda: 100 } } };
  for (const outcome of [BINARY, { column: 'three' }]) {
    const results = await ran({ participants, outcome, models: { fused: study.models.fused, flat } });
    expect(Math.abs(figure(results, 'fused', 'auc').estimate - 0.5)).toBeLessThan(0.1);
    expect(figure(results, 'flat', 'auc').estimate).toBe(0.5);
  }

  const [{ analysis }] = (await loadStudy({ ...study, participants })).analyses;
  const lacksScan = analysis.main.rows.lacks.get('scan');
  const { outcome } = labellingOf(analysis, 0).permuted(1);
  expect(outcome.values).not.toEqual(analysis.main.outcomes[0].values);
  expect(outcome.values.filter((label, row) => label === 1 && lacksScan[row])).toHaveLength(0);
});

describe('models that name their modalities', () => {
  const models = {
    brain: { modalities: 'scan', learner: { type: 'logistic', C: 1 } },
    serum: { modalities: ['blood'], steps: [], learner: { type: 'random-forest', trees: 20 } },
    fused: { learner: { type: 'late-fusion', of: ['brain', 'serum'] } },
    best: { learner: { type: 'best-of', of: ['brain', 'fused'] } },
  };

  test('run where they can, need only those in predict, and are the same on any number of threads', async () => {
    const keys = {
      models,
      feature_sets: { imaging: ['scan'], both: ['scan', 'blood'] },
      validation: { ...study.validation, permutations: 3 },
    };
    const results = await ran(keys);
    const names = results.models.map(({ feature_set, model }) => `${feature_set}.${model}`);
    expect(names).toEqual(['imaging.brain', 'both.brain', 'both.serum', 'both.best', 'both.fused']);
    const { predictions } = await predict(results.models[1], {
      rows: others.map(({ id, s1, s2 }) => ({ id, s1, s2 })),
    });
    expect(predictions).toHaveLength(30);
    expect((await ran(keys, { threads: 2 })).metrics).toEqual(results.metrics);
  });

  test('are audited beside the figures of a run, late fusion by the shortcuts that it can take', async () => {
    const keys = { models, validation: { ...study.validation, outer: { type: 'k-fold', folds: 3 } } };
    const { rows } = await audit({ ...study, ...keys, audit: { permutations: 1 } }, { threads: 1 });
    const results = await ran(keys);
    for (const { model, metric, honest } of rows)
      expect(honest).toBeCloseTo(figure(results, model, metric).estimate, 12);
    const takenBy = (name) => [...new Set(rows.filter(({ model }) => model === name).map(({ shortcut }) => shortcut))];
    expect(takenBy('fused')).toEqual(['score-training-data', 'best-of-many', 'together']);
    expect(takenBy('brain')).toContain('scale-on-everyone');
  });

  test.each([
    [{ models: { m: { modalities: 'scna', learner: 'logistic' } } }, /"scna" is not a modality.*scan/s],
    [{ models, feature_sets: { one: 'scan', two: 'blood' } }, /No feature set has all that the model reads/],
    [{ models: { ...models, m: { learner: { ...models.fused.learner, base: 'logistic' } } } }, /both `of` and `base`/],
    [{ participants: { rows: people.filter((one) => !isComplete(one)) } }, /needs people with every modality/],
  ])('are refused when they cannot run: %#', async (keys, message) => {
    expect(await refusal(() => loadStudy({ ...study, ...keys }))).toMatch(message);
  });
});

test('a modality that only the cases have is not used', async () => {
  const participants = { rows: cohort(120, 4, { lacksScan: (_, level) => level < 2 }) };
  const models = { fused: { learner: { type: 'late-fusion', base: 'linear-svm' } } };
  const { folds } = await ran({ participants, models });
  expect(Object.keys(folds[0].settings)).toEqual(['weight_blood']);
});
