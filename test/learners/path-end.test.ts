import { expect, test } from 'vitest';
import { randomFrom } from '../../src/base/random.ts';
import { continuous, rowsOf } from '../support/cohorts.ts';
import { fitModel } from '../support/models.ts';
import { largestGap } from './problems.ts';

test('where inner folds go past the end of the final path, the reported penalty is that of the model', () => {
  const random = randomFrom(['path end']);
  const cells = Array.from({ length: 60 }, () => Array.from({ length: 12 }, () => random.normal()));
  const outcome = continuous(cells.map((row) => row[0] - row[1] + row[2] + row[3] + 0.01 * random.normal()));
  const fitWith = (options) =>
    fitModel(
      rowsOf(cells),
      outcome,
      { learner: { type: 'elastic-net', ...options } },
      { inner: { type: 'k-fold', folds: 4 } },
    );
  const { settings, weights, details } = fitWith({});
  const [{ points, chosen }] = details.curves;
  expect(points[chosen].settings.lambda).toBeLessThan(0.99 * settings.lambda);
  expect(largestGap(weights.values, fitWith({ lambda: settings.lambda }).weights.values)).toBeLessThan(1e-5);
});
