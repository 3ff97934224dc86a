import * as z from 'zod';
import { InputError } from '../../base/errors.ts';
import type { Region } from '../../data/brain.ts';
import { regionSchema, saveAtlas, savedAtlasSchema } from '../../imaging/atlases/saved-atlas.ts';
import { USUAL_SIGNALS } from '../../imaging/connectome/clean-run.ts';
import type { RunFiles } from '../../imaging/connectome/connectome-extractor.ts';
import { regionsOfSeries, type SeriesColumns, typicalSeries } from '../../imaging/connectome/series-shape.ts';
import { aboutPerson } from '../../imaging/person.ts';
import { cleaning, denoising, type Options, options } from './connectome-options.ts';
import { extractConnectomes, findRuns } from './connectome-runs.ts';
import type { Modality, Source } from './modality.ts';
import { atlasOf, frozenAtlas } from './scan-atlas.ts';
import { changedSettings } from './scan-extraction.ts';
import { fwhm } from './scan-options.ts';

const state = z
  .strictObject({
    regions: z.array(regionSchema).readonly(),
    /** Where the regions stand among the columns of a series, or among the atlas's labels. */
    columns: z.strictObject({
      width: z.int(),
      names: z.array(z.string()).readonly().optional(),
      picked: z.array(z.int().min(0)).readonly(),
    }),
    atlas: savedAtlasSchema.optional(),
    fwhm,
    denoise: denoising,
    fisher_z: z.boolean(),
  })
  .refine(
    ({ regions, columns: { width, names, picked } }) =>
      picked.length === regions.length &&
      picked.every((column) => column < width) &&
      (names?.length ?? width) === width,
    'The regions do not fit the columns.',
  );
type State = z.output<typeof state>;

const DEFAULT_LAYOUT = 'time-in-rows';

export const connectome = {
  type: 'connectome',
  summary: 'The correlation of each pair of regions, from fMRI runs or from regional series.',
  options,
  state,
  async learn(source, own) {
    const { fwhm = 0, denoise = cleaning.parse({}), fisher_z, nan, layout = DEFAULT_LAYOUT } = own;
    const runs = await findRuns(source, own);
    const { regions, atlas, ...columns } = own.series
      ? { ...(await learnColumns(source, own, runs.items, denoise)), atlas: undefined }
      : await atlasOf(source, own).then((read) => ({ ...read, regions: read.atlas.regions }));
    requirePairs(regions, source);
    const learned = { regions, columns, atlas: atlas && saveAtlas(atlas), fwhm, denoise, fisher_z };
    const input = atlas ? { atlas, fwhm, nan } : { ...columns, layout };
    const extraction = await extractConnectomes(source, runs, { ...own, ...learned, input }, []);
    return { state: learned, extraction: { ...extraction, anatomy: { features: 'edges', regions, slices: [] } } };
  },
  async apply(learned, source, own) {
    const { fwhm = learned.fwhm, denoise = learned.denoise, nan, layout = DEFAULT_LAYOUT } = own;
    const runs = await findRuns(source, own);
    const { atlas, problems = [] } = own.series ? {} : await atlasFor(learned, source, own);
    const input = atlas ? { atlas, fwhm, nan } : { ...(await columnsFor(learned, source, own, runs.items)), layout };
    const changes = changedSettings(learned, atlas ? { fwhm, denoise } : { denoise });
    return extractConnectomes(source, runs, { ...own, ...learned, denoise, input }, [...problems, ...changes]);
  },
} satisfies Modality<Options, State>;

async function learnColumns(
  { files, personal }: Source,
  own: Options,
  runs: readonly RunFiles[],
  denoise: State['denoise'],
) {
  const example = await personal(() => typicalSeries(runs, own.layout ?? DEFAULT_LAYOUT, files));
  const naming = {
    labels: own.labels ?? undefined,
    regions: own.regions ?? undefined,
    signals: [...USUAL_SIGNALS, ...((denoise !== 'none' && denoise.signals) || [])],
    isLayoutStated: own.layout !== undefined,
  };
  return aboutPerson(example.id, () => regionsOfSeries(example, naming, files));
}

function requirePairs(regions: readonly Region[], { name }: Source): void {
  if (regions.length >= 2) return;
  const fix = 'Check `regions`, and that the columns of a series are parted by commas, tabs or spaces.';
  throw new InputError({ place: `modalities.${name}`, problem: 'A connectome needs at least two regions.', fix });
}

/** Another cohort's series have the columns that the model's had, or only the regions that it used. */
async function columnsFor(
  { columns, regions }: State,
  { files, personal }: Source,
  own: Options,
  runs: readonly RunFiles[],
): Promise<SeriesColumns> {
  const { series } = await personal(() => typicalSeries(runs, own.layout ?? DEFAULT_LAYOUT, files));
  if (series.columns !== regions.length) return columns;
  const { names, picked } = columns;
  return { width: regions.length, names: names && picked.map((column) => names[column]), picked: [...regions.keys()] };
}

/** A model that was trained on series has no atlas of its own. */
async function atlasFor({ atlas: saved, regions }: State, source: Source, own: Options) {
  if (saved) return frozenAtlas(saved, regions, source, own);
  const { atlas } = await atlasOf(source, own);
  if (atlas.regions.length === regions.length) return { atlas, problems: [] };
  throw new InputError({
    place: own.atlas ?? undefined,
    problem: `The atlas has ${atlas.regions.length} regions, and the model was trained on ${regions.length}.`,
    fix: 'Name the atlas and the `regions` from which the training series were made.',
  });
}
