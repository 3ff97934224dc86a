import { basename, posix } from 'node:path';
import { entitiesOf, subjectLabel } from '../../imaging/bids.ts';
import { KINDS, type ScanKind } from './raw-scans.ts';

/** A raw scan, and where its derivatives go. */
export interface Scan {
  readonly kind: ScanKind;
  readonly file: string;
  /** Its BIDS label. */
  readonly subject: string;
  /** Within the output, as in `sub-01/ses-1/func`. */
  readonly folder: string;
  /** What its derivatives' names start with, as in `sub-01_ses-1_task-rest`. */
  readonly stem: string;
}

/** The subject is set apart, and the others would say what the derivatives' own entities say. */
const NOT_CARRIED = new Set(['sub', 'space', 'res', 'label', 'desc']);

const KIND_IN_NAME = /_(?:T1w|bold)|[_-](?:t1w?|mprage|rest)$/i;

/** The subject that a file's name states in BIDS's way. */
export const statedSubject = (file: string) => /^sub-([^_.]+)/.exec(basename(file))?.[1];

/** A name that is not BIDS's becomes the subject's label, unless an `id` is given. */
export function scanOf(kind: ScanKind, file: string, id = statedSubject(file)): Scan {
  const { datatype, suffix } = KINDS[kind];
  const name = basename(file).replace(/\.(?:nii|hdr|img)(?:\.gz)?$/i, '');
  const subject = subjectLabel(id ?? name.replace(KIND_IN_NAME, '')) || suffix;
  const entities = [...(statedSubject(file) ? entitiesOf(name) : [])].filter(([key]) => !NOT_CARRIED.has(key));
  const parts = [['sub', subject], ...entities].map((entity) => entity.join('-'));
  const folder = posix.join(parts[0], ...parts.filter((part) => part.startsWith('ses-')), datatype);
  return { kind, file, subject, folder, stem: parts.join('_') };
}

/** Tells a scan from all others in the output, as in `sub-01_T1w`. */
export const nameOf = ({ kind, stem }: Pick<Scan, 'kind' | 'stem'>) => `${stem}_${KINDS[kind].suffix}`;
