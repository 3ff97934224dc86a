import { existsSync } from 'node:fs';
import { groupBy } from '../../base/arrays.ts';
import { allOrProblems, InputError, listed } from '../../base/errors.ts';
import { exclusionOf, findInBids, type Sought } from '../../imaging/bids.ts';
import { lookalikes } from '../joins/id-forms.ts';
import { respellings } from '../joins/match-ids.ts';
import { idsInPaths } from './ids-in-paths.ts';
import type { Source } from './modality.ts';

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
  query: Sought,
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
  const inNames = idsInPaths(key === 'bids' ? `${place}/{id}` : place, files);
  const found = await personal(async () => {
    const asWritten = await allOrProblems(roster.ids, scansOf);
    return withRespelled(asWritten, { source: place, ids: inNames }, scansOf, roster);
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
  const others = key === 'bids' ? inNames.filter((id) => id.startsWith('sub-')) : inNames;
  const seen = others.length > 0 ? ` The names there have ${listed(others, 2)}.` : '';
  throw new InputError({
    place: where,
    problem: `Nobody has a file. For "${first}", psymark looked for ${sought}.${seen}`,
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
