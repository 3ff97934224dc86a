import type { Extractor } from '../../data/extractor.ts';
import { GREY_MATTER } from '../../imaging/bids.ts';
import type { MapFile } from '../../imaging/person.ts';
import type { Line } from '../../math/blocks.ts';
import { findScans } from './find-scans.ts';
import type { Source } from './modality.ts';
import type { ScanOptions } from './scan-options.ts';

/** Fewer maps are read before threads would have started. */
const FEWEST_FOR_THREADS = 8;

/** Runs an extractor on each person's 3D map. `people` has their values, or why they have none. */
export async function measureMaps<Shared, Result extends { readonly values: Line }>(
  source: Source,
  { images, bids, entities }: Pick<ScanOptions, 'images' | 'bids' | 'entities'>,
  extractor: Extractor<Shared, MapFile, Result>,
  shared: Shared,
) {
  const { name, roster } = source;
  const query = { ...GREY_MATTER, entities: { ...GREY_MATTER.entities, ...entities } };
  const found = await findScans(source, { images, bids }, query);
  const items = roster.ids.flatMap((id, person) => found[person].files.map((image) => ({ id, image })));
  const batch = { label: `Extracting ${name}`, shared, items, isSmall: items.length < FEWEST_FOR_THREADS };
  const maps = await source.personal(() => source.runBatch(extractor, batch));
  const byId = new Map(items.map(({ id }, item) => [id, maps[item].values]));
  const people = roster.ids.map((id, person) => byId.get(id) ?? found[person].failure ?? `no image in ${name}`);
  return { maps, people, tally: `${items.length} of ${people.length} people had an image.` };
}
