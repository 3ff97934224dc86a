import { InputError } from '../base/errors.ts';
import type { InputFiles } from '../data/extractor.ts';
import { sharedLabels } from './atlases/atlas.ts';
import { type Grid, indicesOf, transform, voxelCount } from './grid.ts';
import { type Image, readImage } from './nifti/nifti-reader.ts';

/** 1 for each voxel that is a feature, else 0. */
export type Mask = Image<Uint16Array>;

/** The voxels above `threshold`. */
export async function readMask(file: string, threshold: number, files: InputFiles): Promise<Mask> {
  const { shape, affine, voxels: values } = await readImage(file, files);
  if (values.length !== voxelCount(shape)) {
    throw new InputError({ place: file, problem: 'The mask is a 4D image.', fix: 'Name an image of one volume.' });
  }
  const voxels = sharedLabels({ shape, affine });
  for (let voxel = 0; voxel < voxels.length; voxel++) voxels[voxel] = Number(values[voxel] > threshold);
  if (voxels.includes(1)) return { shape, affine, voxels };
  throw new InputError({
    place: file,
    problem: `No voxel of the mask is above ${threshold}.`,
    fix: 'Name another mask, or lower `threshold`.',
  });
}

/** Where the features lie among the mask's voxels. */
export function placesIn({ voxels }: Mask): Int32Array {
  const places: number[] = [];
  for (let voxel = 0; voxel < voxels.length; voxel++) if (voxels[voxel]) places.push(voxel);
  return Int32Array.from(places);
}

/** By its position in millimetres, as in `x-12_y30.5_z4`. */
export function voxelName({ shape, affine }: Grid, voxel: number): string {
  const position = transform(affine, indicesOf(voxel, shape));
  const [x, y, z] = position.map((millimetres) => Math.round(1000 * millimetres) / 1000);
  return `x${x}_y${y}_z${z}`;
}
