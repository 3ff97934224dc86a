import { createHash } from 'node:crypto';
import { InputError } from '../base/errors.ts';
import type { Table } from './table.ts';
import { type Cell, rowPlaces, TableBuilder, type TableOptions } from './table-builder.ts';

/** A table in memory: an array for each column, or an object for each row. */
export type TableData =
  | { readonly columns: Readonly<Record<string, ArrayLike<Cell>>> }
  | { readonly rows: readonly Readonly<Record<string, Cell>>[] };

export function isTableData(value: unknown): value is TableData {
  if (typeof value !== 'object' || value === null) return false;
  if ('rows' in value) return Array.isArray(value.rows);
  return 'columns' in value && typeof value.columns === 'object' && value.columns !== null;
}

/** Text cells are read as those of a file are, with a decimal point. */
export function tableFromData(
  data: TableData,
  name: string,
  { decimal = 'point', ...options }: TableOptions = {},
): Table {
  const entries = 'rows' in data ? transpose(data.rows) : Object.entries(data.columns);
  const rowCount = entries[0]?.[1]?.length;
  if (!rowCount) throw new InputError({ place: name, problem: 'The table has no rows.', fix: 'Give a row a person.' });
  const names = entries.map(([column]) => column);
  const table = new TableBuilder(name, names, { ...options, decimal });
  table.reserve(rowCount);
  for (const [index, [column, cells]] of entries.entries()) {
    if (cells?.length !== rowCount) {
      throw new InputError({
        place: `${name}, column "${column}"`,
        problem: `It has ${cells?.length ?? 'no'} values, and "${entries[0][0]}" has ${rowCount}.`,
        fix: 'Give every column a value for each person, null where it is missing.',
      });
    }
    for (let row = 0; row < rowCount; row++) table.set(index, row, cells[row]);
  }
  return table.finish(rowCount, rowPlaces(name));
}

/** Stands in for the hash of a file. */
export function hashTable(table: Table): string {
  const hash = createHash('sha256');
  for (const { name, numbers, texts } of [...table.columns.values(), ...(table.rowNames ? [table.rowNames] : [])])
    hash.update(JSON.stringify([name, texts])).update(numbers);
  return hash.digest('hex');
}

function transpose(rows: readonly Readonly<Record<string, Cell>>[]): [string, Cell[]][] {
  const columns = new Map<string, Cell[]>();
  rows.forEach((cells, row) => {
    for (const [name, cell] of Object.entries(cells)) {
      const column = columns.get(name) ?? new Array<Cell>(rows.length);
      column[row] = cell;
      columns.set(name, column);
    }
  });
  return [...columns];
}
