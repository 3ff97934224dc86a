import { groupBy } from '../../base/arrays.ts';
import { countTitleRows, SAMPLE_ROWS } from '../header.ts';
import { requireShape } from '../limits.ts';
import { type Row, RowScanner, textsOf } from './row-scanner.ts';
import type { TextWindow } from './text-window.ts';

export interface Layout {
  readonly delimiter: string;
  /** The first row below any title. Absent if the text has no whole row. */
  readonly header?: Row;
  /** How many rows below it were seen, and their mean length. */
  readonly bodyRows: number;
  readonly rowBytes: number;
  /** Whether the header has no cell for the first column, as R's `write.table` leaves it. */
  readonly headerLacksRowNames: boolean;
}

const QUOTE = 0x22;
/** Or a missing one, which shows a row to be no header. */
const NUMBER_CELL = /(?:^|,)"?(?:-?\.?\d[\d.]*|NA)"?\s*(?:,|$)/;
// A tie goes to the earliest, since commas also turn up in numbers and in text.
const DELIMITERS = ['\t', ';', ',', '|'];
/** Its bars separate no cells. */
const PROTEIN_NAME = /\b(?:sp|tr)\|[\w-]+\|/;

/** How a table is laid out, judged from its first rows. */
export function layoutOf(window: TextWindow, name: string): Layout {
  const namesProteins = PROTEIN_NAME.test(window.bytes.toString('latin1', 0, Math.min(window.end, 1000)));
  const delimiters = DELIMITERS.filter((delimiter) => delimiter !== '|' || !namesProteins);
  const best = delimiters
    .map((delimiter) => sampleOf(window, delimiter))
    .reduce((best, next) => (next.agreement > best.agreement ? next : best));
  const { delimiter, rows: all } = (best.agreement === 0 && spacedSample(window)) || best;
  const rows = delimiter === ',' && opensWithSentence(window, all) ? all.slice(1) : all;
  const widths = rows.map(({ filled }) => filled);
  requireShape(0, Math.max(0, ...widths), name);
  const [header, ...below] = rows.slice(countTitleRows(widths, (row) => textsOf(window, delimiter, rows[row])));
  // Between commas, the same shape comes from unquoted decimal commas, which must not pass. R quotes its row names.
  const headerLacksRowNames =
    (delimiter !== ',' || below.every(({ start }) => window.bytes[start] === QUOTE)) &&
    below.every(({ cells }) => cells === header.cells + 1) &&
    below.some(({ filled }) => filled > header.cells);
  const rowBytes = below.length > 1 ? (below[below.length - 1].start - below[0].start) / (below.length - 1) : 0;
  return { delimiter, header, bodyRows: below.length, rowBytes, headerLacksRowNames };
}

/** A title with commas may be as wide as the table. It has a space after each, and the header below it has none. */
function opensWithSentence({ bytes }: TextWindow, rows: readonly Row[]): boolean {
  if (rows.length < 4) return false;
  const [first, second, third] = [0, 1, 2].map((at) =>
    Buffer.from(bytes.subarray(rows[at].start, rows[at + 1].start)).toString(),
  );
  const isSentence = first.includes(', ') && !/,[^\s,]/.test(first);
  const isHeader = !second.includes(', ') && !NUMBER_CELL.test(second) && rows[1].filled === rows[1].cells;
  return isSentence && isHeader && NUMBER_CELL.test(third);
}

function sampleOf(window: TextWindow, delimiter: string) {
  using scanner = new RowScanner(window, delimiter, [], SAMPLE_ROWS);
  const rows: Row[] = [];
  scanner.forEachRow(scanner.scan(), (row) => rows.push(row));
  const byLength = groupBy(
    rows.filter(({ cells }) => cells > 1),
    ({ cells }) => cells,
  );
  const alike = Math.max(0, ...[...byLength.values()].map((group) => group.length));
  return { delimiter, rows, alike, agreement: alike / (rows.length || 1) };
}

/** R and FreeSurfer can put single spaces between cells. A list of names has spaces too, but not so evenly. */
function spacedSample(window: TextWindow) {
  const sample = sampleOf(window, ' ');
  const { rows, alike } = sample;
  return alike >= Math.max(2, rows.length - 1) && rows[1].filled > 2 ? sample : undefined;
}
