import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { readImage } from '../../src/imaging/nifti/nifti-reader.ts';
import { encodeImage } from '../../src/imaging/nifti/nifti-writer.ts';
import { resampleNearest } from '../../src/imaging/resample.ts';
import { predict, run } from '../../src/index.ts';
import { folderWith, refusal } from '../support/studies.ts';
import { extracted, gridOf, imageOf, largestGap, noise, peerFiles, peers } from './support.ts';

const voxels = { type: 'voxels', images: 'map-{id}.nii.gz', mask: 'mask.nii.gz' };
/** The first line of voxels, from x = 2 mm to 6 mm. */
const line = imageOf((_x, _volume, voxel) => Number(voxel >= 1 && voxel <= 3));
const ramp = imageOf((x) => x);

test('features are the voxels of the mask, named by position, in any orientation of the image', async () => {
  const { affine, shape } = gridOf([8, 4, 4]);
  const mirrored = {
    shape,
    affine: affine.with(0, [-2, 0, 0, 14]),
    voxels: new Float32Array(128).map((_, at) => 7 - (at % 8)),
  };
  const files = { 'mask.nii.gz': line, 'map-a.nii.gz': ramp, 'map-b.nii.gz': encodeImage(mirrored, 'b.nii.gz') };
  const { header, rows } = await extracted(['a', 'b'], voxels, files);
  expect(header.slice(-3)).toEqual(['x2_y0_z0', 'x4_y0_z0', 'x6_y0_z0']);
  expect(rows).toEqual([
    [1, 2, 3],
    [1, 2, 3],
  ]);
});

test("smoothed voxels average to nilearn's regional mean", async () => {
  const folder = folderWith(peerFiles);
  const [atlas, map] = await Promise.all(['atlas.nii.gz', 'map-a.nii.gz'].map((file) => readImage(folder(file))));
  const labels = resampleNearest(atlas, map);
  const first = Math.min(...labels.filter(Boolean));
  const mask = encodeImage({ ...map, voxels: labels.map((label) => Number(label === first)) }, 'mask.nii.gz');
  const { rows } = await extracted(['a'], { ...voxels, fwhm: 6 }, { ...peerFiles, 'mask.nii.gz': mask });
  expect(rows[0].reduce((sum, value) => sum + value) / rows[0].length).toBeCloseTo(peers.means[6][0], 5);
});

test.each([
  ['map-{id}.nii', 0, false],
  ['map-{id}.nii', 6, true],
  ['map-{id}.nii.gz', 0, true],
])('%s with a fwhm of %d is cached: %s', async (images, fwhm, isCached) => {
  const files = { 'mask.nii.gz': line, 'map-a.nii.gz': ramp, 'map-a.nii': gunzipSync(ramp) };
  const { path, rows, again } = await extracted(['a'], { ...voxels, images, fwhm }, files);
  expect(existsSync(path('out/.psymark/cache'))).toBe(isCached);
  expect((await again()).rows).toEqual(rows);
});

test('voxels beyond an image are missing and reported', async () => {
  const files = { 'mask.nii.gz': line, 'map-a.nii.gz': ramp, 'map-b.nii.gz': imageOf((x) => x + 2, { origin: 4 }) };
  const { rows, warnings } = await extracted(['a', 'b'], voxels, files);
  expect(rows[1].slice(1)).toEqual([2, 3]);
  expect(rows[1][0]).toBeNaN();
  expect(warnings).toMatch(/In 1 of 2 scans, part of the mask lies outside/);
});

test('all bad images are named together', async () => {
  const files = {
    'mask.nii.gz': line,
    'map-a.nii.gz': imageOf((x) => (x === 2 ? Number.NaN : x)),
    'map-b.nii.gz': imageOf((x) => x, { origin: 100 }),
    'map-c.nii.gz': imageOf((x) => x, { volumes: 2 }),
  };
  expect(await refusal(() => extracted(['a', 'b', 'c'], voxels, files))).toMatch(/"a".*NaN.*"b".*overlap.*"c".*4D/s);
  expect(await refusal(() => extracted(['a'], { ...voxels, threshold: 1 }, files))).toMatch(/No voxel of the mask/);
});

