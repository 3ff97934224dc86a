import { groupBy } from '../base/arrays.ts';
import { InputError, listed } from '../base/errors.ts';
import type { Factor } from '../data/variable.ts';
import { dateKey, refuseDoubtfulDates } from './dates.ts';
import { type Column, cellPlace, labelKey, spelledAsIn, type Table, textAt } from './table.ts';

/** Some rows of a column. What the other rows hold is of no account. */
export interface Cells {
  readonly table: Table;
  readonly column: Column;
  readonly rows: Int32Array;
}

// Among labels these may mean something, as in "medication: none".
export const MISSING_AMONG_NUMBERS = /^(?:none|unknown|[-–—]+)$/i;
export const LIKE_A_NUMBER = /^[-+<>]?[\d.,\s]*\d[\d.,\s]*%?$/;
const MOST_NUMERIC_LABELS = 5;
/** Sums of squares overflow not far beyond this. SPSS and Stata mark missing values with numbers near 10³⁰⁸. */
const LARGEST_NUMBER = 1e100;

/** Whether the cells are meant as numbers, even if text has strayed among them. */
export function holdsNumbers({ column, rows }: Cells): boolean {
  if (column.valueLabels?.isNominal) return false;
  if (column.texts.length === 0) return true;
  const numbers: string[] = [];
  const labels: string[] = [];
  for (const row of rows) {
    const text = textAt(column, row);
    if (text === undefined) continue;
    const isNumber = !Number.isNaN(column.numbers[row]) || (LIKE_A_NUMBER.test(text) && !dateKey(text));
    (isNumber ? numbers : labels).push(text);
  }
  const strays = numbers.length > 0 ? labels.filter((label) => !MISSING_AMONG_NUMBERS.test(label)) : labels;
  return numbers.length >= strays.length || new Set(numbers).size > MOST_NUMERIC_LABELS;
}

/** The whole column, uncopied, once these cells are known to hold numbers or nothing. */
export function numbersOf({ table, column, rows }: Cells): Float64Array {
  if (column.doubt) throw new InputError(column.doubt);
  if (column.texts.length === 0) return column.numbers;
  for (const row of rows) {
    const text = column.texts[row];
    if (Math.abs(column.numbers[row]) > LARGEST_NUMBER) {
      throw new InputError({
        place: cellPlace(table, column, row),
        problem: `${column.numbers[row]} is too large to compute with.`,
        fix: 'Empty the cell if this stands for a missing value.',
      });
    }
    if (text === undefined || !Number.isNaN(column.numbers[row]) || MISSING_AMONG_NUMBERS.test(text)) continue;
    throw new InputError({
      place: cellPlace(table, column, row),
      problem: `"${text}" is not a number, and this is a column of numbers.`,
      fix:
        'Correct the cell, or if it stands for a missing value, list it under `missing_codes`. If the column holds ' +
        `labels, list it under \`categorical\`.${row === 0 ? ' If the row holds units or labels, delete it.' : ''}`,
    });
  }
  return column.numbers;
}

/** A code for each of the cells. The levels are the `known` ones, then the others in order, each as it is mostly spelled. */
export function factorOf({ table, column, rows }: Cells, known: readonly string[] = []): Factor {
  const texts = Array.from(rows, (row) => textAt(column, row));
  const keys = new Map([...new Set(texts)].map((text) => [text, labelKey(text ?? '')]));
  const spellings = groupBy(
    texts.filter((text) => text !== undefined),
    (text) => keys.get(text),
  );
  refuseDoubtfulDates(
    [...known, ...[...spellings.values()].map(([first]) => first)],
    `${table.name}, column "${column.name}"`,
  );
  if (spellings.size === 1) refuseAlleles(table, column, [...spellings.values()][0]);
  const keyOf = (level: string) => labelKey(spelledAsIn(column, level));
  for (const level of known) spellings.delete(keyOf(level));
  const levels = [...known, ...[...spellings.values()].map(commonest).sort(compareLabels)];
  const codeOf = new Map(levels.map((level, code) => [keyOf(level), code]));
  const codes = Int32Array.from(texts, (text) => codeOf.get(keys.get(text) ?? '') ?? -1);
  return { kind: 'factor', levels, codes };
}

/** In `AA`, `Aa` and `aa`, letter case is the whole of the meaning. */
function refuseAlleles(table: Table, column: Column, spellings: readonly string[]): void {
  const distinct = [...new Set(spellings)];
  if (distinct.length < 2 || !/^([a-z])\1$/.test(labelKey(distinct[0]))) return;
  throw new InputError({
    place: `${table.name}, column "${column.name}"`,
    problem: `The labels ${listed(distinct)} differ only in letter case, which does not tell labels apart.`,
    fix: 'Write genotypes as allele counts (0, 1, 2), or with a letter for each allele.',
  });
}

function commonest(spellings: readonly string[]): string {
  const groups = [...groupBy(spellings.toSorted(), (spelling) => spelling).values()];
  return groups.reduce((best, next) => (next.length > best.length ? next : best))[0];
}

/** Numbers by size, then text by code point, which is the same in every locale. */
function compareLabels(first: string, second: string): number {
  const size = (label: string) => (Number.isFinite(Number(label)) ? Number(label) : Number.MAX_VALUE);
  return size(first) - size(second) || (labelKey(first) < labelKey(second) ? -1 : 1);
}
