import * as z from 'zod';
import type { Atlas } from '../../imaging/atlases/atlas.ts';
import { slicesOf } from '../../imaging/atlases/atlas-slices.ts';
import { regionSchema, saveAtlas, savedAtlasSchema } from '../../imaging/atlases/saved-atlas.ts';
import { averaging, coverageOf, smoothing } from '../../imaging/coverage.ts';
import { regionalMeansExtractor } from '../../imaging/regional-means-extractor.ts';
import type { Extraction, Modality, Source } from './modality.ts';
import { atlasOf, frozenAtlas } from './scan-atlas.ts';
import { changedSettings, extractionOf } from './scan-extraction.ts';
import { fwhm, scanOptions } from './scan-options.ts';
import { measureMaps } from './tissue-maps.ts';

const options = z.strictObject(scanOptions);
type Options = z.output<typeof options>;

const state = z.strictObject({ regions: z.array(regionSchema).readonly(), atlas: savedAtlasSchema, fwhm });

export const regionalVolumes = {
  type: 'regional-volumes',
  summary: 'The mean of a normalised grey-matter map in each region of an atlas.',
  options,
  state,
  async learn(source, own) {
    const { atlas } = await atlasOf(source, own);
    const { regions } = atlas;
    const { fwhm = 0 } = own;
    const extraction = await extract(source, { ...own, fwhm }, atlas, []);
    return {
      state: { regions, atlas: saveAtlas(atlas), fwhm },
      extraction: { ...extraction, anatomy: { features: 'regions', regions, slices: slicesOf(atlas) } },
    };
  },
  async apply(learned, source, own) {
    const { atlas, problems } = await frozenAtlas(learned.atlas, learned.regions, source, own);
    const { fwhm = learned.fwhm } = own;
    return extract(source, { ...own, fwhm }, atlas, [...problems, ...changedSettings(learned, { fwhm })]);
  },
} satisfies Modality<Options, z.output<typeof state>>;

async function extract(
  source: Source,
  { fwhm, nan, ...places }: Options & { fwhm: number },
  atlas: Atlas,
  problems: readonly string[],
): Promise<Extraction> {
  const { maps, people, tally } = await measureMaps(source, places, regionalMeansExtractor, { atlas, fwhm, nan });
  const coverage = coverageOf(maps, atlas.regions);
  const names = atlas.regions.map((region) => region.name);
  const findings = [...problems, ...coverage.problems];
  return {
    ...extractionOf(source, names, people, findings),
    quality: {
      methods: [smoothing(fwhm), averaging(names.length)],
      findings: [tally, ...findings],
      tables: [coverage.table],
    },
  };
}
