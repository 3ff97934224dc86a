import { InputError, listed } from '../../base/errors.ts';
import type { Region } from '../../data/brain.ts';
import type { InputFiles } from '../../data/extractor.ts';
import { byAxis, type Grid, transform, voxelCount } from '../grid.ts';
import { requireOneVolume } from '../nifti/nifti-header.ts';
import { type Image, streamImage } from '../nifti/nifti-reader.ts';
import { readLabels } from './label-table.ts';
import { forEachLabelled } from './region-patches.ts';
import { pickedPositions, regionsOf, unnamedLabel } from './regions.ts';

/** Its voxels hold each region's position among `regions`, from 1. They are in shared memory. */
export interface Atlas extends Image<Uint16Array> {
  readonly regions: readonly Region[];
}

export interface AtlasFiles {
  readonly atlas: string;
  readonly labels?: string;
  readonly regions?: string;
}

const LARGEST_LABEL = 2 ** 16 - 1;
/** A label that was stored scaled comes back a little off. */
const WHOLE_WITHIN = 0.01;
const MIDLINE_MILLIMETRES = 3;

export const sharedLabels = ({ shape }: Grid) => new Uint16Array(new SharedArrayBuffer(2 * voxelCount(shape)));

/** The label table decides what the regions are, so one that the image lacks keeps its place. */
export async function readAtlas({ atlas, labels, regions }: AtlasFiles, files: InputFiles) {
  const image = await readLabelImage(atlas, files);
  const centres = centresOf(image);
  const present = [...centres.keys()].sort((first, second) => first - second);
  if (present.length === 0) {
    throw new InputError({ place: atlas, problem: 'The atlas has no region.', fix: 'Name an image of labels.' });
  }
  const table = labels === undefined ? present.map(unnamedLabel) : readLabels(labels, files, present);
  const known = new Set(table.map(({ label }) => label));
  // A table may stop early if `regions` does, as one of AAL's first 90 would.
  const last = regions === undefined ? Infinity : (table.at(-1)?.label ?? Infinity);
  const unlisted = present.filter((label) => !known.has(label) && (label < last || !known.has(present[0])));
  if (unlisted.length > 0) {
    throw new InputError({
      place: labels,
      problem: `It has no row for the labels ${listed(unlisted.map(String), 5)} of ${atlas}.`,
      fix: 'Name the table that belongs to this atlas, or leave `labels` out.',
    });
  }
  const all = regionsOf(table, (label) => {
    const x = centres.get(label) ?? 0;
    return Math.abs(x) < MIDLINE_MILLIMETRES ? 'midline' : x < 0 ? 'left' : 'right';
  });
  const picked = pickedPositions(regions, all.length, labels ?? atlas);
  const used = picked.map((position) => all[position]);
  const positionOf = new Uint16Array(LARGEST_LABEL + 1);
  for (const [position, { label }] of used.entries()) positionOf[label] = position + 1;
  const { voxels } = image;
  for (let voxel = 0; voxel < voxels.length; voxel++) voxels[voxel] = positionOf[voxels[voxel]];
  return { atlas: { ...image, regions: used } satisfies Atlas, width: all.length, picked };
}

/** NaN is background. */
async function readLabelImage(file: string, files: InputFiles): Promise<Image<Uint16Array>> {
  let voxels: Uint16Array = new Uint16Array();
  const { shape, affine } = await streamImage(file, files, (header) => {
    requireOneVolume(header, file);
    const { slope, intercept } = header;
    const labels = sharedLabels(header);
    voxels = labels;
    return (stored) => {
      for (let voxel = 0; voxel < stored.length; voxel++) {
        const value = slope * stored[voxel] + intercept;
        if (!value) continue;
        labels[voxel] = value + 0.5;
        if (Math.abs(labels[voxel] - value) < WHOLE_WITHIN) continue;
        throw new InputError({
          place: file,
          problem: `A voxel holds ${Number(value.toPrecision(6))}, which is no label from 0 to ${LARGEST_LABEL}.`,
          fix: 'Name an image of whole-numbered labels. If you resampled the atlas, give the original instead.',
        });
      }
    };
  });
  return { shape, affine, voxels };
}

/** How far right of the midline each label lies, in millimetres. */
function centresOf({ voxels, shape, affine }: Image<Uint16Array>): Map<number, number> {
  const [counts, ...sums] = [0, 1, 2, 3].map(() => new Float64Array(LARGEST_LABEL));
  forEachLabelled(voxels, shape, (region, x, y, z) => {
    counts[region]++;
    sums[0][region] += x;
    sums[1][region] += y;
    sums[2][region] += z;
  });
  const centreOf = (region: number) =>
    transform(
      affine,
      byAxis((axis) => sums[axis][region] / counts[region]),
    )[0];
  return new Map(
    [...counts.keys()].filter((region) => counts[region] > 0).map((region) => [region + 1, centreOf(region)]),
  );
}
