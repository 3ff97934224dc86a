import { describe, expect, test } from 'vitest';
import { determinant, invert, transform } from '../../src/imaging/grid.ts';
import { smooth } from '../../src/imaging/smooth.ts';
import { blur } from '../../src/preprocess/registration/blur.ts';
import { jacobianOf } from '../../src/preprocess/registration/jacobian.ts';
import { linearRegistration } from '../../src/preprocess/registration/linear.ts';
import { above, identityWarp } from '../../src/preprocess/registration/masks.ts';
import { deform, forwardWarp, inverseWarp } from '../../src/preprocess/registration/nonlinear.ts';
import { resample } from '../../src/preprocess/registration/resample.ts';
import { chain, IDENTITY, rotation, translation } from '../../src/preprocess/registration/transforms.ts';
import { mapVoxels, shrink, voxelsWhere } from '../../src/preprocess/registration/volume.ts';
import { boldAt, centredGrid, imageOf, RUN_GRID, TEMPLATE_GRID, t1At } from './simulated-runs.ts';
import { bent, distance, placeOf, positionOf } from './simulated-t1.ts';

const fixed = imageOf(TEMPLATE_GRID, (place) => t1At(place) / 100);
const brain = voxelsWhere(fixed, (voxel) => fixed.voxels[voxel] > 0.5);
const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
const TURN = chain(rotation([0.08, -0.05, 0.1]), translation([4, -6, 3]));

describe('resampling', () => {
  const source = imageOf(centredGrid([21, 18, 19], [-2, 2.5, 3]), ([x, y, z]) => 100 + x + 2 * y - 3 * z);

  test.each(['linear', 'cubic', 'smooth'])('%s keeps a ramp, through a turn and a mirrored axis', (interpolation) => {
    const target = centredGrid([5, 6, 7], [1, 1, 1]);
    const { voxels } = resample(source, target, { toSource: TURN, interpolation });
    const expected = imageOf(target, (place) => {
      const [x, y, z] = transform(TURN, place);
      return 100 + x + 2 * y - 3 * z;
    });
    expect(largest(voxels.map((value, at) => value - expected.voxels[at]))).toBeLessThan(0.02);
  });

  test('a cubic spline passes through the voxels', () => {
    const { voxels } = resample(fixed, fixed, { interpolation: 'cubic' });
    expect(largest(Array.from(brain, (voxel) => voxels[voxel] - fixed.voxels[voxel]))).toBeLessThan(1e-3);
  });

  test('outside the source is 0', () => {
    expect(largest(resample(source, source, { toSource: translation([100, 0, 0]) }).voxels)).toBe(0);
  });

  test('shrinking leaves things where they are', () => {
    const small = shrink(source, 6);
    const expected = imageOf(small, ([x, y, z]) => 100 + x + 2 * y - 3 * z);
    expect(small.shape).toEqual([7, 9, 9]);
    expect(largest(small.voxels.map((value, at) => value - expected.voxels[at]))).toBeLessThan(1e-3);
  });

  test('blurring agrees with the smoothing of atlases, which is checked against SciPy', () => {
    const spike = mapVoxels(source, (_, voxel) => Number(voxel === 10 + 21 * (9 + 18 * 9)));
    const { values } = smooth(
      { start: [0, 0, 0], shape: spike.shape, values: Float64Array.from(spike.voxels) },
      spike,
      6,
    );
    expect(largest(blur(spike, 6).voxels.map((value, at) => value - values[at]))).toBeLessThan(1e-7);
  });
});

