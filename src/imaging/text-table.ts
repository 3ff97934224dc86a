import { InputError } from '../base/errors.ts';
import { parseTable } from '../io/delimited/delimited.ts';
import { parseNumber } from '../io/numbers.ts';
import { type Column, cellPlace, type Table, textAt } from '../io/table.ts';

/** A spreadsheet's error, such as #DIV/0!, is a cell. */
const COMMENT = /^[ \t]*#(?!N\/A|[A-Z/0]+[!?]).*/gm;

export const isNumber = (cell: string) =>
  (['point', 'comma'] as const).some((mark) => !Number.isNaN(parseNumber(cell.trim(), mark)));

/** Mostly words, or numbers beside an empty corner, as pandas writes them. */
function looksLikeHeader(cells: readonly string[]): boolean {
  const words = cells.filter((cell) => !isNumber(cell) && !/^(?:|na|n\/a|nan)$/i.test(cell.trim()));
  const countsUp = cells.slice(1).every((cell, index) => Number(cell) === Number(cells[1]) + index);
  return words.length > cells.length / 2 || (cells[0] === '' && cells.length > 2 && countsUp);
}

/**
 * A table as imaging programs write them: it may have no header, comments after `#`, and spaces between its cells.
 * Without a header, its columns are named by their numbers from 1.
 */
export function parseLooseTable(text: string, name: string, isHeader = looksLikeHeader): Table {
  const bare = text.includes('#') ? text.replace(COMMENT, '') : text;
  // A title may come first, and a note last.
  const lines = bare.split(/[\r\n]/).filter((line) => line.trim() !== '');
  const usual = lines[lines.length >> 1] ?? '';
  const isSpaced = !/[,;|]/.test(usual) && (!usual.trim().includes('\t') || /^ +\S/.test(usual));
  return parseTable(isSpaced ? bare.replace(/^[ \t]+|[ \t]+$/gm, '').replace(/[ \t]+/g, '\t') : bare, name, {
    isHeader,
  });
}

export function completeNumbers(table: Table, column: Column): Float64Array {
  if (column.doubt)
    throw new InputError({ ...column.doubt, fix: 'Save the file with more decimals, or with commas between cells.' });
  const row = column.numbers.findLastIndex(Number.isNaN);
  if (row < 0) return column.numbers;
  const text = textAt(column, row);
  throw new InputError({
    place: cellPlace(table, column, row),
    problem: text === undefined ? 'A value is missing or NaN.' : `"${text}" is not a number.`,
    fix: 'Give a number for every volume.',
  });
}
