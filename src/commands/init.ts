import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { parseDocument } from 'yaml';
import * as z from 'zod';
import { InputError } from '../base/errors.ts';
import { batchRunner } from '../exec/extraction/batch-runner.ts';
import { writeFiles } from '../io/files/write-files.ts';
import { gather } from '../propose/gather.ts';
import { PLAIN_STUDY } from '../propose/plain-study.ts';
import { proposeStudy } from '../propose/propose-study.ts';
import { protocolNamed, protocols, studyTemplate, studyText } from '../simulate/registry.ts';
import { parseWith } from '../study/definition/parse.ts';
import { tableSettings } from '../study/definition/schema-parts.ts';
import { Inputs, type ReadingOptions } from '../study/joins/inputs.ts';

export interface InitOptions extends ReadingOptions {
  /** A `.yaml` file, or a folder for `study.yaml`. By default, the working folder. */
  readonly out?: string;
  /** The column to predict. By default, it is guessed. */
  readonly outcome?: string;
}

export interface Initialised {
  /** The path of the study file. */
  readonly study: string;
  /** What was guessed or left open, as sentences. */
  readonly advice: readonly string[];
}

/**
 * Writes a commented study file, a protocol's or without one a plain one, filled in from the given files and folders.
 * It never replaces a file.
 */
export async function init(
  protocol: string | undefined,
  paths: readonly string[] = [],
  { out = '.', outcome, ...options }: InitOptions = {},
): Promise<Initialised> {
  const template = protocol ? await studyTemplate(protocolNamed(protocol)) : parseDocument(PLAIN_STUDY);
  const study = /\.ya?ml$/i.test(out) ? out : join(out, 'study.yaml');
  if (existsSync(study)) {
    throw new InputError({ place: study, problem: 'This file exists already.', fix: 'Name another with --out.' });
  }
  const fromStudy = (own: readonly string[]) => [
    ...new Set(own.map((path) => relative(dirname(study), path).replaceAll(sep, '/') || '.')),
  ];
  const { named, below, bids } = gather(paths);
  const files = { named: fromStudy(named), below: fromStudy(below), bids: fromStudy(bids) };
  const reading = parseWith(z.object(tableSettings), options, (path) => `--${path.join('.')}`);
  const inputs = new Inputs(batchRunner({}, { isReadOnly: true }), study, reading);
  const advice =
    paths.length > 0
      ? await proposeStudy(template, { protocol, files, outcome }, inputs)
      : ['Put in the names of your own tables and columns.'];
  for (const [key, value] of Object.entries(reading)) if (value !== undefined) template.set(key, value);
  await writeFiles([{ path: study, content: studyText(template) }]);
  return { study, advice };
}

/** Whether the command line's first word is a file or folder. If not, it is a protocol, though perhaps misspelled. */
export function standsForPath(word: string): boolean {
  return !protocols.some(({ name }) => name === word) && (/[./\\]/.test(word) || existsSync(word));
}
