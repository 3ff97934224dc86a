import type { InputFiles } from '../../data/extractor.ts';
import { type Affine, byAxis, compose, type Grid, type Triple, voxelCount, voxelSizes } from '../../imaging/grid.ts';
import type { Header } from '../../imaging/nifti/nifti-header.ts';
import { requireOneVolume } from '../../imaging/nifti/nifti-header.ts';
import type { Voxels } from '../../imaging/nifti/nifti-layout.ts';
import { type Image, streamImage } from '../../imaging/nifti/nifti-reader.ts';

/** One volume of finite numbers. */
export type Volume = Image<Float32Array>;

/** Positive inside. */
export type Mask = Image<Uint8Array | Float32Array>;

/** For each voxel of its grid, a point in another image's space. */
export interface Warp extends Grid {
  /** Four numbers a voxel: x, y and z in millimetres, and a spare. */
  readonly positions: Float32Array;
}

export const volumeOn = (
  { shape, affine }: Grid,
  voxels: Float32Array = new Float32Array(voxelCount(shape)),
): Volume => ({
  shape,
  affine,
  voxels,
});

/** What is not a number becomes 0, as masking tools mean it. */
export function scaleInto(voxels: Float32Array, stored: Voxels, { slope, intercept }: Header): void {
  for (let voxel = 0; voxel < stored.length; voxel++) {
    const value = slope * stored[voxel] + intercept;
    voxels[voxel] = Number.isFinite(value) ? value : 0;
  }
}

export async function readVolume(file: string, files: InputFiles): Promise<Volume> {
  let voxels = new Float32Array();
  const grid = await streamImage(file, files, (header) => {
    requireOneVolume(header, file);
    return (stored) => {
      voxels = new Float32Array(stored.length);
      scaleInto(voxels, stored, header);
    };
  });
  return volumeOn(grid, voxels);
}

/** A grid whose voxels are `steps` of this one's apart, the first of them at the indices `start`. */
export function subgrid(grid: Grid, start: Triple, shape: Triple, steps: Triple = [1, 1, 1]): Grid {
  const toIndices: Affine = byAxis((row) => [...byAxis((axis) => (axis === row ? steps[row] : 0)), start[row]]);
  return { shape, affine: compose(toIndices, grid.affine) };
}

/** Averages whole blocks of voxels, to come as near to `spacing` millimetres as blocks can. */
export function shrink(volume: Mask, spacing: number): Volume {
  const sizes = voxelSizes(volume.affine);
  const [width, depth] = volume.shape;
  const steps = byAxis((axis) => Math.min(volume.shape[axis], Math.max(1, Math.round(spacing / sizes[axis] - 0.1))));
  const shape = byAxis((axis) => Math.floor(volume.shape[axis] / steps[axis]));
  const firstCentre = byAxis((axis) => (steps[axis] - 1) / 2);
  const small = volumeOn(subgrid(volume, firstCentre, shape, steps));
  const [source, target, share, block] = [volume.voxels, small.voxels, 1 / voxelCount(steps), steps[0]];
  for (let z = 0; z < shape[2] * steps[2]; z++) {
    for (let y = 0; y < shape[1] * steps[1]; y++) {
      const row = shape[0] * (Math.floor(y / steps[1]) + shape[1] * Math.floor(z / steps[2]));
      for (let cell = row, voxel = width * (y + depth * z); cell < row + shape[0]; cell++) {
        let total = 0;
        for (let step = 0; step < block; step++) total += source[voxel++];
        target[cell] += share * total;
      }
    }
  }
  return small;
}

const MOST_SORTED = 20_000;

/** Rough quantiles, from an even sample. */
export function roughQuantiles(values: Float32Array, shares: readonly number[]): number[] {
  const sample = new Float32Array(Math.min(values.length, MOST_SORTED));
  for (let at = 0; at < sample.length; at++) sample[at] = values[Math.floor((at * values.length) / sample.length)];
  sample.sort();
  return shares.map((share) => sample[Math.round(share * (sample.length - 1))]);
}

export function mapVoxels(volume: Mask, change: (value: number, voxel: number) => number): Volume {
  const changed = volumeOn(volume);
  for (let voxel = 0; voxel < changed.voxels.length; voxel++)
    changed.voxels[voxel] = change(volume.voxels[voxel], voxel);
  return changed;
}

/** In place, since a head at 0.7 mm takes 160 MB. */
export function multiplyBy(target: Volume, { voxels }: Mask): Volume {
  for (let voxel = 0; voxel < voxels.length; voxel++) target.voxels[voxel] *= voxels[voxel];
  return target;
}

export function voxelsWhere({ shape }: Grid, isWanted: (voxel: number) => boolean): Int32Array {
  const found = new Int32Array(voxelCount(shape));
  let count = 0;
  for (let voxel = 0; voxel < found.length; voxel++) if (isWanted(voxel)) found[count++] = voxel;
  return found.subarray(0, count);
}
