import { describe, expect, test } from 'vitest';
import { mean } from '../../src/base/arrays.ts';
import { readConfounds } from '../../src/imaging/connectome/confounds.ts';
import { framewiseDisplacement } from '../../src/imaging/motion.ts';
import { inputFilesIn } from '../../src/io/files/input-files.ts';
import { hasSharedData, sharedData } from '../support/shared.ts';
import { refusal } from '../support/studies.ts';
import { extracted, imageOf, largestGap, noise, peers, slabs, textOf, transposed } from './support.ts';

const plain = { type: 'connectome', series: '{id}.txt', denoise: 'none' };
const cleaned = { type: 'connectome', series: '{id}.txt', confounds: 'rp_{id}.txt', tr: 2 };
const { series, correlations } = peers;
const NAMES = ['a', 'b', 'c', 'd'];
const MOTION = ['trans_x', 'trans_y', 'trans_z', 'rot_x', 'rot_y', 'rot_z'];
const still = noise(200, 6).map((row) => row.map((value, axis) => value * (axis < 3 ? 0.01 : 0.0001)));
const runOf = (rows) => imageOf((x, volume) => rows[volume][x >> 1], { volumes: rows.length, seconds: 1 });

test.each([
  ['no header', textOf(series)],
  ['names', textOf([NAMES, ...series], '\t')],
  [
    "MATLAB's spaces",
    textOf(
      series.map((row) => ['', ...row.map((value) => value.toExponential(7))]),
      '   ',
    ),
  ],
  ['a comment', `#1\t#2\t#3\t#4\n${textOf(series, '\t')}`],
  ['numbers for names', textOf([[0, 1, 2, 3], ...series])],
  ["pandas's index", textOf([['', 0, 1, 2, 3], ...series.map((row, at) => [at, ...row])])],
  ['a clock', textOf([['time', ...NAMES], ...series.map((row, at) => [2 * at, ...row])])],
  ['decimal commas', textOf(series, ';').replaceAll('.', ',')],
  ['regions in rows', textOf(transposed(series)), 'regions-in-rows'],
  ['named regions in rows', textOf(transposed([NAMES, ...series])), 'regions-in-rows'],
])("a series with %s gives NumPy's correlations", async (_, text, layout = undefined) => {
  const { rows } = await extracted(['p'], { ...plain, layout }, { 'p.txt': text });
  expect(rows[0].length).toBe(6);
  expect(largestGap(rows[0], correlations)).toBeLessThan(1e-8);
});

test('edges are the upper triangle of the chosen regions, matched by name', async () => {
  const files = {
    'p.txt': textOf([NAMES, ...series]),
    'q.txt': textOf([NAMES, ...series].map((row) => row.toReversed())),
  };
  const { header, rows } = await extracted(['p', 'q'], { ...plain, regions: '1-2, 4', fisher_z: true }, files);
  expect(header).toEqual(['a--b', 'a--d', 'b--d']);
  for (const row of rows)
    expect(
      largestGap(
        row,
        [0, 2, 4].map((edge) => Math.atanh(correlations[edge])),
      ),
    ).toBeLessThan(1e-8);
});

test('`regions` does not count columns of nuisance signals', async () => {
  const files = { 'p.txt': textOf([['csf', ...NAMES], ...series.map((row, at) => [still[at][0], ...row])]) };
  expect((await extracted(['p'], { ...plain, regions: '1-3' }, files)).header).toEqual(['a--b', 'a--c', 'b--c']);
});

test('every bad series is named at once, with its person', async () => {
  const runs = {
    turned: transposed(series),
    good: series,
    flat: series.map((row) => row.with(2, 7)),
    gap: series.with(9, [1, 'NaN', 3, 4]),
    narrow: series.map((row) => row.slice(1)),
    long: series,
    broken: series.with(0, ['#DIV/0!', 2, 3, 4]),
  };
  const files = Object.entries(runs).flatMap(([id, rows]) => [
    [`${id}.txt`, textOf(rows)],
    [`rp_${id}.txt`, textOf(id === 'long' ? still.slice(1) : still, ' ')],
  ]);
  const message = await refusal(() => extracted(Object.keys(runs), cleaned, Object.fromEntries(files)));
  expect(message).toMatch(/"turned", turned.txt: The series looks transposed/);
  expect(message).toMatch(/"flat", flat.txt: The series is flat in "region_3"/);
  expect(message).toMatch(/"gap", gap.txt, line 10, column "2".*: A value is missing/);
  expect(message).toMatch(/"narrow", narrow.txt: The series has 3 regions/);
  expect(message).toMatch(/"long", rp_long.txt: The confounds have 199 rows, and the run has 200/);
  expect(message).toMatch(/"broken", broken.txt, line 1, .*is missing/);
  expect(message).not.toMatch(/good/);
});

