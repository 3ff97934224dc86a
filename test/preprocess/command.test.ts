import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { beforeAll, describe, expect, test } from 'vitest';
import { extract, preprocess, readImage } from '../../src/index.ts';
import { outliersFirst } from '../../src/preprocess/dataset/outliers.ts';
import { planScans } from '../../src/preprocess/dataset/plan.ts';
import { psymark, scratchFolders } from '../support/cli.ts';
import { boldAt, centredGrid, imageOf, put, TEMPLATE_GRID, writeTemplate } from './simulated-runs.ts';

const newFolder = scratchFolders();

describe('a BIDS folder of simulated runs without T1s', () => {
  const root = newFolder();
  const [raw, out] = [join(root, 'raw'), join(root, 'out')];
  const [VOLUMES, DROP] = [14, 2];
  const grid = centredGrid([32, 38, 28], [-4, 4, 4]);
  const times = Array.from({ length: 28 }, (_, slice) => (slice % 2) + (slice >> 1) / 14);
  const wave = (seconds) => Math.sin(seconds / 2);
  const rawRun = (id) => join(raw, `sub-${id}/ses-1/func/sub-${id}_ses-1_task-rest_bold.nii`);
  const result = (ending) => join(out, `sub-01/ses-1/func/sub-01_ses-1_task-rest_${ending}`);
  const IMAGE = result('space-MNIPhantom_desc-preproc_bold.nii.gz');
  const options = { template: join(root, 'template'), out, drop: DROP, threads: 1 };
  let first: Awaited<ReturnType<typeof psymark>>;

  beforeAll(async () => {
    writeTemplate(options.template);
    put(join(raw, 'task-rest_bold.json'), { RepetitionTime: 9, SliceTiming: times });
    put(join(raw, 'task-other_bold.json'), { SliceTiming: [] });
    put(join(raw, 'sub-01/sub-01_bold.json'), { RepetitionTime: 2 });
    // Only a spot on the left is active.
    const active = ([x, y, z], volume, [, , slice]) =>
      boldAt([x, y, z]) + 50 * wave(2 * volume + times[slice]) * Number(Math.hypot(x + 30, y, z) < 14);
    put(rawRun('01'), imageOf(grid, active, { volumes: VOLUMES, noise: 2 }));
    put(rawRun('02'), 'not an image');
    put(
      rawRun('03'),
      imageOf(grid, (place) => 900 * Number(Math.hypot(...place) < 55), { volumes: 4, noise: 20 }),
    );
    first = await psymark(root, ...'preprocess bold raw --template template --out out --drop 2 --threads 2'.split(' '));
  }, 60_000);

  test('bad scans do not stop the rest', () => {
    expect(first.status).toBe(0);
    expect(first.stdout).toContain('1 of 3 scans into MNIPhantom space');
    expect(first.stderr).toMatch(/sub-01.*registered straight to the template/);
    expect(first.stderr).toMatch(/sub-02.*not a NIfTI image/);
    expect(first.stderr).toMatch(/sub-03.*could not be registered/);
  });

  test('left stays left, and the inherited slice times are used', async () => {
    const { shape, affine, voxels, seconds } = await readImage(IMAGE);
    expect({ shape, affine, seconds }).toEqual({ ...TEMPLATE_GRID, seconds: 2 });
    const { StartTime } = JSON.parse(readFileSync(IMAGE.replace('nii.gz', 'json'), 'utf8'));
    const seriesAt = (x, z) =>
      Array.from({ length: VOLUMES - DROP }, (_, at) => voxels[x + shape[0] * (37 + shape[1] * (z + shape[2] * at))]);
    const changes = (series) => series.slice(3, -3).map((value) => value - series[3]);
    const truth = changes(seriesAt(0, 0).map((_, at) => 50 * wave(2 * (at + DROP) + StartTime)));
    const error = (series, wanted) => Math.max(...changes(series).map((value, at) => Math.abs(value - wanted(at))));
    for (const z of [26, 28]) {
      expect(error(seriesAt(15, z), (at) => truth[at])).toBeLessThan(10);
      expect(error(seriesAt(46, z), () => 0)).toBeLessThan(10);
    }
  });

  test('a study drops no volume twice, and says why it leaves people out', async () => {
    const atlas = put(
      join(root, 'atlas.nii'),
      imageOf(grid, ([x, y, z]) => (Math.hypot(x, y, z) < 40 ? 1 + Number(x > 0) : 0)),
    );
    const participants = put(join(root, 'people.csv'), 'id\n01\n02\n03\n');
    const connectome = (drop) => ({ type: 'connectome', bids: out, atlas, denoise: { drop, band: 'none' } });
    const study = (drop) =>
      extract({ participants, id: 'id', modalities: { fc: connectome(drop) } }, { out: newFolder(), threads: 1 });
    // Three volumes are the fewest, so 11 of the scanner's 14 may go.
    const { modalities } = await study(11);
    expect(modalities[0].excluded.slice(1)).toEqual([
      { id: '02', reason: 'preprocessing failed in fc: This is not a NIfTI image.' },
      { id: '03', reason: 'preprocessing failed in fc: The run could not be registered to the template.' },
    ]);
    await expect(study(12)).rejects.toThrow('12 volumes, of which 10 are dropped');
  });

  test('pages put failures first, and show only the brain of a scan that was registered', () => {
    const page = (name) => readFileSync(join(out, 'quality', `${name}.html`), 'utf8');
    expect(page('index').match(/>sub-\d+/g)).toEqual(['>sub-02', '>sub-03', '>sub-01']);
    expect(page('sub-03_ses-1_task-rest_bold')).not.toContain('<img');
    const [, png] = /base64,([^"]+)/.exec(page('sub-01_ses-1_task-rest_bold'));
    const { data, width } = decode(Buffer.from(png, 'base64'));
    // The middle of the central slice, and a place 2 mm beyond its brain that the run itself still holds.
    expect([data[380 + width * 100] > 0, data[380 + 57 + width * 100]]).toEqual([true, 0]);
  });

  test('what is done is not done again, and what is missing comes back the same on one thread', async () => {
    const [before, { mtimeMs }] = [readFileSync(IMAGE), statSync(IMAGE)];
    await preprocess('bold', rawRun('01'), options);
    expect(statSync(IMAGE).mtimeMs).toBe(mtimeMs);
    rmSync(IMAGE);
    await preprocess('bold', rawRun('01'), options);
    expect(readFileSync(IMAGE).equals(before)).toBe(true);
  });

  test("nothing of the user's is replaced unasked", async () => {
    await expect(preprocess('bold', rawRun('01'), { ...options, drop: 0 })).rejects.toThrow('other settings');
    const edited = put(result('desc-confounds_timeseries.tsv'), 'mine');
    await expect(preprocess('bold', rawRun('01'), options)).rejects.toThrow('not as psymark wrote it');
    expect(readFileSync(edited, 'utf8')).toBe('mine');
    put(join(raw, 'dataset_description.json'), {});
    await expect(preprocess('bold', raw, { ...options, out: raw, overwrite: true })).rejects.toThrow('did not write');
  });

  test('a scan that now fails leaves no image behind', async () => {
    await expect(preprocess('bold', rawRun('01'), { ...options, tr: 1, overwrite: true })).rejects.toThrow('TR of 1 s');
    expect(existsSync(IMAGE)).toBe(false);
    const study = {
      participants: join(root, 'people.csv'),
      id: 'id',
      modalities: { fc: { type: 'connectome', bids: out } },
    };
    await expect(extract(study, { out: newFolder() })).rejects.toThrow(/Nobody has a usable scan.*TR of 1 s/);
  });
});

describe('finding scans', () => {
  const root = newFolder();
  const at = (path) => put(join(root, path), '');

  test("a run takes its session's T1, or else its subject's", () => {
    for (const session of ['a', 'b']) at(`bids/sub-1/ses-${session}/anat/sub-1_ses-${session}_T1w.nii.gz`);
    for (const session of ['b', 'c']) at(`bids/sub-1/ses-${session}/func/sub-1_ses-${session}_run-2_bold.nii.gz`);
    at('bids/sub-1/ses-b/func/sub-1_ses-b_run-2_part-phase_bold.nii.gz');
    at('bids/derivatives/sub-1/func/sub-1_bold.nii.gz');
    expect(
      planScans('bold', [join(root, 'bids')], {}).runs.map(({ folder, stem, t1 }) => [folder, stem, t1.stem]),
    ).toEqual([
      ['sub-1/ses-b/func', 'sub-1_ses-b_run-2', 'sub-1_ses-b'],
      ['sub-1/ses-c/func', 'sub-1_ses-c_run-2', 'sub-1_ses-a'],
    ]);
  });

  test('any name will do, but two scans never share one', () => {
    const stemOf = (name, options = {}) => planScans('t1', [at(name)], options).t1s[0].stem;
    expect(stemOf('P_01-a.v2.nii.gz')).toBe('sub-P01av2');
    expect(stemOf('P_01_T1.nii')).toBe('sub-P01');
    expect(stemOf('sub-3_space-orig_desc-defaced_T1w.nii')).toBe('sub-3');
    expect(stemOf('anat.nii', { id: 'sub-07' })).toBe('sub-07');
    expect(() => planScans('t1', [at('a/anat.nii'), at('b/anat.nii')], {})).toThrow('would both be written');
    expect(() => planScans('bold', [at('x.nii'), at('y.nii')], { t1: at('anat.nii') })).toThrow('for one subject');
    expect(() => planScans('t1', [join(root, 'a')], {})).toThrow('no scan named as in BIDS');
  });
});

test('outliers come first, and only on the side that is suspect', () => {
  const scans = [0.9, 0.91, 0.89, 0.9, 0.99, 0.6].map((match) => ({ measures: { match } }));
  const [worst, ...others] = outliersFirst(scans);
  expect(worst).toEqual({ measures: { match: 0.6 }, unusual: ['match'] });
  expect(others.flatMap(({ unusual }) => unusual)).toEqual([]);
});
