import { sum } from '../base/arrays.ts';
import { InputError } from '../base/errors.ts';
import { canAllocate, lackOfMemory } from '../base/memory.ts';
import { markBookkeeping, mayNameRows, takeRowNames } from './bookkeeping.ts';
import { CellReader } from './cell-reader.ts';
import { ColumnBuilder } from './column-builder.ts';
import { LIMITS, requireShape } from './limits.ts';
import { describeMargins, findBody, MOST_FOOTER_ROWS, MOST_HEADING_ROWS, type RowRange } from './margins.ts';
import type { DecimalMark } from './numbers.ts';
import { type Column, cellPlace, indexColumns, nameKey, type Table, textAt } from './table.ts';

export interface TableOptions {
  readonly decimal?: DecimalMark;
  /** The `nameKey` of each column whose cells keep their exact spelling, such as the ids. */
  readonly verbatim?: ReadonlySet<string>;
  /** Whether to skip rows of units, totals and notes. The caller must then pass on the table's `warnings`. */
  readonly skipsMargins?: boolean;
}

export type Cell = string | number | bigint | boolean | null | undefined;

/** NaN is one. A larger number may have lost digits, and keeps its spelling too. */
export function isPlainNumber(cell: unknown): cell is number {
  return typeof cell === 'number' && !(Math.abs(cell) > Number.MAX_SAFE_INTEGER);
}

/** What the readers of all formats fill, so that a cell means the same in each. */
export class TableBuilder {
  readonly columns: readonly ColumnBuilder[];
  readonly cells: CellReader;
  readonly name: string;
  private readonly headerPlace: string;
  private readonly skipsMargins: boolean;
  private readonly uneven: { readonly row: number; readonly error: InputError }[] = [];
  private room = 0;

  constructor(name: string, names: readonly string[], options: TableOptions, headerPlace = name) {
    const { decimal, verbatim, skipsMargins = false } = options;
    requireShape(0, names.length, name);
    this.name = name;
    this.headerPlace = headerPlace;
    this.skipsMargins = skipsMargins;
    this.cells = new CellReader(decimal);
    this.columns = names.map((column) => {
      const isExact = mayNameRows(column) || verbatim?.has(nameKey(column));
      return new ColumnBuilder(column, isExact ?? false);
    });
  }

  /** Makes room for `rows`, and if it must, then for as many as are `expected` in the end. */
  reserve(rows: number, expected = rows): void {
    if (rows <= this.room) return;
    const width = this.columns.length;
    requireShape(rows, width, this.name);
    const most = Math.min(LIMITS.rows, LIMITS.cells / width);
    const rowBytes = width * Float64Array.BYTES_PER_ELEMENT;
    const roomFor = (wanted: number) => Math.floor(Math.min(most, Math.max(wanted, rows, 1.5 * this.room)));
    // What is expected may be far too much, so it alone is no reason to refuse.
    const room = [expected, rows].map(roomFor).find((count) => canAllocate(count * rowBytes));
    if (room === undefined) throw lackOfMemory('Reading it', roomFor(expected) * rowBytes, this.name);
    // One block for all columns, since the collector is slow with a great many.
    const numbers = new Float64Array(room * width);
    for (const [index, column] of this.columns.entries()) {
      numbers.set(column.numbers, index * room);
      column.numbers = numbers.subarray(index * room, (index + 1) * room);
    }
    this.room = room;
  }

  set(column: number, row: number, cell: Cell): void {
    const builder = this.columns[column];
    if (isPlainNumber(cell)) builder.numbers[row] = cell;
    else builder.add(row, this.cells.read(String(cell ?? '')));
  }

  /** Notes a row that has too few cells or too many. It is refused in the end, unless it proves to be no person. */
  noteUneven(row: number, error: InputError): void {
    this.uneven.push({ row, error });
    const first = this.uneven.find(({ row }) => row >= MOST_HEADING_ROWS);
    if (first && row - first.row >= MOST_FOOTER_ROWS) throw this.uneven[0].error;
  }

  /** `presumed` is the decimal mark of a table that shows none for certain. */
  finish(rowsRead: number, placeOfRead: Table['placeOf'], presumed?: DecimalMark): Table {
    const { name } = this;
    if (rowsRead === 0 || this.columns.length === 0) throw noRows(name, 'The table has a header but no rows.');
    const body = this.skipsMargins ? findBody(this.columns, rowsRead, placeOfRead) : { start: 0, end: rowsRead };
    const uneven = this.uneven.find(({ row }) => row >= body.start && row < body.end);
    if (uneven) throw uneven.error;
    const placeOf = placesFrom(body.start, placeOfRead);
    const marks = new Set(this.columns.flatMap((builder) => builder.mark ?? []));
    const usualMark = marks.size > 1 ? undefined : ([...marks][0] ?? presumed);
    const columns = this.columns.map((builder) => builder.finish(body, usualMark, placeOfRead));
    const rowNames = takeRowNames(columns);
    const named = columns.filter((column) => isNamed(column, placeOf));
    const byKey = indexColumns(markBookkeeping(named), this.headerPlace);
    const warnings = [...describeMargins(body, rowsRead, placeOfRead), ...this.describeErrors(body, placeOfRead)];
    return { name, rowCount: body.end - body.start, columns: byKey, rowNames, warnings, placeOf };
  }

  private describeErrors({ end }: RowRange, placeOf: Table['placeOf']): string[] {
    const errors = this.columns.flatMap(({ name, errors }) => (errors && errors.row < end ? { name, ...errors } : []));
    const [first] = errors.toSorted((one, other) => one.row - other.row);
    if (!first) return [];
    const where = `${first.text} at ${cellPlace({ placeOf }, first, first.row)}`;
    return [
      `Cells that hold an error count as missing: ${sum(errors.map(({ count }) => count))} in all, the first being ${where}.`,
    ];
  }
}

export function noRows(place: string, problem: string): InputError {
  return new InputError({ place, problem, fix: 'Export it again, with a header and a row for each person.' });
}

/** For formats that have no lines. */
export function rowPlaces(name: string): Table['placeOf'] {
  return (row) => `${name}, row ${row + 1}`;
}

/** Made apart from any reader, so that it does not hold on to the file. */
export function numberedPlaces(prefix: string, numbers: readonly number[]): Table['placeOf'] {
  return (row) => `${prefix} ${numbers[row]}`;
}

function placesFrom(start: number, placeOf: Table['placeOf']): Table['placeOf'] {
  return (row) => placeOf(start + row);
}

/** A column without a name is passed over, unless it holds a value. */
function isNamed(column: Column, placeOf: Table['placeOf']): boolean {
  if (column.name !== '') return true;
  const row = column.numbers.findIndex((_, row) => textAt(column, row) !== undefined);
  if (row < 0) return false;
  throw strayValue(placeOf(row), textAt(column, row));
}

export function strayValue(place: string, text?: string): InputError {
  const problem = `The value "${text}" is in a column that has no name.`;
  return new InputError({ place, problem, fix: 'Keep one header row, with a name for every column.' });
}
