// Which of the user's files are tables of people, and what the others come to.
import { posix } from 'node:path';
import type { Document } from 'yaml';
import { InputError, listed } from '../base/errors.ts';
import { namesIn } from '../io/files/list-folder.ts';
import { columnNames, type Table } from '../io/table.ts';
import type { Inputs } from '../study/joins/inputs.ts';
import type { Gathered } from './gather.ts';
import { isImage, soundsLikeLabels } from './raw/atlas.ts';
import { describesVariants, findGenotypes } from './raw/genotypes.ts';
import { type PersonalFiles, personalFiles } from './raw/personal-files.ts';
import { findImaging } from './raw/scans.ts';
import { idsIn } from './survey.ts';

export interface SortedFiles {
  /** In the order given. Each one's `name` is its path. */
  readonly tables: readonly Table[];
  readonly modalities: Map<string, object>;
  readonly advice: readonly string[];
}

export async function sortFiles(study: Document, given: Gathered, inputs: Inputs): Promise<SortedFiles> {
  const genetics = await findGenotypes(study, given.named, inputs.files);
  const images = given.named.filter(isImage);
  const labels = given.named.filter((file) => soundsLikeLabels(file, images));
  const known = new Set([...genetics.used, ...images, ...labels]);
  const texts = given.named.filter((file) => !known.has(file));
  const { tables, personal } = await readTables(texts, [...images, ...given.below], inputs);
  const own = new Set(personal.flatMap(({ files }) => files));
  const scans = { personal, bids: given.bids, images: images.filter((image) => !own.has(image)), labels };
  const imaging = await findImaging(study, scans, inputs.files);
  const maps = tables.filter((table) => isMapOfVariants(table, tables));
  if (tables.length === maps.length) {
    throw new InputError({
      problem: 'None of these files is a table of participants.',
      fix: "Also give a table with each person's id and outcome.",
    });
  }
  const onMaps = `Left out, as its rows are variants and not people: ${listed(maps.map(({ name }) => name))}.`;
  return {
    tables: tables.filter((table) => !maps.includes(table)),
    modalities: new Map([...imaging.modalities, ...genetics.modalities]),
    advice: [...imaging.advice, ...genetics.advice, ...(maps.length > 0 ? [onMaps] : [])],
  };
}

function isMapOfVariants(table: Table, tables: readonly Table[]): boolean {
  if (tables.length === 1 || !describesVariants(columnNames(table))) return false;
  const people = new Set(tables.flatMap((other) => (other === table ? [] : idsIn(other))));
  return !idsIn(table).some((id) => people.has(id));
}

/** Each table's ids show which of the remaining files are people's own, so the likeliest tables are read first. */
async function readTables(texts: readonly string[], others: readonly string[], inputs: Inputs) {
  const unlikeliness = (file: string) => 2 * Number(/\d/.test(posix.basename(file))) + file.split('/').length;
  const free = new Set([...texts, ...others]);
  const tables = new Map<string, Table>();
  const personal: PersonalFiles[] = [];
  for (const file of texts.toSorted((first, second) => unlikeliness(first) - unlikeliness(second))) {
    if (!free.delete(file)) continue;
    const table = await inputs.table([{ file }], {});
    if (tables.size === 0) for (const series of seriesBeside(file, inputs)) free.add(series);
    tables.set(file, table);
    const ids = idsIn(table);
    // Tables such as site1.csv and site2.csv can seem to be those of the people 1 and 2.
    const found = [
      ...personalFiles([...free].filter(isImage), ids, 2),
      ...personalFiles(
        [...free].filter((one) => !isImage(one)),
        ids,
        Math.max(2, ids.length / 2),
      ),
    ];
    for (const one of found.flatMap(({ files }) => files)) free.delete(one);
    personal.push(...found);
  }
  return { tables: texts.flatMap((file) => tables.get(file) ?? []), personal };
}

/** Folders of time series and their confounds need not be given. */
function seriesBeside(table: string, { files }: Inputs): string[] {
  const inside = (folder: string) => namesIn(files.pathOf(folder)).map((name) => posix.join(folder, name));
  return inside(posix.dirname(table))
    .filter((path) => /series|^ts$|roi|confound/i.test(posix.basename(path)))
    .flatMap(inside)
    .filter((path) => /\.(?:csv|tsv|txt|1d)$/i.test(path));
}
