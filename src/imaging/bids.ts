import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { InputError, listed } from '../base/errors.ts';
import type { InputFiles } from '../data/extractor.ts';
import { namesIn } from '../io/files/list-folder.ts';
import { readSidecars, sidecarName } from './sidecar.ts';

export interface Sought {
  readonly datatype: 'anat' | 'func';
  readonly suffix: string;
  /** Such as `task: rest`. Without `space`, any MNI space will do. */
  readonly entities: Readonly<Record<string, string>>;
}

export interface BidsQuery extends Sought {
  /** A derivatives folder. */
  readonly folder: string;
}

export const GREY_MATTER: Sought = { datatype: 'anat', suffix: 'probseg', entities: { label: 'GM' } };
export const RUNS: Sought = { datatype: 'func', suffix: 'bold', entities: { desc: 'preproc' } };

/** Runs that differ in these alone repeat one measurement. */
const REPEATS = /_(?:run|dir)-[^_]+/g;
/** Confounds belong to a run, whatever space it was resampled to. */
const OF_THE_IMAGE = /_(?:space|cohort|res|den|desc)-[^_]+/g;
const CONFOUNDS = ['_desc-confounds_timeseries.tsv', '_desc-confounds_regressors.tsv'];

/** BIDS allows only letters and digits in a label. */
export const subjectLabel = (id: string) => id.replace(/^sub-/, '').replace(/[^\p{L}\p{N}]/gu, '');

/** The `key-value` parts of a file's name. */
export function entitiesOf(name: string): Map<string, string> {
  const pairs = name.split('_').filter((part) => part.includes('-'));
  return new Map(pairs.map((part) => [part.slice(0, part.indexOf('-')), part.slice(part.indexOf('-') + 1)]));
}

/** The images and sidecars in a subject's folder that fit. */
function filesOfSubject({ datatype, suffix, entities }: Sought, subject: string, files: InputFiles): string[] {
  const inside = (path: string) => namesIn(files.pathOf(path));
  const sessions = ['', ...inside(subject).filter((name) => name.startsWith('ses-'))];
  const isWanted = (name: string) => {
    const own = entitiesOf(name);
    return (
      name.startsWith('sub-') &&
      ['.nii', '.nii.gz', '.json'].some((extension) => name.endsWith(`_${suffix}${extension}`)) &&
      (entities.space !== undefined || own.get('space')?.startsWith('MNI')) &&
      Object.entries(entities).every(([key, value]) => unpadded(own.get(key)) === unpadded(value))
    );
  };
  return sessions.flatMap((session) => {
    const place = posix.join(subject, session, datatype);
    return inside(place)
      .filter(isWanted)
      .map((name) => posix.join(place, name));
  });
}

export function subjectsIn(folder: string, files: InputFiles): string[] {
  return namesIn(files.pathOf(folder)).flatMap((name) => (name.startsWith('sub-') ? posix.join(folder, name) : []));
}

export function hasInBids(query: BidsQuery, files: InputFiles): boolean {
  return subjectsIn(query.folder, files).some((subject) => filesOfSubject(query, subject, files).length > 0);
}

/** A person's images: none, one, or repeats of one run. One that preprocessing gave up on has only its sidecar. */
export function findInBids(query: BidsQuery, id: string, files: InputFiles): string[] {
  const [asWritten, asLabel] = [id.replace(/^sub-/, ''), subjectLabel(id)].map((label) =>
    posix.join(query.folder, `sub-${label}`),
  );
  const subject = namesIn(files.pathOf(asWritten)).length > 0 ? asWritten : asLabel;
  const wanted = filesOfSubject(query, subject, files);
  const found = wanted.flatMap((file) => {
    if (!file.endsWith('.json')) return file;
    const hasImage = wanted.some((other) => other !== file && sidecarName(other) === file);
    return hasImage || !exclusionOf(file, files) ? [] : file.replace(/json$/, 'nii.gz');
  });
  const kinds = new Set(found.map((file) => (query.datatype === 'func' ? file.replace(REPEATS, '') : file)));
  if (kinds.size <= 1) return found;
  throw new InputError({
    place: subject,
    problem: `Several images fit: ${listed(
      found.map((file) => posix.basename(file)),
      4,
    )}.`,
    fix: 'Choose among them with `entities`, as in `entities: { task: rest, ses: 1, space: MNI152NLin2009cAsym }`.',
  });
}

/** YAML reads `ses: 01` as 1. */
const unpadded = (value?: string) => value?.replace(/^0+(?=\d+$)/, '');

/** The table that fMRIPrep wrote for a run, if it is there. */
export function confoundsBeside(run: string, files: InputFiles): string[] {
  const stem = posix
    .basename(run)
    .replace(OF_THE_IMAGE, '')
    .replace(/_bold\.nii(\.gz)?$/, '');
  const candidates = CONFOUNDS.map((ending) => posix.join(posix.dirname(run), stem + ending));
  return candidates.filter((file) => existsSync(files.pathOf(file))).slice(0, 1);
}

export function sidecarOf(file: string, files: InputFiles): string | undefined {
  const sidecar = sidecarName(file);
  return existsSync(files.pathOf(sidecar)) ? sidecar : undefined;
}

/** Why preprocessing wrote no such image, if its sidecar says. */
export function exclusionOf(image: string, files: InputFiles): string | undefined {
  const sidecar = sidecarOf(image, files);
  const reason = sidecar && readSidecars([sidecar], files).ExclusionReason;
  return typeof reason === 'string' ? reason : undefined;
}
