// What the imaging modalities share.
import { existsSync } from 'node:fs';
import * as z from 'zod';
import { groupBy } from '../../base/arrays.ts';
import { allOrProblems, InputError, listed } from '../../base/errors.ts';
import type { Region } from '../../data/brain.ts';
import { MAIN_COHORT } from '../../evaluate/analysis.ts';
import type { Atlas } from '../../imaging/atlases/atlas.ts';
import { readAtlas } from '../../imaging/atlases/atlas.ts';
import { REGION_RANGES } from '../../imaging/atlases/regions.ts';
import { restoreAtlas, type SavedAtlas, saveAtlas } from '../../imaging/atlases/saved-atlas.ts';
import { type BidsQuery, exclusionOf, findInBids } from '../../imaging/bids.ts';
import { named, oneOrMany, text } from '../definition/schema-parts.ts';
import { lookalikes } from '../joins/id-forms.ts';
import { respellings } from '../joins/match-ids.ts';
import { idsInPaths } from './ids-in-paths.ts';
import type { Extraction, Source } from './modality.ts';

export const path = z.string().min(1);
export const pathOfPerson = path.includes('{id}', "Put {id} where each participant's id stands in the path.");
export const fwhm = z.number().min(0).max(50);

export const scanOptions = {
  images: pathOfPerson.nullish().describe("Each person's NIfTI image, in the atlas's space. `{id}` stands for the id."),
  bids: path.nullish().describe('A BIDS derivatives folder in which to find the images, in place of `images`.'),
  entities: named(text).default({}).describe('Chooses among the files in `bids`, as in `{ task: rest, ses: 1 }`.'),
  atlas: path
    .nullish()
    .describe(
      'A NIfTI image of whole-numbered labels, where 0 and NaN are background. Needed with images; a saved model has its own.',
    ),
  labels: path
    .nullish()
    .describe(
      "A table of the regions' numbers and names, or `aal` for AAL's 116. By default they are named `region_<label>`.",
    ),
  regions: oneOrMany(text)
    .transform((ranges) => ranges.join(','))
    .refine((ranges) => REGION_RANGES.test(ranges), 'Give ranges such as 1-90, or 1-70, 79-90.')
    .nullish()
    .describe('The regions to use, counted from 1 in order of label, as in `1-90` or `1-70, 79-90`. By default, all.'),
  fwhm: fwhm.optional().describe("Gaussian smoothing, in millimetres. By default none, or the model's."),
  nan: z.enum(['refuse', 'zero']).default('refuse').describe('What to do about NaN or infinite voxels within regions.'),
};

export type ScanOptions = z.output<z.ZodObject<typeof scanOptions>>;

export const withId = (pattern: string, id: string) => pattern.split('{id}').join(id);

export interface Scans {
  /** The id, as the files' names have it. */
  readonly spelling: string;
  /** None, one, or repeats. */
  readonly files: readonly string[];
  /** Why preprocessing gave up on a scan of theirs, as a reason for leaving them out. */
  readonly failure?: string;
}

/** Each person's scans. `places` are the options that say where, of which one is set. */
export async function findScans(
  { name, roster, files, personal }: Source,
  places: Readonly<Record<string, string | null | undefined>>,
  query: Omit<BidsQuery, 'folder'>,
): Promise<Scans[]> {
  const given = Object.entries(places).flatMap(([key, place]) => (place ? { key, place } : []));
  const where = `modalities.${name}`;
  if (given.length !== 1) {
    const problem = `It needs exactly one of ${Object.keys(places)
      .map((key) => `\`${key}\``)
      .join(', ')}.`;
    throw new InputError({ place: where, problem, fix: 'Give one, and set to null any other that is inherited.' });
  }
  if (!roster.idColumn) {
    throw new InputError({
      place: where,
      problem: 'Files are found by id, but the study names none.',
      fix: 'Name its column with `id`.',
    });
  }
  const [{ key, place }] = given;
  const scansOf = (id: string): Scans => {
    const named = key === 'bids' ? findInBids({ ...query, folder: place }, id, files) : [withId(place, id)];
    const present = named.filter((file) => existsSync(files.pathOf(file)));
    const [reason] = named.flatMap((file) => (present.includes(file) ? [] : (exclusionOf(file, files) ?? [])));
    return { spelling: id, files: present, failure: reason && `preprocessing failed in ${name}: ${reason}` };
  };
  const found = await personal(async () => {
    const asWritten = await allOrProblems(roster.ids, scansOf);
    const pattern = key === 'bids' ? `${place}/{id}` : place;
    return withRespelled(asWritten, { source: place, ids: idsInPaths(pattern, files) }, scansOf, roster);
  });
  refuseSharedScans(found, roster.ids);
  if (found.some((own) => own.files.length > 0)) return found;
  const failure = found.find((own) => own.failure)?.failure;
  if (failure) {
    const fix = "See the folder's quality/index.html.";
    throw new InputError({ place: where, problem: `Nobody has a usable scan. For one, ${failure}`, fix });
  }
  const [first] = roster.ids;
  const entities = Object.entries({ space: 'MNI*', ...query.entities }).map((entity) => entity.join('-'));
  const sought =
    key === 'bids'
      ? `a ${query.suffix} image with ${entities.join(', ')} in ${files.pathOf(place)}`
      : files.pathOf(withId(place, first));
  throw new InputError({
    place: where,
    problem: `Nobody has a file. For "${first}", psymark looked for ${sought}.`,
    fix: `Check \`${key}\`, and that the ids are spelled as in the files' names.`,
  });
}