describe('linear registration', () => {
  const stretch = [
    [1.06, 0.02, 0, 0],
    [0, 0.93, -0.03, 0],
    [0.01, 0, 0.97, 0],
  ];

  test.each([
    { model: 'rigid', metric: 'correlation', valueAt: t1At, truth: TURN, within: 0.05 },
    { model: 'affine', metric: 'correlation', valueAt: t1At, truth: chain(stretch, TURN), within: 0.2 },
    { model: 'rigid', metric: 'mutualInformation', valueAt: boldAt, truth: TURN, within: 0.2 },
    { model: 'affine', metric: 'mutualInformation', valueAt: t1At, truth: chain(stretch, TURN), within: 0.5 },
  ])('recovers a known $model transform by $metric', ({ model, metric, valueAt, truth, within }) => {
    const back = invert(truth);
    const moving = imageOf(centredGrid([50, 56, 42], [-3, 3, 3]), (place) => valueAt(transform(back, place)), {
      noise: 2,
    });
    const { toMoving } = linearRegistration(fixed, { model, metric, spacings: [12, 6, 3] })(moving);
    const places = Array.from(brain, (voxel) => placeOf(fixed, voxel));
    expect(largest(places.map((place) => distance(transform(toMoving, place), transform(truth, place))))).toBeLessThan(
      within,
    );
  });

  test('a mask keeps what lies outside it from counting', () => {
    const moving = imageOf(RUN_GRID, ([x, y, z]) => t1At([x, x > 0 ? y + 6 : y, z]));
    const mask = imageOf(TEMPLATE_GRID, ([x]) => Number(x < -10));
    const { toMoving } = linearRegistration(fixed, { model: 'rigid', metric: 'correlation', spacings: [3], mask })(
      moving,
    );
    expect(distance(transform(toMoving, [-30, 0, 0]), [-30, 0, 0])).toBeLessThan(0.1);
  });

  test('images that do not meet have no similarity', () => {
    const align = linearRegistration(fixed, { model: 'rigid', metric: 'correlation', spacings: [8] });
    expect(align(fixed, translation([500, 0, 0]))).toMatchObject({ similarity: Number.NaN, overlap: 0 });
  });
});

describe('non-linear registration', () => {
  const everywhere = above(fixed, -1);

  test('the Jacobian of an affine transform is its determinant, at the edge too', () => {
    const shear = chain(
      [
        [1.2, 0.1, 0, 0],
        [0.3, 0.9, -0.2, 0],
        [0, 0.1, 0.7, 0],
      ],
      TURN,
    );
    const grid = centredGrid([4, 5, 6], [-2, 2, 3]);
    const { positions } = identityWarp({ ...grid, affine: chain(grid.affine, shear) });
    expect(largest(jacobianOf({ ...grid, positions }).voxels.map((value) => value - determinant(shear)))).toBeLessThan(
      1e-4,
    );
  });

  test('its inverse undoes it', () => {
    const deformation = deform(
      fixed,
      everywhere,
      imageOf(TEMPLATE_GRID, (place) => t1At(bent(place)) / 100),
      IDENTITY,
    );
    const [there, back] = [forwardWarp(deformation, fixed), inverseWarp(deformation, fixed)];
    const misses = [0, 1, 2].map((axis) => {
      const returned = resample(
        mapVoxels(fixed, (_, voxel) => positionOf(back, voxel)[axis]),
        there,
      ).voxels;
      return largest(Array.from(brain, (voxel) => returned[voxel] - placeOf(fixed, voxel)[axis]));
    });
    expect(
      largest(Array.from(brain, (voxel) => distance(positionOf(there, voxel), placeOf(fixed, voxel)))),
    ).toBeGreaterThan(3);
    expect(largest(misses)).toBeLessThan(0.3);
  });

  test('it does not fold even where nothing matches', () => {
    const noise = mapVoxels(
      blur(
        imageOf(TEMPLATE_GRID, () => 0, { noise: 1 }),
        8,
      ),
      (value) => 0.5 + 5 * value,
    );
    const { voxels } = jacobianOf(forwardWarp(deform(fixed, everywhere, noise, IDENTITY), fixed));
    expect(voxels.every((jacobian) => jacobian > 0)).toBe(true);
  });
});
