import { type Address, Kept, viewAs, viewOf } from '../../math/wasm/kernels.ts';
import { tableKernels } from '../../math/wasm/table-kernels.ts';
import type { DecimalMark } from '../numbers.ts';
import type { TextWindow } from './text-window.ts';

/** The sizes of the entries that kernels/tables lists. */
const ROW_FIELDS = 4;
const TEXT_FIELDS = 5;
const REPORT_FIELDS = 5;
const SLOTS = 1 << 14;
const MOST_TEXT_CELLS = 1 << 17;

/** For each k, the leading 64 bits of 5⁻ᵏ. Smaller numbers than these reach are rare, and are read as text is. */
const FIFTHS = BigUint64Array.from({ length: 64 }, (_, k) => {
  const power = 5n ** BigInt(k);
  return (1n << BigInt(power.toString(2).length + 63)) / power;
});

export interface Position {
  readonly start: number;
  readonly line: number;
}

export interface Row extends Position {
  readonly cells: number;
  /** The number of cells up to the last that holds anything. */
  readonly filled: number;
}

/** What one scan found. The scanner holds the cells until its next. */
export interface Block {
  readonly rows: number;
  readonly textCells: number;
  readonly next: Position;
  readonly isMisquoted: boolean;
}

/** What was read from the text in each of the kernel's slots. It serves one block at a time, so scanners share it. */
const meanings = new Array<unknown>(SLOTS);

const integersAt = (address: Address, count: number) => viewAs(Int32Array, address, count);

/** Cuts delimited text into up to `room` rows at a time. It keeps a column for each of `verbatim`. */
export class RowScanner implements Disposable {
  private readonly kept = new Kept();
  private readonly window: TextWindow;
  private readonly room: number;
  private readonly scanner: Address;
  private readonly numbers: Address;
  private readonly rows: Address;
  private readonly texts: Address;
  private readonly report: Address;

  constructor(window: TextWindow, delimiter: string, verbatim: readonly boolean[], room: number, mark?: DecimalMark) {
    const width = verbatim.length;
    const words = (count: number) => this.kept.keep(tableKernels().newWords(count));
    this.window = window;
    this.room = room;
    this.numbers = words(2 * width * room);
    this.rows = words(ROW_FIELDS * room);
    this.texts = words(TEXT_FIELDS * Math.min(width * room, MOST_TEXT_CELLS + 2 * width));
    this.report = words(REPORT_FIELDS);
    const [flags, fifths] = [words(width), words(2 * FIFTHS.length)];
    integersAt(flags, width).set(verbatim.map(Number));
    integersAt(fifths, 2 * FIFTHS.length).set(new Int32Array(FIFTHS.buffer));
    const marks = [mark !== 'comma', mark !== 'point'] as const;
    this.scanner = this.kept.keep(
      tableKernels().newScanner(delimiter.charCodeAt(0), ...marks, flags, this.numbers, this.rows, this.texts, fifths),
    );
  }

  scan({ start, line }: Position = this.window): Block {
    tableKernels().scanRows(this.scanner, this.window.address, start, this.window.end, line, this.report);
    const [rows, textCells, next, nextLine, misquoted] = integersAt(this.report, REPORT_FIELDS);
    return { rows, textCells, next: { start: next, line: nextLine }, isMisquoted: misquoted === 1 };
  }

  forEachRow({ rows }: Block, visit: (row: Row) => void): void {
    const list = integersAt(this.rows, ROW_FIELDS * rows);
    for (let at = 0; at < ROW_FIELDS * rows; at += ROW_FIELDS) {
      visit({ start: list[at], line: list[at + 1], cells: list[at + 2], filled: list[at + 3] });
    }
  }

  /** Copies each column's numbers to its `firstRow` and on. Other cells are NaN. */
  copyNumbers({ rows }: Block, columns: readonly { readonly numbers: Float64Array }[], firstRow: number): void {
    const source = viewOf(this.numbers, columns.length * this.room);
    for (let column = 0, start = 0; column < columns.length; column++, start += this.room) {
      const target = columns[column].numbers;
      for (let row = 0; row < rows; row++) target[firstRow + row] = source[start + row];
    }
  }

  /** Visits the filled cells that are no plain numbers. A text that repeats is given to `read` about once. */
  forEachText<Meaning>(
    { textCells }: Block,
    read: (text: string) => Meaning,
    visit: (column: number, row: number, meaning: Meaning) => void,
  ): void {
    const list = integersAt(this.texts, TEXT_FIELDS * textCells);
    const { bytes } = this.window;
    const bySlot = meanings as Meaning[];
    for (let at = 0; at < list.length; at += TEXT_FIELDS) {
      const slot = list[at + 2];
      if (list[at + 4] > 0) bySlot[slot] = read(unquoted(bytes.toString('utf8', list[at + 3], list[at + 4])));
      visit(list[at], list[at + 1], bySlot[slot]);
    }
  }

  [Symbol.dispose](): void {
    this.kept[Symbol.dispose]();
  }
}

/** All the cells of a row, as text. */
export function textsOf(window: TextWindow, delimiter: string, row: Row): string[] {
  using scanner = new RowScanner(window, delimiter, new Array(row.filled).fill(true), 1);
  const texts = new Array<string>(row.filled).fill('');
  scanner.forEachText(scanner.scan(row), String, (column, _, text) => {
    texts[column] = text;
  });
  return texts;
}

function unquoted(cell: string): string {
  if (!cell.startsWith('"')) return cell;
  const inner = cell.trimEnd().slice(1, -1);
  const isWhole = cell.trimEnd().endsWith('"') && !inner.replaceAll('""', '').includes('"');
  return isWhole ? inner.replaceAll('""', '"').replace(/\r\n?/g, '\n') : cell;
}
