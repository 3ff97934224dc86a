import { expect, test } from 'vitest';
import { CONFOUNDED, DESIGNS, EFFECTS } from '../../bench/validity/designs.js';
import { measureIntervals, measureTests } from '../../bench/validity/measure.js';
import { indices, mean } from '../../src/base/arrays.ts';
import { randomFrom } from '../../src/base/random.ts';
import { run } from '../../src/index.ts';
import { estimate } from '../../src/stats/estimate.ts';
import { metricsFor } from '../../src/stats/metrics.ts';
import { scoreFolds } from '../../src/summary/performance/score-cohort.ts';
import { ridgeFold, ridgeFolds, simulateContinuous } from '../support/ridge.ts';
import { classCoverage } from './class-coverage.ts';

// A slice of bench/validity.js. The bounds allow for its few studies.

test.each([
  ['5-fold, twins', 'none'],
  ['4 sites', 'strong'],
])('intervals cover and comparisons hold their level: %s, signal %s', async (name, signal) => {
  const design = DESIGNS.find((candidate) => candidate.name === name);
  const { metrics, equalAuc } = await measureIntervals(design, EFFECTS[signal], 120);
  for (const { coverage, width } of Object.values(metrics)) {
    expect(coverage).toBeGreaterThan(0.88);
    expect(width).toBeLessThan(1.7);
  }
  expect(equalAuc).toBeLessThan(0.1);
});

test("with many people a feature, least squares' interval of r is near Fisher's, and a forest's keeps its margin", async () => {
  const random = randomFrom(1);
  const rows = Array.from({ length: 1000 }, () => random.normal()).map((x) => ({ x, y: x + random.normal() }));
  const models = {
    line: { learner: 'linear-regression' },
    forest: { learner: { type: 'random-forest', trees: 10, min_node: 100 } },
  };
  const { metrics } = await run({ participants: { rows }, outcome: 'y', modalities: { m: { columns: 'x' } }, models });
  const [line, forest] = Object.keys(models).map((name) => {
    const r = metrics.find(({ model, subset, metric }) => model === name && subset === 'all' && metric === 'r');
    return (r.ci_high - r.ci_low) / ((3.92 * (1 - r.estimate ** 2)) / Math.sqrt(rows.length - 3));
  });
  expect(line).toBeCloseTo(1, 1);
  expect(forest).toBeGreaterThan(line + 0.05);
});

test('a site that predicts features and outcome fools neither test, and both find a real effect', async () => {
  const noise = await measureTests(CONFOUNDED[0], EFFECTS.none, 60);
  expect(Math.max(noise.permutation, noise.givenSite)).toBeLessThan(0.12);
  const signal = await measureTests(CONFOUNDED[0], EFFECTS.strong, 10);
  expect([signal.permutation, signal.givenSite]).toEqual([1, 1]);
});

test.each([0, 0.35, 0.8])('continuous metrics are covered at a correlation of %s', (r) => {
  const random = randomFrom(['continuous', r]);
  const [people, trainCount, features] = [100, 80, 5];
  const rows = [...indices(trainCount + 400)];
  const fresh = Array.from({ length: 100 }, () =>
    ridgeFold(
      simulateContinuous(random, rows.length, features, r),
      rows.slice(0, trainCount),
      rows.slice(trainCount),
      1,
    ),
  );
  const studies = Array.from({ length: 200 }, () => {
    const data = simulateContinuous(random, people, features, r);
    return scoreFolds(ridgeFolds(data, 5, 1), {
      type: 'continuous',
      people: { count: people, family: indices(people), variables: new Map() },
      procedure: { outcome: Float64Array.from(data.y), trainCount, features, balanced: false },
    }).scores.metrics;
  });
  for (const metric of metricsFor('continuous')) {
    const truth = mean(fresh.map((fold) => estimate(metric, [fold])));
    const found = studies.map((study) => study.find((row) => row.metric === metric));
    expect(mean(found.map((row) => Number(row.ci_low <= truth && truth <= row.ci_high))), metric).toBeGreaterThan(0.9);
  }
});

test.each([0, 1.2])('multi-class metrics are covered at an effect of %s', (effect) => {
  const coverage = classCoverage({ shares: [0.5, 0.3, 0.2], effect, studies: 80 });
  for (const [metric, share] of Object.entries(coverage)) expect(share, metric).toBeGreaterThan(0.87);
});