/** Those who have no scan under their id may have one under another form of it. */
function withRespelled(
  found: readonly Scans[],
  folder: { readonly source: string; readonly ids: readonly string[] },
  scansOf: (id: string) => Scans,
  { everyone, matching }: Source['roster'],
): Scans[] {
  const claimed = new Set(found.flatMap(({ files }) => files));
  const lacking = found.flatMap(({ spelling, files }) => (files.length > 0 ? [] : spelling));
  const unknown = folder.ids.filter((id) => !everyone.rows.has(id));
  const spare = [...lookalikes(unknown, lacking).keys()]
    .map(scansOf)
    .filter(({ files }) => files.length > 0 && !claimed.has(files[0]));
  const rows = new Map(spare.map((scans) => [scans.spelling, scans]));
  const spellings = respellings({ source: folder.source, rows }, everyone, matching);
  return found.map((own) => rows.get(spellings.get(own.spelling) ?? '') ?? own);
}

/** Ids that differ only in punctuation have one BIDS label. */
function refuseSharedScans(found: readonly Scans[], ids: readonly string[]): void {
  for (const [file, people] of groupBy(ids.keys(), (person) => found[person].files.at(0))) {
    const owners = [...new Set(people.map((person) => ids[person]))];
    if (file === undefined || owners.length === 1) continue;
    const fix = "Spell each id as in its folder's name.";
    throw new InputError({ place: file, problem: `This scan fits the ids ${listed(owners)}.`, fix });
  }
}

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

/** A cohort may say how far its own files are processed already, but a reader must know. */
export function changedSettings(learned: object, used: object): string[] {
  const before = new Map(Object.entries(learned));
  return Object.entries(used)
    .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before.get(key)))
    .map(
      ([key]) => `Its \`${key}\` is not that with which the model was trained, so its features may not be comparable.`,
    );
}

/** From each person's values, or the reason why they have none. */
export function extractionOf(
  { name, roster }: Source,
  names: readonly string[],
  people: readonly (ArrayLike<number> | string)[],
  problems: readonly string[],
): Extraction {
  const cohort = roster.cohort === MAIN_COHORT ? '' : `, cohort "${roster.cohort}"`;
  const rows = people.map((own) => (typeof own === 'string' ? undefined : own));
  return {
    features: names.map((feature, at) => new ColumnOfRows(feature, rows, at)),
    rows,
    positions: people.map((own, person) => (typeof own === 'string' ? own : person)),
    strangers: [],
    warnings: problems.map((problem) => `Modality "${name}"${cohort}: ${problem}`),
  };
}

/** A feature whose values are gathered only if they are asked for, since voxels take gigabytes. */
class ColumnOfRows {
  readonly name: string;
  readonly kind = 'numeric';
  private readonly rows: NonNullable<Extraction['rows']>;
  private readonly place: number;

  constructor(name: string, rows: NonNullable<Extraction['rows']>, place: number) {
    this.name = name;
    this.rows = rows;
    this.place = place;
  }

  get values(): Float64Array {
    const values = new Float64Array(this.rows.length);
    for (let row = 0; row < values.length; row++) values[row] = this.rows[row]?.[this.place] ?? 0;
    return values;
  }
}
