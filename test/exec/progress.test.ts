import { expect, onTestFinished, test, vi } from 'vitest';
import { progressMeter } from '../../src/exec/progress.ts';

test('the time left is not guessed from stored work, nor from a sliver of new work', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const estimates = [];
  const count = progressMeter(1e6, ({ secondsLeft }) => estimates.push(secondsLeft));
  vi.advanceTimersByTime(10_000);
  count(200_000, true);
  count(1, false);
  count(399_999, false);
  expect(estimates).toEqual([undefined, undefined, 10]);
});
