import { expect, test } from 'vitest';
import { bytesForFitting } from '../../src/exec/budget/footprint.ts';

const USUAL = [{ type: 'impute' }, { type: 'standardize' }];
const model = (type, steps = USUAL, options = { alpha: 1 }) => ({ name: type, steps, learner: { type, ...options } });

const STUDIED = [model('rbf-svm')];

/** The features are of three modalities. */
function gigabytesFor(count, models, people = 1000) {
  const features = Array.from({ length: count }, (_, at) => ({ modality: 'abc'[at % 3] }));
  const analysis = {
    models: STUDIED,
    main: { outcomes: [{ name: 'y' }] },
    validation: { inner: { type: 'k-fold', folds: 10 } },
  };
  const tasks = [{ analysis, outcome: 0, models, features }];
  return bytesForFitting({ tasks, labellingOf: () => ({ present: { length: people } }) }) / 1e9;
}

test('penalised linear models on the same steps share one copy in single precision', () => {
  const alone = gigabytesFor(200_000, [model('logistic')]);
  expect(alone).toBeGreaterThan(0.8);
  expect(alone).toBeLessThan(1.3);
  expect(gigabytesFor(200_000, [model('logistic'), model('linear-svm'), model('elastic-net')])).toBe(alone);
  expect(gigabytesFor(200_000, [model('logistic'), model('linear-svm', [])])).toBeGreaterThan(alone + 0.8);
});

test('what the kernels cannot hold is refused', () => {
  expect(() => gigabytesFor(300_000, [model('logistic')])).toThrow('a matrix of 1.2 GB');
  expect(() => gigabytesFor(200_000, [model('random-forest')])).toThrow('a matrix of 1.6 GB');
  const ridge = (unpenalized) => [model('elastic-net', USUAL, { alpha: 0, unpenalized })];
  expect(gigabytesFor(200_000, ridge([]))).toBeLessThan(2);
  expect(() => gigabytesFor(20_000, ridge(['a']))).toThrow('every pair of features');
  const inControls = { type: 'regress-out', reference: { column: 'y', value: 0 } };
  expect(() => gigabytesFor(200_000, [model('logistic', [inControls])])).toThrow("in one thread's solver");
});

test('a step that narrows the features lets any learner follow', () => {
  expect(gigabytesFor(200_000, [model('random-forest', [{ type: 't-test-filter' }])])).toBeLessThan(1.3);
});

test('a late fusion holds a kernel for each modality, or for each member', () => {
  const fusion = (learner) => [{ name: 'fused', steps: USUAL, learner: { type: 'late-fusion', ...learner } }];
  expect(gigabytesFor(30, STUDIED, 10_000)).toBeLessThan(2);
  expect(() => gigabytesFor(30, fusion({ base: { type: 'rbf-svm' } }), 10_000)).toThrow('needs 3 at once');
  expect(gigabytesFor(30, fusion({ of: ['rbf-svm'] }), 10_000)).toBeGreaterThan(1.5);
});

test('more principal components than a model can hold are refused before any fit', () => {
  const reduced = (components) => [model('logistic', [...USUAL, { type: 'pca', components }])];
  expect(() => gigabytesFor(200_000, reduced(101))).toThrow('room for 100');
  for (const components of [100, 0.99]) expect(gigabytesFor(200_000, reduced(components))).toBeLessThan(1.3);
  expect(gigabytesFor(200_000, reduced(500), 101)).toBeLessThan(1.3);
});