test('a whole cohort that is transposed is noticed by its smoothness', async () => {
  const slow = { 'p.txt': textOf(noise(12, 80).map((row) => row.map((_, at) => mean(row.slice(at, at + 5))))) };
  expect(await refusal(() => extracted(['p'], plain, slow))).toMatch(/looks transposed/);
  expect((await extracted(['p'], { ...plain, layout: 'time-in-rows' }, slow)).header.length).toBe(3160);
});

test('a transposed series with more regions than volumes is noticed if it was filtered', async () => {
  const averaged = (rows, weights) =>
    rows.map((row) => row.slice(weights.length).map((_, at) => mean(weights.map((w, lag) => w * row[at + lag]))));
  const filtered = { 'p.txt': textOf(averaged(noise(100, 65), [1, 3, 4, 3, 1])) };
  expect(await refusal(() => extracted(['p'], plain, filtered))).toMatch(/looks transposed/);
  const networks = { 'p.txt': textOf(averaged(noise(100, 65), [1, 1, 1, 1, 1])) };
  expect((await extracted(['p'], plain, networks)).header.length).toBe(1770);
});

test('a numbered header is no volume in a series of whole numbers', async () => {
  const whole = noise(30, 12).map((row) => row.map((value) => Math.round(5000 + 50 * value)));
  const files = { 'p.txt': textOf(whole), 'q.txt': textOf([[...whole[0].keys()], ...whole]) };
  const { rows } = await extracted(['p', 'q'], plain, files);
  expect(rows[1]).toEqual(rows[0]);
});

test('a flat region can be taken as missing', async () => {
  const { rows, warnings } = await extracted(
    ['p'],
    { ...plain, flat: 'missing', denoise: {}, tr: 2 },
    { 'p.txt': textOf(series.map((row) => row.with(0, 0))) },
  );
  expect(rows[0].map(Number.isNaN)).toEqual([true, true, true, false, false, false]);
  expect(warnings).toMatch(/regions are missing.*"region_1"/);
});

test('runs are left out for motion, in millimetres and degrees, and for too few degrees of freedom', async () => {
  const moved = (axis, by, volume = 50) => still.with(volume, still[0].with(axis, by));
  const motions = {
    within: moved(3, 0.017),
    early: moved(0, 5, 2),
    shifted: moved(1, -1.01),
    turned: moved(5, 0.018),
    short: still.slice(0, 70),
  };
  const files = Object.entries(motions).flatMap(([id, rows]) => [
    [`${id}.txt`, textOf(series.slice(0, rows.length))],
    [`rp_${id}.txt`, textOf(rows, '  ')],
  ]);
  const { excluded } = await extracted(
    Object.keys(motions),
    { ...cleaned, denoise: { drop: 10 } },
    Object.fromEntries(files),
  );
  expect(excluded).toEqual([
    { id: 'shifted', reason: 'head motion over 1 mm in m' },
    { id: 'turned', reason: 'head motion over 1° in m' },
    { id: 'short', reason: 'under 15 degrees of freedom after denoising in m' },
  ]);
});

