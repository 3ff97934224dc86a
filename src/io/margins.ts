// Rows that are no people: units or labels under the header, and totals or notes below the data.
// A row is skipped for a sign that it is no person, never for being unlike the others.
import { InputError } from '../base/errors.ts';
import type { ColumnBuilder } from './column-builder.ts';
import { LIKE_A_NUMBER, MISSING_AMONG_NUMBERS } from './column-values.ts';
import { SAMPLE_ROWS } from './header.ts';
import { nameKey, type Table, textAt } from './table.ts';

/** From `start`, and up to but not including `end`. */
export interface RowRange {
  readonly start: number;
  readonly end: number;
}

interface FilledCell {
  readonly column: ColumnBuilder;
  readonly row: number;
  readonly text: string;
}

export const MOST_HEADING_ROWS = 3;
export const MOST_FOOTER_ROWS = 30;

const SUMMARY =
  /^(?:(?:grand |sub)?totals?|mean|average|median|overall|gesamt|summe|mittelwert|合计|总计)(?: n)? ?(?:$|[:(=])/i;
/** These could also be a person's initials or name. */
const STATISTIC = /^(?:n|sum|count|s\.?d\.?|sem?|std\.? ?(?:dev\.?)?|min(?:imum)?|max(?:imum)?):?$/i;
const NOTE = /^(?:(?:notes?|sources?)[:.]|(?:exported|generated) |n ?= ?\d|\(\d+ rows\)|[#*†©] \p{L})/iu;
const SENTENCE = /^(?:\S+ ){4,}\S+\.$/;
const YEAR = /^(?:19|20)\d\d$/;
/** The rule that a database's console draws, and the last of Qualtrics' three headers. */
const OF_A_PROGRAM = /^(?:[-–—=+:]+$|\{"ImportId":)/;

/** The rows that hold people. It refuses a last one that could as well be a summary. */
export function findBody(columns: readonly ColumnBuilder[], rowCount: number, placeOf: Table['placeOf']): RowRange {
  let [start, end] = [0, rowCount];
  for (let row = rowCount - 1; row >= Math.max(1, rowCount - MOST_FOOTER_ROWS); row--) {
    const verdict = isFooter(columns, row);
    if (verdict === 'no') break;
    if (verdict === 'yes') end = row;
  }
  // Notes of an unknown form may stand below it.
  let last = end - 1;
  while (last > Math.max(0, end - MOST_FOOTER_ROWS) && !hasNumber(columns, last)) last--;
  if (last > 0 && isFooter(columns, last) !== 'no') {
    const problem = `The row "${cellsIn(columns, last)[0].text}" looks like a summary and not a person.`;
    throw new InputError({ place: placeOf(last), problem, fix: 'Delete it, or if it is a person, move it up.' });
  }
  while (start < Math.min(MOST_HEADING_ROWS, end - 1) && isHeading(columns, start, end)) start++;
  return { start, end };
}

/** The cells are not quoted, since a report holds no ids. */
export function describeMargins({ start, end }: RowRange, rowCount: number, placeOf: Table['placeOf']): string[] {
  const skipped = (rows: number, first: number, what: string) =>
    rows === 0
      ? []
      : `Skipped ${rows === 1 ? 'a row' : `${rows} rows`} of ${what}, ${rows === 1 ? 'at' : 'from'} ${placeOf(first)}.`;
  return [
    skipped(start, 0, 'units or labels under the header'),
    skipped(rowCount - end, end, 'totals or notes below the data'),
  ].flat();
}

function isHeading(columns: readonly ColumnBuilder[], row: number, end: number): boolean {
  if (hasNumber(columns, row)) return false;
  const texts = columns.flatMap((column) => column.texts[row] ?? []);
  if (texts.length > 0 && texts.every((text) => OF_A_PROGRAM.test(text))) return true;

  const cells = cellsIn(columns, row);
  const isAboveNumbers = ({ column }: FilledCell) => mostMatch(column, { start: row + 1, end }, LIKE_A_NUMBER);
  if (!cells.some(isAboveNumbers) || cells.some(isShared)) return false;
  const ids = cells.filter(({ column }) => column.isVerbatim);
  const lacksId = ids.length === 0 && columns.some((column) => column.isVerbatim);
  return lacksId || (cells.filter(echoesHeader).length > 1 && !ids.some(({ text }) => /\d/.test(text)));
}

/** A row that `maybe` is one is skipped only below one that surely is. */
function isFooter(columns: readonly ColumnBuilder[], row: number): 'yes' | 'maybe' | 'no' {
  const [first, ...rest] = cellsIn(columns, row);
  if (!first || ![SUMMARY, STATISTIC, NOTE, SENTENCE].some((form) => form.test(first.text)) || isShared(first))
    return 'no';
  // Among names and labels, `Max` or `Average` may be one more.
  const isAmongCodes = mostMatch(first.column, { start: 0, end: row }, /\d/);
  const hasWords = rest.some((cell) => !isNumeric(cell));
  if (STATISTIC.test(first.text)) return isAmongCodes && !hasWords ? 'maybe' : 'no';
  if (SUMMARY.test(first.text)) {
    if (isAmongCodes) return hasWords ? 'maybe' : 'yes';
    return hasWords && !/total/i.test(first.text) ? 'no' : 'maybe';
  }
  // A note's commas cut it into cells, and a year among them looks like a value.
  const hasValue = rest.some((cell) => (isNumeric(cell) ? !YEAR.test(cell.text) : isShared(cell)));
  return !hasValue && (isAmongCodes || NOTE.test(first.text)) ? 'yes' : 'no';
}

function cellsIn(columns: readonly ColumnBuilder[], row: number): FilledCell[] {
  return columns.flatMap((column) => {
    const text = textAt(column, row);
    return text === undefined || MISSING_AMONG_NUMBERS.test(text) ? [] : { column, row, text };
  });
}

/** Judged by the filled cells among rows that are spread evenly. */
function mostMatch(column: ColumnBuilder, { start, end }: RowRange, pattern: RegExp): boolean {
  const length = Math.min(SAMPLE_ROWS, end - start);
  const rows = Array.from({ length }, (_, at) => start + Math.floor((at * (end - start)) / length));
  const sample = rows.flatMap((row) => cellsIn([column], row));
  return sample.filter(({ text }) => pattern.test(text)).length > sample.length / 2;
}

/** As `Age at scan` does under `age`, and `Start Date` under `StartDate`. */
function echoesHeader({ column: { name }, text }: FilledCell): boolean {
  const wordsOf = (words: string): string[] => words.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  return nameKey(text) === nameKey(name) || wordsOf(name).some((word) => wordsOf(text).includes(word));
}

/** Whether another row of its column has the same text. */
const isShared = ({ column, row, text }: FilledCell) => column.texts.some((other, at) => other === text && at !== row);

const isNumeric = ({ column, row, text }: FilledCell) => !Number.isNaN(column.numbers[row]) || LIKE_A_NUMBER.test(text);

const hasNumber = (columns: readonly ColumnBuilder[], row: number) =>
  columns.some(({ numbers }) => !Number.isNaN(numbers[row]));
