import { sharedArray } from '../base/arrays.ts';
import { InputError } from '../base/errors.ts';
import type { Extractor } from '../data/extractor.ts';
import { hasFiniteSum } from '../math/row-loops.ts';
import { type Grid, voxelCount } from './grid.ts';
import { type Mask, placesIn } from './mask.ts';
import { requireOneVolume } from './nifti/nifti-header.ts';
import { streamImage, type VolumeVisitor } from './nifti/nifti-reader.ts';
import { aboutPerson, type MapFile } from './person.ts';
import { resampleNearest } from './resample.ts';
import { smooth } from './smooth.ts';

interface Masking {
  readonly mask: Mask;
  readonly fwhm: number;
  readonly nan: 'refuse' | 'zero';
}

export interface MaskedVoxels {
  /** NaN where the mask reaches beyond the image. */
  readonly values: Float32Array;
  readonly outside: number;
}

export const voxelsExtractor: Extractor<Masking, MapFile, MaskedVoxels> = {
  type: 'voxels',
  // Checking a cached result means reading the image, which is all that a plain one needs.
  isCached: ({ shared, items }) => shared.fwhm > 0 || items.some(({ image }) => image.endsWith('.gz')),
  prepare(masking) {
    // A cohort mostly has one grid.
    let last: { readonly grid: string; readonly sources: Int32Array; readonly whole: Float64Array } | undefined;
    const workspaceFor = ({ shape, affine }: Grid) => {
      const grid = JSON.stringify([shape, affine]);
      if (last?.grid === grid) return last;
      const sources = nearestVoxels(masking.mask, { shape, affine });
      last = { grid, sources, whole: new Float64Array(voxelCount(shape)) };
      return last;
    };
    return ({ id, image }, files) =>
      aboutPerson(id, async () => {
        let masked: MaskedVoxels | undefined;
        await streamImage(image, files, (header): VolumeVisitor => {
          requireOneVolume(header, image);
          return (stored) => {
            const { sources, whole } = workspaceFor(header);
            whole.set(stored);
            scale(whole, header.slope, header.intercept);
            masked = maskedVoxels(whole, header, sources, masking, image);
          };
        });
        return masked as MaskedVoxels;
      });
  },
};

function scale(values: Float64Array, slope: number, intercept: number): void {
  for (let voxel = 0; voxel < values.length; voxel++) values[voxel] = slope * values[voxel] + intercept;
}

/** For each of the mask's voxels, the nearest of the grid's, or −1 beyond it. */
function nearestVoxels(mask: Mask, grid: Grid): Int32Array {
  const numbered = new Int32Array(voxelCount(grid.shape)).map((_, voxel) => voxel + 1);
  const nearest = resampleNearest({ ...grid, voxels: numbered }, mask);
  return placesIn(mask).map((place) => nearest[place] - 1);
}

function zeroGaps(whole: Float64Array, sources: Int32Array, nan: Masking['nan'], file: string): void {
  let gaps = 0;
  for (let at = 0; at < sources.length; at++) if (sources[at] >= 0 && !Number.isFinite(whole[sources[at]])) gaps++;
  if (gaps > 0 && nan === 'refuse') {
    throw new InputError({
      place: file,
      problem: `Within the mask, it has ${gaps} NaN or infinite voxels.`,
      fix: 'Process the image again, or say `nan: zero` if they only mark what lies outside the brain.',
    });
  }
  for (let voxel = 0; voxel < whole.length; voxel++) if (!Number.isFinite(whole[voxel])) whole[voxel] = 0;
}

function maskedVoxels(
  whole: Float64Array,
  grid: Grid,
  sources: Int32Array,
  { fwhm, nan }: Masking,
  file: string,
): MaskedVoxels {
  if (!hasFiniteSum(whole)) zeroGaps(whole, sources, nan, file);
  const smoothed = smooth({ start: [0, 0, 0], shape: grid.shape, values: whole }, grid, fwhm).values;
  // Shared, so that the main thread need not copy them.
  const values = sharedArray(Float32Array, sources.length);
  let outside = 0;
  for (let at = 0; at < values.length; at++) {
    if (sources[at] < 0) outside++;
    values[at] = sources[at] < 0 ? Number.NaN : smoothed[sources[at]];
  }
  if (values.some(Boolean)) return { values, outside };
  throw new InputError({
    place: file,
    problem: `The image does not overlap the mask: it ${outside === values.length ? 'lies wholly outside it' : 'is empty wherever they meet'}.`,
    fix: "Give an image that is normalised to the mask's space.",
  });
}