test("SPM's files, fMRIPrep's tables, columns of the series and masks give the same edges", async () => {
  const [white, csf] = peers.confounds;
  const table = (names) =>
    textOf([names, ...still.map((row, at) => [...row, white[at], csf[at], at ? 0.1 : 'n/a'])], '\t');
  const withSignals = series.map((row, at) => [...row, white[at], csf[at]]);
  const files = {
    'p.txt': textOf(series),
    'rp_p.txt': textOf(still, '  '),
    'new_p.tsv': table([...MOTION, 'white_matter', 'csf', 'dvars']),
    'old_p.tsv': table(['X', 'Y', 'Z', 'RotX', 'RotY', 'RotZ', 'WhiteMatter', 'CSF', 'stdDVARS']),
    'wide_p.txt': textOf([[...NAMES, 'WM', 'Vent'], ...withSignals]),
    'p.nii.gz': imageOf((x, volume) => withSignals[volume][x >> 1], { volumes: 200, width: 12 }),
    'atlas.nii.gz': slabs,
    'white.nii.gz': imageOf((x) => (x >> 1 === 4 ? 0.95 : 0.3), { width: 12 }),
    'csf.nii.gz': imageOf((x) => Number(x >> 1 === 5), { width: 12 }),
  };
  const edgesWith = async (changes) => (await extracted(['p'], { ...cleaned, ...changes }, files)).rows[0];
  const expected = await edgesWith({ confounds: 'new_{id}.tsv' });
  expect(largestGap(await edgesWith({}), expected)).toBeGreaterThan(0.05);
  for (const changes of [
    { confounds: 'old_{id}.tsv' },
    { series: 'wide_{id}.txt', denoise: { signals: ['WM', 'Vent'] } },
    {
      series: null,
      images: '{id}.nii.gz',
      atlas: 'atlas.nii.gz',
      masks: { white_matter: 'white.nii.gz', csf: 'csf.nii.gz' },
    },
  ]) {
    expect(largestGap(await edgesWith(changes), expected)).toBeLessThan(1e-5);
  }
  expect(await refusal(() => edgesWith({ denoise: { signals: ['global_signal'] } }))).toMatch(
    /no signal "global_signal"/,
  );
});

describe('in a BIDS folder', () => {
  const stem = (run) => `d/sub-01/ses-01/func/sub-01_ses-01_${run}`;
  const image = (run, space = 'MNI152NLin6Asym_res-2') => `${stem(run)}_space-${space}_desc-preproc_bold`;
  const filesOf = (run, rows, generation) => ({
    [`${image(run)}.nii.gz`]: runOf(rows),
    [`${image(run)}.json`]: '{ "RepetitionTime": 2 }',
    [`${image(run, 'T1w')}.nii.gz`]: 'never read',
    [`${stem(run)}_desc-confounds_${generation}.tsv`]: textOf([MOTION, ...still], '\t'),
  });
  const other = noise(200, 4, 2);
  const files = {
    'atlas.nii.gz': slabs,
    ...filesOf('task-rest_run-1', series, 'timeseries'),
    ...filesOf('task-rest_run-2', other, 'regressors'),
  };
  const bids = { type: 'connectome', bids: 'd', atlas: 'atlas.nii.gz', fisher_z: true };

  test('runs, sidecars and confounds are found, and repeats are averaged', async () => {
    const { rows, warnings } = await extracted(['sub-01', '02'], bids, files);
    const alone = [];
    for (const run of [1, 2])
      alone.push((await extracted(['01'], { ...bids, entities: { run, ses: 1 } }, files)).rows[0]);
    const fromTable = await extracted(
      ['p'],
      { ...cleaned, fisher_z: true },
      { 'p.txt': textOf(other), 'rp_p.txt': textOf(still) },
    );
    expect(largestGap(alone[1], fromTable.rows[0])).toBeLessThan(1e-5);
    expect(largestGap(rows[0], transposed(alone).map(mean))).toBeLessThan(1e-8);
    expect(warnings).toMatch(/RepetitionTime says 2 s, the image's header says 1 s. The TR was taken to be 2 s/);
  });

  test('two tasks are not mixed, and the TR is never taken from a header', async () => {
    expect(
      await refusal(() => extracted(['01'], bids, { ...files, ...filesOf('task-go', other, 'timeseries') })),
    ).toMatch(/Several images fit/);
    expect(
      await refusal(() => extracted(['01'], bids, { ...files, [`${image('task-rest_run-1')}.json`]: '{}' })),
    ).toMatch(/needs the TR/);
  });
});

describe.skipIf(!hasSharedData)('with real confounds', () => {
  const files = inputFilesIn(sharedData('formats/confounds'), () => {});
  test("framewise displacement is fMRIPrep's", () => {
    const confounds = readConfounds(['test-v21_desc-confounds_timeseries.tsv'], files, 30);
    const theirs = confounds.signal('framewise_displacement');
    expect(largestGap(framewiseDisplacement(confounds.motion).subarray(1), theirs.subarray(1))).toBeLessThan(1e-6);
    expect(confounds.unsteady).toEqual([0, 1, 2]);
  });

  test.each([
    ['test_desc-confounds_regressors.tsv', 30],
    ['spm_confounds.txt', 20],
  ])('%s has motion', (file, volumes) => {
    expect(readConfounds([file], files, volumes).motion.map((axis) => axis.length)).toEqual(new Array(6).fill(volumes));
  });
});