test('each kind of map peaks where the groups differ, and a saved model carries its mask', async () => {
  const people = noise(40, 128);
  const images = people.map((cells, person) => [
    `map-p${person}.nii.gz`,
    imageOf((_x, _volume, voxel) => cells[voxel] + (voxel === 43 ? 4 * (person % 2) : 0)),
  ]);
  const study = { participants: 'people.csv', id: 'id', outcome: { column: 'group', positive: 'b' } };
  const path = folderWith({
    ...Object.fromEntries(images),
    'mask.nii.gz': imageOf((x) => Number(x > 1)),
    'people.csv': ['id,group', ...people.map((_, person) => `p${person},${'ab'[person % 2]}`)].join('\n'),
    'study.json': JSON.stringify({
      ...study,
      modalities: { gm: voxels },
      models: {
        m: { learner: 'logistic' },
        forest: { learner: { type: 'random-forest', trees: 30 } },
        reduced: { steps: [{ type: 'pca', components: 3 }], learner: 'logistic' },
      },
      validation: { outer: { type: 'k-fold', folds: 4 } },
    }),
    'new.json': JSON.stringify({ ...study, modalities: { gm: { ...voxels, mask: undefined } } }),
  });
  await run(path('study.json'), { out: path('out') });
  const onProgress = vi.fn();
  await run(path('study.json'), { out: path('out'), onProgress });
  expect(onProgress.mock.calls.filter(([{ label }]) => !label)).toEqual([]);
  const kinds = { m: ['pattern', 'rise', 'weight'], forest: ['importance', 'rise'], reduced: ['rise'] };
  for (const [model, own] of Object.entries(kinds)) {
    const names = readdirSync(path(`out/maps/group.all.${model}`)).sort();
    expect(names).toEqual(own.map((kind) => `${kind}.gm.nii.gz`));
    for (const name of names) {
      const { voxels } = await readImage(path(`out/maps/group.all.${model}/${name}`));
      expect(voxels.indexOf(Math.max(...voxels))).toBe(43);
    }
  }
  const map = await readImage(path('out/maps/group.all.m/weight.gm.nii.gz'));
  const file = path('out/models/group.all.m.json');
  const { weights } = JSON.parse(readFileSync(file, 'utf8')).fitted.learner.state;
  expect(map.affine).toEqual(gridOf([8, 4, 4]).affine);
  expect(
    largestGap(
      map.voxels.filter((_, voxel) => voxel % 8 > 1),
      weights,
    ),
  ).toBeLessThan(1e-6);
  expect(map.voxels.filter((_, voxel) => voxel % 8 <= 1).some(Boolean)).toBe(false);
  const { predictions } = await predict(file, [path('new.json')]);
  expect(predictions.map(({ predicted }) => predicted).join('')).toBe('ab'.repeat(20));
});

test('a cohort too large to copy gives the same beside a table, on threads and from the cache', async () => {
  const grid = gridOf([50, 50, 20]);
  const image = (voxels) => encodeImage({ ...grid, voxels }, 'image.nii.gz');
  const people = Array.from({ length: 90 }, (_, person) =>
    new Float32Array(50_000).map((_, voxel) => ((voxel * (person + 3)) % 97) + (voxel < 5000 ? 40 * (person % 2) : 0)),
  );
  const path = folderWith({
    ...Object.fromEntries(people.map((cells, person) => [`map-p${person}.nii.gz`, image(cells)])),
    'mask.nii.gz': image(new Float32Array(50_000).fill(1)),
    'people.csv': ['id,group,iq', ...people.map((_, at) => `p${at},${'ab'[at % 2]},${at % 7}`)].join('\n'),
  });
  const study = {
    participants: path('people.csv'),
    id: 'id',
    outcome: { column: 'group', positive: 'b' },
    modalities: { tests: { columns: ['iq'] }, gm: { ...voxels, images: path(voxels.images), mask: path(voxels.mask) } },
    feature_sets: { all: ['tests', 'gm'], tests: ['tests'] },
    models: { m: { learner: { type: 'logistic', C: 1 } } },
    validation: { outer: { type: 'k-fold', folds: 2, repeats: 1 } },
  };
  const alone = await run(study, { threads: 1, cache: path('cache') });
  const { predictions } = await run(study, { threads: 2, cache: path('cache') });
  expect(predictions).toEqual(alone.predictions);
  const aucOf = (set) => alone.metrics.find((row) => row.feature_set === set && row.metric === 'auc').estimate;
  expect(aucOf('all')).toBeGreaterThan(0.95);
  expect(aucOf('tests')).toBeLessThan(0.7);
  const { features } = alone.models.find(({ feature_set }) => feature_set === 'all');
  expect(features.at(-1).mean).toBeCloseTo(people.reduce((sum, cells) => sum + cells.at(-1), 0) / 90, 9);
});
