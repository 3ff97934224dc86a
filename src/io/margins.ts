// Rows that are no people: units or labels under the header, and totals or notes below the data.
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

export const MOST_HEADING_ROWS = 3;
export const MOST_FOOTER_ROWS = 30;
/** Among hundreds of descriptions, a few will look like their column's values by chance. */
const MISFITS_TO_A_FIT = 3;

const TOTAL =
  /^(?:(?:grand |sub)?totals?|sum|mean|average|median|overall|gesamt|summe|mittelwert|合计|总计)(?: n)? ?(?:$|[:(=])/i;
/** These could also be a person's initials or name. */
const STATISTIC = /^(?:n|count|s\.?d\.?|sem?|std\.? ?(?:dev\.?)?|min(?:imum)?|max(?:imum)?):?$/i;
const YEAR = /^(?:19|20)\d\d$/;
const NOTE_MARKS = /^[#*(†©]|[={]|:(?: |$)/;
/** Database consoles draw one under the header, and a column without a unit gets a dash. */
const RULE = /^[-–—=+:]+$/;

/** The rows that hold people. A row that could be a person is kept. */
export function findBody(columns: readonly ColumnBuilder[], rowCount: number, placeOf: Table['placeOf']): RowRange {
  let [start, end] = [0, rowCount];
  while (end > Math.max(1, rowCount - MOST_FOOTER_ROWS) && isFooter(columns, end - 1, placeOf)) end--;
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

/** It has no number, has words above numbers, and is unlike the rows below in nearly every other cell. */
function isHeading(columns: readonly ColumnBuilder[], row: number, end: number): boolean {
  if (columns.some(({ numbers }) => !Number.isNaN(numbers[row]))) return false;
  const texts = columns.flatMap((column) => column.texts[row] ?? []);
  if (texts.length > 0 && texts.every((text) => RULE.test(text))) return true;
  const cells = judgeRow(columns, row, { start: row + 1, end });
  const misfits = cells.filter(({ fits }) => !fits);
  const distinct = new Set(misfits.map(({ text }) => text)).size;
  return cells.some(isWordAmongNumbers) && distinct > MISFITS_TO_A_FIT * (cells.length - misfits.length);
}

function isFooter(columns: readonly ColumnBuilder[], row: number, placeOf: Table['placeOf']): boolean {
  const above = { start: 0, end: row };
  const column = columns.find((column) => textAt(column, row) !== undefined);
  const first = column && judge(column, row, above);
  if (!first) return false;
  const isTotal = TOTAL.test(first.text) && !column.texts.slice(0, row).includes(first.text);
  if (first.fits && !isTotal) return false;

  const cells = judgeRow(columns, row, above);
  const hasPersonalText = cells.slice(1).some(({ fits, text }) => fits && !isNumeric(text));
  if (isTotal || STATISTIC.test(first.text)) {
    if (first.kind !== 'labels') return isTotal || !hasPersonalText;
    // Among labels, `Average` may be one more.
    if (!isTotal || hasPersonalText) return false;
    if (/total/i.test(first.text)) return true;
    const problem = `The row "${first.text}" looks like a summary and not a person.`;
    throw new InputError({ place: placeOf(row), problem, fix: 'Delete it, or if it is a person, move it up.' });
  }
  if (cells.length === columns.length && !cells.some(isWordAmongNumbers)) return false;
  // A note's commas cut it into cells, and a year among them looks like a value.
  if (cells.some(({ fits, text }) => fits && !YEAR.test(text))) return false;
  return wordsIn(first.text) > 2 || NOTE_MARKS.test(first.text) || (cells.length === 1 && columns.length > 1);
}

function judgeRow(columns: readonly ColumnBuilder[], row: number, others: RowRange) {
  return columns.flatMap((column) => judge(column, row, others) ?? []);
}

/** What kind of values a column has in the `others`, and whether this row's is of that kind. Nothing for an empty cell. */
function judge(column: ColumnBuilder, row: number, others: RowRange) {
  const text = textAt(column, row);
  if (text === undefined || MISSING_AMONG_NUMBERS.test(text)) return undefined;
  const sample = sampleOf(column, others);
  const mostAre = (pattern: RegExp) => sample.filter((other) => pattern.test(other)).length > sample.length / 2;
  if (!column.isVerbatim && sample.filter(isNumeric).length > sample.length / 2)
    return { text, kind: 'numbers', fits: isNumeric(text) } as const;

  const isRepeated = new Set(sample).size < sample.length;
  if (!mostAre(/\d/) && (isRepeated || sample.length === 0)) {
    const key = nameKey(text);
    const fits = [...new Set(column.texts.slice(others.start, others.end))].some(
      (other) => nameKey(other ?? '') === key,
    );
    return { text, kind: 'labels', fits } as const;
  }
  const usualWords = sample.map(wordsIn).sort((one, other) => one - other)[sample.length >> 1];
  const alike = sample.filter((other) => /\d/.test(other) === /\d/.test(text));
  const fits =
    alike.length > sample.length / 4 &&
    wordsIn(text) <= usualWords + 1 &&
    (!NOTE_MARKS.test(text) || mostAre(NOTE_MARKS));
  return { text, kind: 'names', fits: fits && nameKey(text) !== nameKey(column.name) } as const;
}

/** The filled cells among rows that are spread evenly. */
function sampleOf(column: ColumnBuilder, { start, end }: RowRange): string[] {
  const length = Math.min(SAMPLE_ROWS, end - start);
  const rows = Array.from({ length }, (_, at) => start + Math.floor((at * (end - start)) / length));
  return rows.flatMap((row) => textAt(column, row) ?? []).filter((text) => !MISSING_AMONG_NUMBERS.test(text));
}

const isWordAmongNumbers = ({ kind, fits }: { kind: string; fits: boolean }) => kind === 'numbers' && !fits;

const isNumeric = (text: string) => LIKE_A_NUMBER.test(text) || Number.isFinite(Number(text));

const wordsIn = (text: string) => text.split(/\s+/).length;
