// Excel's workbooks, .xlsx and .xlsm. The libraries that read them whole drop error cells, or bound no size.
import { InputError, listed, suggest } from '../../base/errors.ts';
import { countTitleRows, headerNames, SAMPLE_ROWS } from '../header.ts';
import type { FileOptions } from '../read-table.ts';
import { cellPlace, nameKey, type Table, textAt } from '../table.ts';
import { type Cell, noRows, numberedPlaces, strayValue, TableBuilder } from '../table-builder.ts';
import { Archive } from './xlsx-archive.ts';
import { type Merged, rowsOf, type SheetRow, type Void } from './xlsx-rows.ts';
import { openWorkbook, type Sheet, type Workbook } from './xlsx-workbook.ts';

export function readWorkbook(bytes: Buffer, name: string, options: FileOptions): Table {
  const workbook = openWorkbook(new Archive(bytes, name));
  if (workbook.sheets.length === 0) {
    const problem = 'This is a zip archive, but not an .xlsx workbook.';
    throw new InputError({ place: name, problem, fix: 'Unpack it, or save the table as .xlsx or as CSV (UTF-8).' });
  }
  const sheet = options.sheet === undefined ? onlyTable(workbook) : sheetNamed(workbook, options.sheet);
  const place = workbook.sheets.length > 1 ? `${name}, sheet "${sheet.name}"` : name;
  return { ...readSheet(workbook, sheet, place, options), name };
}

function sheetNamed({ sheets, archive }: Workbook, wanted: string): Sheet {
  const sheet = sheets.find(({ name }) => nameKey(name) === nameKey(wanted)) ?? sheets[Number(wanted) - 1];
  if (sheet) return sheet;
  const names = sheets.map(({ name }) => name);
  throw new InputError({ place: archive.name, problem: `There is no sheet "${wanted}".`, fix: suggest(wanted, names) });
}

/** Sheets that are hidden, empty or only a note leave no doubt. */
function onlyTable(workbook: Workbook): Sheet {
  const shown = workbook.sheets.filter(({ isHidden }) => !isHidden);
  const isTable = (sheet: Sheet) =>
    sampleOf(rowsOf(workbook, sheet)).filter(({ cells }) => Object.keys(cells).length > 1).length > 1;
  const tables = shown.length > 1 ? shown.filter(isTable) : shown;
  if (tables.length === 1) return tables[0];
  const names = (tables.length > 0 ? tables : workbook.sheets).map(({ name }) => name);
  throw new InputError({
    place: workbook.archive.name,
    problem: `The table could be on any of the sheets ${listed(names)}.`,
    fix: `Name one with the \`sheet\` key beside \`file\`, as in \`{ file: ${workbook.archive.name}, sheet: ${names[0]} }\`, or with --sheet.`,
  });
}

function sampleOf(rows: Iterator<SheetRow>): SheetRow[] {
  const sample: SheetRow[] = [];
  for (let next = rows.next(); !next.done && sample.push(next.value) < SAMPLE_ROWS; ) next = rows.next();
  return sample;
}

function readSheet(workbook: Workbook, sheet: Sheet, name: string, options: FileOptions): Table {
  const merged: Merged[] = [];
  const rows = rowsOf(workbook, sheet, merged);
  const sample = sampleOf(rows);
  if (sample.length === 0) throw noRows(name, 'The sheet is empty.');
  // The table need not start in column A.
  const left = Math.min(...sample.map(({ cells }) => cells.findIndex((cell) => cell !== undefined)));
  const textsOf = ({ cells }: SheetRow) => Array.from(cells.slice(left), spelled);
  const widths = sample.map(({ cells }) => cells.length - left);
  const [header, ...body] = sample.slice(countTitleRows(widths, (row) => textsOf(sample[row])));
  const headerPlace = `${name}, row ${header.number}`;
  const table = new TableBuilder(name, headerNames(textsOf(header), headerPlace), options, headerPlace);
  const { columns } = table;
  const numbers: number[] = [];
  const placeOf = numberedPlaces(`${name}, row`, numbers);

  function add({ number, cells }: SheetRow): void {
    const row = numbers.push(number) - 1;
    const stray = cells.findIndex((cell, at) => cell !== undefined && (at < left || at >= left + columns.length));
    if (stray >= 0) table.noteUneven(row, strayValue(placeOf(row), spelled(cells[stray])));
    table.reserve(numbers.length);
    for (let column = 0; column < columns.length; column++) {
      const cell = cells[left + column];
      table.set(column, row, cell === undefined || isVoid(cell) ? Number.NaN : cell);
      if (!isVoid(cell)) continue;
      if ('formula' in cell)
        columns[column].fault ??= { row, problem: uncomputed(cellPlace({ placeOf }, columns[column], row)) };
      else columns[column].noteError(row, cell.error);
    }
  }
  for (const row of body) add(row);
  for (const row of rows) add(row);
  fillMerged(table, merged, numbers, left);
  return table.finish(numbers.length, placeOf, 'point');
}

/** A value that is merged down a column, as a site often is, holds for each of its rows. */
function fillMerged(table: TableBuilder, merged: readonly Merged[], numbers: readonly number[], left: number): void {
  const rowOf = new Map(merged.length > 0 ? numbers.map((number, row) => [number, row]) : []);
  for (const { column, top, bottom } of merged) {
    const [builder, first] = [table.columns[column - left], rowOf.get(top)];
    if (!builder || first === undefined) continue;
    for (let row = first + 1; numbers[row] <= bottom && textAt(builder, row) === undefined; row++) {
      table.set(column - left, row, builder.texts[first] ?? builder.numbers[first]);
    }
  }
}

const isVoid = (cell: Cell | Void): cell is Void => typeof cell === 'object' && cell !== null;

const spelled = (cell: Cell | Void) => String(isVoid(cell) ? Object.values(cell)[0] : (cell ?? ''));

function uncomputed(place: string) {
  const problem = 'The formula was saved without its value.';
  return { place, problem, fix: 'Open the workbook in a spreadsheet, and save it again.' };
}
