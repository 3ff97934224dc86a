import * as z from 'zod';
import { withCommas } from '../../base/digits.ts';
import { InputError } from '../../base/errors.ts';
import { restoreLabels, saveAtlas, savedAtlasSchema } from '../../imaging/atlases/saved-atlas.ts';
import { smoothing } from '../../imaging/coverage.ts';
import { type Mask, placesIn, readMask, voxelName } from '../../imaging/mask.ts';
import { voxelsExtractor } from '../../imaging/voxels-extractor.ts';
import type { Extraction, Modality, Source } from './modality.ts';
import { changedSettings, extractionOf } from './scan-extraction.ts';
import { fwhm, path, scanOptions } from './scan-options.ts';
import { measureMaps } from './tissue-maps.ts';

const options = z.strictObject({
  images: scanOptions.images.describe("Each person's NIfTI image, in the mask's space. `{id}` stands for the id."),
  bids: scanOptions.bids,
  entities: scanOptions.entities,
  mask: path
    .nullish()
    .describe('A NIfTI image whose voxels above `threshold` are the features. A saved model has its own.'),
  threshold: z.number().default(0).describe('For a mask that is a map of probabilities.'),
  fwhm: scanOptions.fwhm,
  nan: scanOptions.nan.describe('What to do about NaN or infinite voxels within the mask.'),
});
type Options = z.output<typeof options>;

const state = z.strictObject({ mask: savedAtlasSchema, fwhm });

export const voxels = {
  type: 'voxels',
  summary: 'Every voxel of a normalised image that lies within a mask.',
  options,
  state,
  async learn(source, own) {
    if (!own.mask) {
      throw new InputError({
        place: `modalities.${source.name}`,
        problem: 'Voxels need a mask.',
        fix: "Name one with `mask`, such as the template's brain mask.",
      });
    }
    const mask = await readMask(own.mask, own.threshold, source.files);
    const { fwhm = 0 } = own;
    return { state: { mask: saveAtlas(mask), fwhm }, extraction: await extract(source, { ...own, fwhm }, mask, []) };
  },
  async apply(learned, source, own) {
    const { fwhm = learned.fwhm } = own;
    const isOther =
      own.mask && saveAtlas(await readMask(own.mask, own.threshold, source.files)).runs !== learned.mask.runs;
    const problems = isOther ? ["The mask that it names is not the model's. The model's was used."] : [];
    return extract(source, { ...own, fwhm }, restoreLabels(learned.mask, 1), [
      ...problems,
      ...changedSettings(learned, { fwhm }),
    ]);
  },
  imageOf(learned, values) {
    const mask = restoreLabels(learned.mask, 1);
    const voxels = new Float32Array(mask.voxels.length);
    placesIn(mask).forEach((place, feature) => {
      voxels[place] = values[feature];
    });
    return { ...mask, voxels };
  },
} satisfies Modality<Options, z.output<typeof state>>;

async function extract(
  source: Source,
  { fwhm, nan, ...places }: Options & { fwhm: number },
  mask: Mask,
  problems: readonly string[],
): Promise<Extraction> {
  const { maps, people, tally } = await measureMaps(source, places, voxelsExtractor, { mask, fwhm, nan });
  const names = Array.from(placesIn(mask), (place) => voxelName(mask, place));
  const cut = maps.filter(({ outside }) => outside > 0).length;
  const findings = [
    ...problems,
    ...(cut > 0
      ? [`In ${cut} of ${maps.length} scans, part of the mask lies outside the image. Those voxels are missing.`]
      : []),
  ];
  const masking = `Each of the ${withCommas(names.length)} voxels of a mask was a feature, and took the value of the nearest voxel of each image.`;
  return {
    ...extractionOf(source, names, people, findings),
    quality: { methods: [smoothing(fwhm), masking], findings: [tally, ...findings], tables: [] },
  };
}
