import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { groupBy } from '../base/arrays.ts';
import { InputError } from '../base/errors.ts';
import { hashOfData } from '../base/hash.ts';
import { batchRunner } from '../exec/extraction/batch-runner.ts';
import { inFolder } from '../exec/folder/in-folder.ts';
import { statePath } from '../exec/folder/state.ts';
import { inputFilesIn } from '../io/files/input-files.ts';
import { boldExtractor, t1Extractor } from '../preprocess/dataset/extractors.ts';
import { derivativesOf } from '../preprocess/dataset/names.ts';
import { type Plan, planScans } from '../preprocess/dataset/plan.ts';
import type { ScanKind } from '../preprocess/dataset/raw-scans.ts';
import type { ScanRecord } from '../preprocess/dataset/record.ts';
import { nameOf, type Scan } from '../preprocess/dataset/scan.ts';
import { loadTemplate, type Template } from '../preprocess/t1/template.ts';
import { counted } from '../report/format.ts';
import { openDerivatives } from './derivatives-folder.ts';
import { checkRequest, type PreprocessOptions } from './preprocess-options.ts';

interface PreprocessedScan extends Pick<ScanRecord, 'kind' | 'subject' | 'notes' | 'measures' | 'failure'> {
  /** The raw scan. */
  readonly file: string;
  /** The image that a study reads, unless the scan failed. */
  readonly image?: string;
  /** Its quality page. */
  readonly page: string;
}

export interface Preprocessed {
  /** The template's, such as MNI152NLin2009cAsym. */
  readonly space: string;
  readonly scans: readonly PreprocessedScan[];
  /** The quality page of all scans in the folder. */
  readonly page: string;
  readonly warnings: readonly string[];
}

const T1_COST = { seconds: 15, bytes: 1.6e9 };
const RUN_COST = { seconds: 15, bytes: 6e8 };

/**
 * Turns raw scans, or those of BIDS folders, into images in the template's space. What is done already is not done
 * again. A scan that fails is reported and the rest go on, so this throws for bad scans only if none is left.
 */
export async function preprocess(
  kind: ScanKind,
  images: string | readonly string[],
  options: PreprocessOptions,
): Promise<Preprocessed> {
  const paths = [images].flat();
  checkRequest(kind, paths, options);
  const plan = planScans(kind, paths, options);
  const template = await loadTemplate(
    options.template,
    inputFilesIn('.', () => {}),
  );
  return inFolder(options, (own) => preprocessPlan(kind, plan, template, own));
}

async function preprocessPlan(kind: ScanKind, { t1s, runs }: Plan, template: Template, options: PreprocessOptions) {
  const { out, overwrite, drop, tr } = options;
  const { space } = template;
  const scans: Scan[] = [...t1s, ...runs];
  // A cluster's tasks say through this which scans they have dealt with. The lasting record is each scan's own.
  const cache = statePath(out, 'dealt-with');
  const runBatch = batchRunner({ ...options, cache: options.cluster && cache })(process.cwd(), () => {});
  const folder = await openDerivatives(out, scans, space);
  const shared = {
    template,
    templateHash: hashOfData(template),
    destination: { out, records: folder.records, overwrite },
  };
  await runBatch(t1Extractor, { label: 'Preprocessing T1 scans', shared, items: t1s, cost: T1_COST });
  await runBatch(boldExtractor, {
    label: 'Preprocessing runs',
    shared: { ...shared, drop, tr },
    items: runs,
    cost: RUN_COST,
  });
  await rm(cache, { recursive: true, force: true });
  const records = await folder.summarise();

  const done = scans.map((scan): PreprocessedScan => {
    const { subject, file } = scan;
    const { notes = [], measures = {}, failure } = records.get(nameOf(scan)) ?? {};
    const image = failure ? undefined : join(out, scan.folder, derivativesOf(scan, space).main);
    return { kind: scan.kind, subject, file, image, page: folder.pageOf(scan), notes, measures, failure };
  });
  const failures = done.flatMap(({ file, failure }) => (failure ? { place: file, ...failure } : []));
  if (done.every((scan) => scan.failure || scan.kind !== kind)) throw new InputError(failures);
  const warnings = failures.map(
    ({ place, problem, fix }) => `${place} failed, and studies leave it out. ${problem} ${fix}`,
  );
  return { space, scans: done, page: folder.page, warnings: [...notesOf(done), ...warnings] };
}

/** Each note once, with the scans that it is about. */
function notesOf(scans: readonly PreprocessedScan[]): string[] {
  const all = scans.flatMap(({ file, notes }) => notes.map((note) => ({ file, note })));
  return Array.from(
    groupBy(all, ({ note }) => note),
    ([note, [{ file }, ...others]]) =>
      `${file}${others.length > 0 ? ` and ${counted(others.length, 'other')}` : ''}: ${note}`,
  );
}
