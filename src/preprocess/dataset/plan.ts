import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { distinctBy, groupBy } from '../../base/arrays.ts';
import { InputError, listed } from '../../base/errors.ts';
import { subjectLabel } from '../../imaging/bids.ts';
import { rawScansAt, type ScanKind, sidecarsOfRun, t1OfRun } from './raw-scans.ts';
import { nameOf, type Scan, scanOf, statedSubject } from './scan.ts';

export interface Run extends Scan {
  readonly sidecars: readonly string[];
  readonly t1?: Scan;
}

export interface Plan {
  readonly t1s: readonly Scan[];
  readonly runs: readonly Run[];
}

/** The scans at these paths, with the T1s that runs need. */
export function planScans(kind: ScanKind, paths: readonly string[], { id, t1 }: { id?: string; t1?: string }): Plan {
  const files = distinctBy(
    paths.flatMap((path) => rawScansAt(path, kind)),
    resolve,
  );
  if (id !== undefined && subjectLabel(id) === '') {
    throw new InputError({ place: '--id', problem: `"${id}" has no letter or digit.`, fix: 'Give an id such as 01.' });
  }
  if (t1 !== undefined && !statSync(t1, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError({ place: t1, problem: 'There is no such file.', fix: 'Give --t1 one image.' });
  }
  if (id !== undefined)
    requireOneSubject(
      files.map((file) => statedSubject(file) ?? id),
      '--id',
    );
  const scans = files.map((file) => scanOf(kind, file, id ?? statedSubject(file) ?? (t1 && statedSubject(t1))));
  if (t1 !== undefined)
    requireOneSubject(
      scans.map(({ subject }) => subject),
      '--t1',
    );
  refuseClashes(scans);
  if (kind === 't1') return { t1s: scans, runs: [] };

  const runs = scans.map((scan) => {
    const file = t1 ?? t1OfRun(scan.file);
    return { ...scan, sidecars: sidecarsOfRun(scan.file), t1: file ? scanOf('t1', file, scan.subject) : undefined };
  });
  const t1s = distinctBy(
    runs.flatMap((run) => run.t1 ?? []),
    ({ file }) => resolve(file),
  );
  refuseClashes(t1s);
  return { t1s, runs };
}

function requireOneSubject(subjects: readonly string[], option: string): void {
  const all = [...new Set(subjects)];
  if (all.length === 1) return;
  const problem = `It is for one subject, and the scans are of ${listed(all, 4)}.`;
  throw new InputError({ place: option, problem, fix: 'Give one subject at a time, or name the files as in BIDS.' });
}

function refuseClashes(scans: readonly Scan[]): void {
  // Some file systems ignore letter case.
  for (const [first, second] of groupBy(scans, (scan) => scan.stem.toLowerCase()).values()) {
    if (!second) continue;
    throw new InputError({
      problem: `${listed([first.file, second.file])} would both be written as ${nameOf(first)}.`,
      fix: 'Name the files as in BIDS, or preprocess each with an --id of its own.',
    });
  }
}
