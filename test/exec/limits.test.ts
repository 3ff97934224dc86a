import { afterEach, describe, expect, test, vi } from 'vitest';
import { availableCores, cgroupLimits, memoryLimit } from '../../src/base/machine.ts';
import { threadsThatFit } from '../../src/exec/budget/memory.ts';
import { check, run } from '../../src/index.ts';
import { folderWith, refusal } from '../support/studies.ts';
import { studyFiles, studyFolder } from './support.ts';

afterEach(() => vi.unstubAllEnvs());

describe("a container's limits", () => {
  const limitsOf = (groups, files) =>
    cgroupLimits((path) =>
      path === '/proc/self/cgroup' ? groups : (files[path.replace('/sys/fs/cgroup/', '')] ?? ''),
    );

  test("in version 2 include an ancestor's", () => {
    const files = {
      'job/cpu.max': '250000 100000',
      'job/memory.max': '4000',
      'job/task/cpu.max': 'max 100000',
      'job/task/memory.max': 'max',
    };
    expect(limitsOf('0::/job/task', files)).toEqual({ cores: 2.5, bytes: 4000 });
  });

  test("in version 1 are found at the root when the path is the host's", () => {
    const files = {
      'cpu/cpu.cfs_quota_us': '50000',
      'cpu/cpu.cfs_period_us': '100000',
      'memory/memory.limit_in_bytes': '900',
    };
    expect(limitsOf('5:memory:/docker/1f\n4:cpu,cpuacct:/docker/1f\n0::/', files)).toEqual({ cores: 0.5, bytes: 900 });
  });

  test('may be absent', () => {
    const none = { cores: Infinity, bytes: Infinity };
    expect(limitsOf('1:cpu:/', { 'cpu/cpu.cfs_quota_us': '-1', 'cpu/cpu.cfs_period_us': '100000' })).toEqual(none);
    expect(limitsOf('', {})).toEqual(none);
  });
});

test('inside a Slurm job, only its cores and memory are used', () => {
  vi.stubEnv('SLURM_CPUS_PER_TASK', '1');
  vi.stubEnv('SLURM_CPUS_ON_NODE', '2');
  vi.stubEnv('SLURM_MEM_PER_CPU', '100');
  expect([availableCores(), memoryLimit()]).toEqual([1, 200 * 2 ** 20]);
});

describe('memory', () => {
  const leave = (megabytes) =>
    vi.stubEnv('SLURM_MEM_PER_NODE', String(process.memoryUsage.rss() / 2 ** 20 + megabytes));

  test('threads are reduced to fit', () => {
    leave(1000);
    expect([2, 8].map((wanted) => threadsThatFit(wanted, 220 * 2 ** 20))).toEqual([2, 3]);
  });

  test.each([run, check])('a study that cannot fit is refused before any work', async (command) => {
    leave(-50);
    const onProgress = vi.fn();
    expect(await refusal(() => command(studyFolder(0)('study.yaml'), { onProgress }))).toMatch(
      /needs about .* of memory/,
    );
    expect(onProgress).not.toHaveBeenCalled();
  });
});

describe('a study is refused', () => {
  const levels = (next) =>
    Array.from({ length: 25 }, (_, level) => `a${level + 1}: &a${level + 1} ${next(`*a${level}`)}`);
  const many = Array.from({ length: 200 }, (_, value) => value + 1);
  const studyWith = (changes) => studyFiles(0, changes)['study.yaml'];

  test.each([
    ['deep brackets', `a: ${'['.repeat(50_000)}${']'.repeat(50_000)}`, 'nested'],
    ['deep lists', `${'- '.repeat(50_000)}a`, 'nested'],
    ['an alias inside itself', 'a: &a [*a]', 'nested'],
    ['aliases of aliases', ['a0: &a0 [x]', ...levels((last) => `[${last}, ${last}]`)].join('\n'), 'values'],
    [
      'merges of merges',
      ['a0: &a0 {x: 1}', ...levels((last) => `{<<: [${last}, ${last}, ${last}, ${last}]}`).slice(0, 12)].join('\n'),
      'values',
    ],
    ['too many aliases', `a: &a 1\nb: [${'*a,'.repeat(1001)}]`, 'aliases'],
    ['too long a file', `# ${'x'.repeat(1e6)}`, '1 MB'],
    [
      'too large a grid',
      studyWith({
        models: { m: { learner: { type: 'bagging', base: { type: 'random-forest', mtry: many, min_node: many } } } },
      }),
      '40000 points',
    ],
    ['too many permutations', studyWith({ validation: { permutations: 1e12 } }), 'at most'],
    ['too many repeats', studyWith({ validation: { outer: { type: 'k-fold', repeats: 1e9 } } }), 'at most'],
  ])('for %s', async (_, text, words) => {
    expect(await refusal(() => check(folderWith({ 'study.yaml': text })('study.yaml')))).toContain(words);
  });
});
