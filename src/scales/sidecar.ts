import { existsSync } from 'node:fs';
import { InputError, listed } from '../base/errors.ts';
import type { InputFiles } from '../data/extractor.ts';
import { readJsonFields } from '../io/files/read-json.ts';
import type { Instrument } from './instrument.ts';
import type { Mapping } from './mapping.ts';

/** The mappings whose global ratings are the columns that the table's BIDS sidecar describes as such, if it does. */
export function agreeingWithSidecar(
  mappings: readonly Mapping[],
  { name, globals }: Instrument,
  file: string,
  files: InputFiles,
): readonly Mapping[] {
  const sidecar = globals && readSidecar(file, files);
  if (!sidecar) return mappings;
  const described = [...mappings[0].columns.values()].filter((column) => {
    const { LongName, Description } = Object(sidecar.entries.get(column));
    return /\bglobal\b/i.test(`${LongName} ${Description}`);
  });
  if (described.length !== globals.length) return mappings;
  const agreeing = mappings.filter(({ columns }) =>
    globals.every((item) => described.includes(columns.get(item) ?? '')),
  );
  if (agreeing.length > 0) return agreeing;
  throw new InputError({
    place: sidecar.file,
    problem: `Its global ratings are ${listed(described)}, unlike those of the ${name} form ${listed(mappings.map(({ form }) => form))}.`,
    fix: "Correct `form`, or list the columns under `items` in the form's order.",
  });
}

/** What the JSON file beside a BIDS table says of each column. */
export function readSidecar(
  table: string,
  files: InputFiles,
): { file: string; entries: Map<string, unknown> } | undefined {
  const file = table.replace(/\.tsv(?:\.gz)?$/i, '.json');
  if (file === table || !existsSync(files.pathOf(file))) return undefined;
  return { file, entries: new Map(readJsonFields(file, files)) };
}
