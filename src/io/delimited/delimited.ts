import { InputError } from '../../base/errors.ts';
import { headerNames } from '../header.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import type { Table } from '../table.ts';
import { noRows, numberedPlaces, TableBuilder, type TableOptions } from '../table-builder.ts';
import { type Layout, layoutOf } from './layout.ts';
import { type Position, type Row, RowScanner, textsOf } from './row-scanner.ts';
import { TextWindow } from './text-window.ts';

export interface DelimitedOptions extends TableOptions {
  /** For tables that may have no header. Their columns are then named by their numbers from 1. */
  readonly isHeader?: (firstRow: readonly string[]) => boolean;
}

/** A text that comes a piece at a time. */
export interface TextSource {
  readonly pieces: Iterable<string>;
  /** About what share of the whole has come. */
  progress(): number;
}

type Body = Pick<Layout, 'delimiter' | 'rowBytes'> & Pick<TextSource, 'progress'>;

/** A block of this many cells, and its text, stay in the processor's cache. */
const BLOCK_CELLS = 1 << 16;
const BLOCK_BYTES = 1 << 19;
/** A wide table is still copied to its columns some rows at a time. */
const FEWEST_BLOCK_ROWS = 15;
const FEWEST_SAMPLE_ROWS = 5;

export function parseTable(text: string, name: string, options: DelimitedOptions = {}): Table {
  return readDelimited({ pieces: [text], progress: () => 1 }, name, options);
}

/** Reads delimited text as people save it: see docs/tables.md. */
export function readDelimited({ pieces, progress }: TextSource, name: string, options: DelimitedOptions): Table {
  using window = new TextWindow(pieces);
  const { delimiter, header, rowBytes, headerLacksRowNames } = findLayout(window, name);
  if (!header) throw noRows(name, 'The file is empty.');
  const place = `${name}, line ${header.line}`;
  const cells = textsOf(window, delimiter, header);
  const hasHeader = options.isHeader?.(cells) ?? true;
  const names = hasHeader
    ? headerNames(headerLacksRowNames ? ['', ...cells] : cells, place)
    : cells.map((_, column) => `${column + 1}`);
  const table = new TableBuilder(name, names, options, place);
  moveTo(window, hasHeader ? afterRow(window, delimiter, header) : header);
  const lines = readRows(window, table, { delimiter, rowBytes, progress });
  // Semicolons are the separator where decimal commas are the custom.
  return table.finish(lines.length, numberedPlaces(`${name}, line`, lines), delimiter === ';' ? undefined : 'point');
}

/** Fills the table with the rest of the text, and gives each row's line. */
export function readRows(window: TextWindow, table: TableBuilder, { delimiter, rowBytes, progress }: Body): number[] {
  const { columns, name } = table;
  const room = Math.max(FEWEST_BLOCK_ROWS, Math.min(BLOCK_CELLS / columns.length, window.unread / 2)) | 1;
  const verbatim = columns.map(({ isVerbatim }) => isVerbatim);
  using scanner = new RowScanner(window, delimiter, verbatim, room, table.cells.decimal);
  const lines: number[] = [];
  const bodyStart = window.read;
  for (
    let size = Math.max(BLOCK_BYTES, Math.min(FEWEST_BLOCK_ROWS * rowBytes, LIMITS.bytesInRow));
    !window.isFinal || window.unread > 0;
  ) {
    window.fill(size);
    const block = scanner.scan();
    const firstRow = lines.length;
    scanner.forEachRow(block, (row) => {
      if (row.cells < columns.length || row.filled > columns.length) {
        table.noteUneven(lines.length, wrongWidth(row, textsOf(window, delimiter, row), columns.length, name));
      }
      lines.push(row.line);
    });
    const isStuck = block.next.start === window.start;
    moveTo(window, block.next);
    if (block.isMisquoted || (isStuck && !canGrow(window))) throw endlessRow(window, name);
    if (isStuck) size = 2 * window.unread;

    // A little over the likely number of rows, so that the columns are seldom moved.
    const bodyBytes = (window.read + window.unread) / progress() - bodyStart;
    table.reserve(lines.length, (1.05 * lines.length * bodyBytes) / (window.read - bodyStart));
    scanner.copyNumbers(block, columns, firstRow);
    scanner.forEachText(
      block,
      (text) => table.cells.read(text),
      (column, row, reading) => columns[column].add(firstRow + row, reading),
    );
  }
  return lines;
}

/** Takes in text until it has a fair sample of rows. Rows of megabytes need not be many to show their layout. */
function findLayout(window: TextWindow, name: string): Layout {
  for (let size = BLOCK_BYTES; ; size = Math.min(4 * window.unread, LIMITS.bytesInRow + 1)) {
    window.fill(size);
    const layout = layoutOf(window, name);
    if (layout.bodyRows >= FEWEST_SAMPLE_ROWS || !canGrow(window)) {
      const isCutOff = !window.isFinal || window.bytes.subarray(0, window.end).includes('"');
      if (!layout.header && isCutOff) throw endlessRow(window, name);
      return layout;
    }
  }
}

const canGrow = (window: TextWindow) => !window.isFinal && window.unread <= LIMITS.bytesInRow;

function afterRow(window: TextWindow, delimiter: string, row: Row): Position {
  using scanner = new RowScanner(window, delimiter, [], 1);
  return scanner.scan(row).next;
}

function moveTo(window: TextWindow, { start, line }: Position): void {
  window.start = start;
  window.line = line;
}

function endlessRow({ line, start, end }: TextWindow, name: string): InputError {
  const place = `${name}, line ${line}`;
  if (start >= end) return pastLimit(LIMITS.bytesInRow, 'bytes', place);
  return new InputError({
    place,
    problem: 'A cell opens with a quotation mark and does not end with one.',
    fix: 'Close the quotation, and write a quotation mark inside it twice.',
  });
}

function wrongWidth({ line, cells, filled }: Row, texts: readonly string[], width: number, name: string): InputError {
  if (cells < width) {
    return new InputError({
      place: `${name}, line ${line}`,
      problem: `The row that starts with "${texts[0]}" is short: it has ${cells} of the header's ${width} cells.`,
      fix: 'Give it a cell for each column, empty where the value is missing, or delete it if it is a note.',
    });
  }
  return new InputError({
    place: `${name}, line ${line}, column ${filled}`,
    problem: `The value "${texts[filled - 1]}" lies beyond the header's ${width} columns.`,
    fix: 'Name its column in the header, or put quotation marks around a cell that holds the separator.',
  });
}
