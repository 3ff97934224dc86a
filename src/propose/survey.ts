// How the user's tables fit together: their ids, their visits, and which continue one another.
import { InputError, listed } from '../base/errors.ts';
import { nameKey } from '../base/names.ts';
import { type Column, type Table, textAt } from '../io/table.ts';
import type { TableFile, Visit } from '../study/definition/schema-parts.ts';
import { bareId } from '../study/joins/id-forms.ts';
import { findIdColumn, likelyVisitColumn, readIds } from '../study/joins/ids.ts';
import type { Inputs } from '../study/joins/inputs.ts';
import { respellings } from '../study/joins/match-ids.ts';
import { type PeopleSettings, peopleTable } from '../study/joins/people-table.ts';
import { columnsOf, soundsLike } from './names.ts';
import { spelledAs } from './spelled-as.ts';

/** Files of other people with the same columns, such as one for each site, as one table. */
export interface Stack {
  readonly files: readonly TableFile[];
  readonly table: Table;
}

export interface Survey {
  readonly keys: Pick<PeopleSettings, 'id' | 'match_ids' | 'visit'>;
  readonly stacks: readonly Stack[];
  readonly inputs: Inputs;
  readonly advice: readonly string[];
}

/** Centres spell a few columns differently, and their tables still continue one another. */
const LEAST_SHARED_COLUMNS = 0.75;
/** A few people may have been seen at two centres. */
const MOST_SHARED_PEOPLE = 0.2;

/** Each table's `name` is its path. */
export async function survey(tables: readonly Table[], inputs: Inputs): Promise<Survey> {
  const { id, files } = findIds(tables);
  const singles: Stack[] = [];
  for (const file of files) singles.push({ files: [file], table: await inputs.table([file], { id }) });
  const visit = id ? findVisit(singles, id) : undefined;
  const stacks: Stack[] = [];
  for (const group of continuations(singles, id)) {
    const own = group.map((single) => spelledAs(group[0].table, single));
    stacks.push({ files: own, table: await peopleTable(own, { id, visit, match_ids: 'loose' }, inputs) });
  }
  if (stacks.length > 1 && !id) {
    throw new InputError({
      place: tables.map(({ name }) => name).join(', '),
      problem: 'These tables have different columns, and share none that could be an id.',
      fix: 'Give the id column one name in all of them, or pass only the table that has the outcome.',
    });
  }
  const [first, ...others] = id ? singles.map(({ table }) => readIds(table, id)) : [];
  const [respelled] = others.flatMap((other) => [...respellings(other, first, 'loose')]);
  return {
    keys: { id, visit, match_ids: respelled && 'loose' },
    stacks,
    inputs,
    advice: [
      respelled && `Ids such as ${listed(respelled)} are taken for one person: see \`match_ids\`.`,
      visit && `People have several rows, and only those with ${visit.column} "${visit.keep}" are used: see \`visit\`.`,
    ].filter((text) => text !== undefined),
  };
}

/** One name for the id, and the files, each with a `rename` if it has another. */
function findIds(tables: readonly Table[]): { id?: string; files: TableFile[] } {
  const files = tables.map(({ name }) => ({ file: name }));
  const own = tables.map(idColumnIn);
  const names = own.flatMap((column) => column?.name ?? []);
  const shared = [...names, 'id'].find((name) => tables.every((table) => findIdColumn(table, name)));
  // Whole numbers under another name in each table may only count its rows.
  const isLabelled = (column?: Column) => column && (soundsLike('id', column.name) || column.texts.length > 0);
  if (shared || !own.every(isLabelled)) return { id: shared, files };
  const [id] = names;
  const renamed = (name: string) => nameKey(name) !== nameKey(id) && { rename: { columns: { [name]: id } } };
  return { id, files: files.map((file, at) => ({ ...file, ...renamed(names[at]) })) };
}

/** The different values of the column that looks like its id. */
export function idsIn(table: Table): string[] {
  const column = idColumnIn(table);
  return column ? [...new Set(Array.from(column.numbers, (_, row) => textAt(column, row) ?? []).flat())] : [];
}

/** A column with an id's name, or else a first column whose values are all different whole labels. */
function idColumnIn(table: Table): Column | undefined {
  const columns = columnsOf(table);
  const isKey = (column: Column) =>
    column.numbers.every((value) => Number.isNaN(value) || Number.isInteger(value)) &&
    new Set(Array.from(column.numbers, (_, row) => textAt(column, row))).size === table.rowCount;
  return columns.find(({ name }) => soundsLike('id', name)) ?? columns.slice(0, 1).find(isKey);
}

/** The first in order of the visits, in the first table that has several rows for someone. */
function findVisit(singles: readonly Stack[], id: string): Visit | undefined {
  for (const { table } of singles) {
    const ids = readIds(table, id);
    const column = ids.rows.size < table.rowCount && likelyVisitColumn(table, ids);
    if (!column) continue;
    const labels = [...new Set(ids.idOfRow.flatMap((_, row) => textAt(column, row) ?? []))];
    const baseline = labels.find((label) => /^(?:base|bl$|pre|screen)/i.test(label));
    return {
      column: column.name,
      keep: baseline ?? labels.sort(new Intl.Collator('en', { numeric: true }).compare)[0],
    };
  }
  return undefined;
}

function continuations(singles: readonly Stack[], id?: string): Stack[][] {
  const idsOf = (table: Table) => (id ? readIds(table, id).idOfRow.map(bareId) : []);
  const continues = (first: Table, second: Table) => {
    const shared = [...second.columns.keys()].filter((key) => first.columns.has(key));
    if (shared.length < LEAST_SHARED_COLUMNS * Math.max(first.columns.size, second.columns.size)) return false;
    const earlier = new Set(idsOf(first));
    const later = new Set(idsOf(second));
    return (
      [...later].filter((one) => earlier.has(one)).length <= MOST_SHARED_PEOPLE * Math.min(earlier.size, later.size)
    );
  };
  const groups: Stack[][] = [];
  for (const single of singles) {
    const group = groups.find((parts) => parts.every(({ table }) => continues(table, single.table)));
    if (group) group.push(single);
    else groups.push([single]);
  }
  return groups;
}
