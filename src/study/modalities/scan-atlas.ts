import { InputError } from '../../base/errors.ts';
import type { Region } from '../../data/brain.ts';
import type { Atlas } from '../../imaging/atlases/atlas.ts';
import { readAtlas } from '../../imaging/atlases/atlas.ts';
import { restoreAtlas, type SavedAtlas, saveAtlas } from '../../imaging/atlases/saved-atlas.ts';
import type { Source } from './modality.ts';
import type { ScanOptions } from './scan-options.ts';

export function atlasOf({ name, files }: Source, { atlas, labels, regions }: ScanOptions) {
  if (atlas) return readAtlas({ atlas, labels: labels ?? undefined, regions: regions ?? undefined }, files);
  throw new InputError({
    place: `modalities.${name}`,
    problem: 'Images need an atlas.',
    fix: 'Name a label image with `atlas`.',
  });
}

/** The atlas that was learned, whatever this cohort names. */
export async function frozenAtlas(
  saved: SavedAtlas,
  regions: readonly Region[],
  source: Source,
  options: ScanOptions,
): Promise<{ atlas: Atlas; problems: string[] }> {
  const isOther = options.atlas && saveAtlas((await atlasOf(source, options)).atlas).runs !== saved.runs;
  const problems = isOther ? ["The atlas or regions that it names are not the model's. The model's were used."] : [];
  return { atlas: restoreAtlas(saved, regions), problems };
}
