import { indices } from '../base/arrays.ts';
import { parseTable } from '../io/delimited/delimited.ts';
import { nameKey, textAt } from '../io/table.ts';
import { HEADERS, requireHeader, spellingsOf } from './headers.ts';

const COLUMNS = [
  ...HEADERS.protein,
  'UniProt',
  'Accession',
  'Entry',
  'Gene',
  'Symbol',
  'Gene Symbol',
  'Gene Name',
  'Feature',
];

/** The protein or gene column of a table, such as a Skyline report, or else every word of a plain list. */
export function parseNameList(text: string, file: string): string[] {
  const lines = text.split(/[\r\n]+/, 10).filter((line) => !line.startsWith('#'));
  const cells = new Set(
    lines.flatMap((line) => line.split(/[,;\t|]/)).map((cell) => nameKey(cell.replaceAll('"', ''))),
  );
  if (!COLUMNS.flatMap(spellingsOf).some((name) => cells.has(nameKey(name)))) {
    return [...new Set(text.replace(/^#.*/gm, '').match(/[^\s,;"]+/g))];
  }
  const table = parseTable(text.replace(/^#.*/gm, ''), file);
  const column = requireHeader(table, COLUMNS);
  return [...new Set(Array.from(indices(table.rowCount), (row) => textAt(column, row) ?? []).flat())];
}
