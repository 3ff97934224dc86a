import { type Affine, byAxis, indicesOf, type Triple, transform } from '../../imaging/grid.ts';
import { resample } from './resample.ts';
import { type Mask, roughQuantiles, shrink, type Volume, volumeOn } from './volume.ts';

/** The points at which two images are compared. */
export interface Samples {
  /** Turns are taken about it, which keeps them apart from shifts. */
  readonly centre: Triple;
  /** For each point x, y and z from the centre, and the fixed image's value. */
  readonly points: Float32Array;
}

/** Steps of Roberts' sequence, which fills a cube evenly. Points on a regular grid would favour whole-voxel shifts. */
const SCATTER = [0.8191725134, 0.6710436067, 0.5497004779];
/** Twelve numbers need no more. */
const MOST_POINTS = 50_000;

/** Scales all but the extremes to between 0 and 1. */
export function scaledToUnit({ voxels, ...grid }: Volume): Volume {
  const [low, high] = roughQuantiles(voxels, [0.002, 0.998]);
  const [scaled, factor] = [volumeOn(grid), high > low ? 1 / (high - low) : 0];
  for (let voxel = 0; voxel < voxels.length; voxel++) scaled.voxels[voxel] = (voxels[voxel] - low) * factor;
  return scaled;
}

/** About one point for each `spacing` millimetres within the mask, clear of the image's edge. */
export function samplesOf(fixed: Volume, spacing: number, mask?: Mask): Samples {
  const small = scaledToUnit(shrink(fixed, spacing));
  const inside = mask && resample(mask, small).voxels;
  const [width, depth, height] = small.shape;
  const voxels: number[] = [];
  for (let z = 1; z < height - 1; z++) {
    for (let y = 1; y < depth - 1; y++) {
      for (let voxel = width * (y + depth * z) + 1, end = voxel + width - 2; voxel < end; voxel++) {
        if (!inside || inside[voxel] >= 0.5) voxels.push(voxel);
      }
    }
  }
  const count = Math.min(voxels.length, MOST_POINTS);
  const points = new Float32Array(4 * count);
  const total = [0, 0, 0];
  for (let point = 0; point < count; point++) {
    const voxel = voxels[Math.floor((point * voxels.length) / count)];
    const indices = indicesOf(voxel, small.shape);
    for (let axis = 0; axis < 3; axis++) {
      points[4 * point + axis] = indices[axis] + ((point * SCATTER[axis]) % 1) - 0.5;
      total[axis] += indices[axis] / count;
    }
  }
  const centre = transform(small.affine, [total[0], total[1], total[2]]);
  const toCentred: Affine = byAxis((row) => small.affine[row].with(3, small.affine[row][3] - centre[row]));
  const line = { shape: [count, 1, 1] as const, affine: small.affine, positions: points };
  const values = resample(small, line, { toSource: small.affine, interpolation: 'smooth' }).voxels;
  for (let point = 0; point < count; point++) {
    points.set(transform(toCentred, [points[4 * point], points[4 * point + 1], points[4 * point + 2]]), 4 * point);
    points[4 * point + 3] = values[point];
  }
  return { centre, points };
}
