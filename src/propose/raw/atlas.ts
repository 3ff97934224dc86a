import { posix } from 'node:path';
import type { InputFiles } from '../../data/extractor.ts';
import { readAtlas } from '../../imaging/atlases/atlas.ts';
import { firstReadable } from './found.ts';

export const isImage = (file: string) => /\.(?:nii|hdr)(?:\.gz)?$/i.test(file);

const stemOf = (file: string) => posix.basename(file).split('.')[0];

/** Whether a file is named as a table of an atlas's regions is. */
export function soundsLikeLabels(file: string, images: readonly string[]): boolean {
  const stem = stemOf(file);
  const isTelling = /(?<![a-z])lut(?![a-z])|dseg|(?:roi|region|atlas).?(?:names|labels)|^labels\.txt/i;
  return !isImage(file) && (isTelling.test(posix.basename(file)) || images.some((image) => stemOf(image) === stem));
}

/** Among images that are nobody's own, and tables that may name their regions. */
export async function findAtlas(images: readonly string[], tables: readonly string[], files: InputFiles) {
  const mask = images.find((image) => /mask/i.test(stemOf(image)));
  const atlases = images.filter((image) => image !== mask);
  const atlas = await firstReadable(atlases, (image) => readAtlas({ atlas: image }, files));
  const labels = atlas ? await firstReadable(tables, (table) => readAtlas({ atlas, labels: table }, files)) : tables[0];
  return { atlas, labels, mask };
}

export type AtlasFound = Awaited<ReturnType<typeof findAtlas>>;
