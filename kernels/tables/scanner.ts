import { Doubles } from '../algebra/vector';
import { DecimalReader, NO_MARK, SHAPES } from './decimal';
import { Integers, TextCells } from './text-cells';

const LINE_FEED: u8 = 10;
const RETURN: u8 = 13;
const SPACE: u8 = 32;
const QUOTE: u8 = 34;
const COMMA: u8 = 44;

/** A row is listed as its start, its line, its number of cells, and their number up to the last that is filled. */
const ROW_FIELDS = 4;

/**
 * Cuts whole lines of UTF-8 into rows and cells. Plain numbers go straight into `numbers`, a column after a column, and
 * other cells are listed for the host. Empty rows are passed over. The text must have 16 bytes of room after its end.
 */
export class Scanner {
  /** Where the scan stopped, and on which line. */
  next: i32 = 0;
  line: i32 = 0;
  /** Whether it stopped at a quotation that runs over a line end and closes in the middle of a cell. */
  isMisquoted: bool = false;
  takesPoint: bool = true;
  takesComma: bool = true;
  readonly texts: TextCells;
  private readonly decimal: DecimalReader;
  private readonly delimiter: i32;
  /** For each column, whether even its numbers are text. */
  private readonly verbatim: Integers;
  /** For each column and shape of number, the line of the first. The host is shown it, and judges the decimal mark. */
  private readonly firstLines: Integers;
  private readonly numbers: Doubles;
  private readonly rows: Integers;
  private text: usize = 0;
  private end: usize = 0;
  /** Those within the row's quotations so far. */
  private lineEnds: i32 = 0;

  constructor(delimiter: i32, verbatim: Integers, numbers: Doubles, rows: Integers, texts: Integers, fifths: usize) {
    this.texts = new TextCells(texts);
    this.decimal = new DecimalReader(changetype<StaticArray<u64>>(fifths));
    this.delimiter = delimiter;
    this.verbatim = verbatim;
    this.firstLines = new StaticArray<i32>(verbatim.length * SHAPES);
    this.numbers = numbers;
    this.rows = rows;
  }

  /** Gives the number of rows read. It stops when it has no more room, or before a row whose quotation is still open. */
  scan(text: usize, start: i32, end: i32, line: i32): i32 {
    this.text = text;
    this.end = text + end;
    this.next = start;
    this.line = line;
    this.texts.clear();
    let row = 0;
    while (this.next < end && row * ROW_FIELDS < this.rows.length && this.texts.hasRoomFor(this.verbatim.length)) {
      const listed = this.texts.count;
      const filled = this.readRow(row);
      if (filled > 0) row++;
      if (filled >= 0) continue;
      this.texts.count = listed;
      break;
    }
    return row;
  }

  /** Gives the number of cells up to the last that is filled, or −1 if the row does not end. */
  private readRow(row: i32): i32 {
    const width = this.verbatim.length;
    const room = this.rows.length / ROW_FIELDS;
    const delimiter = this.delimiter;
    const numbers = this.numbers;
    let at = this.text + this.next;
    let column = 0;
    let filled = 0;
    this.lineEnds = 0;
    do {
      const isKept = column < width;
      const takesNumbers = isKept && !this.verbatim[column];
      const shortEnd = takesNumbers && this.takesPoint ? this.decimal.readShort(at, delimiter) : 0;
      if (shortEnd && this.hasKnownShape(column)) {
        numbers[column * room + row] = this.decimal.value;
        filled = ++column;
        at = shortEnd;
        continue;
      }
      const start = this.afterPadding(at);
      // The end is found apart from the number, so the processor can start on the next cell meanwhile.
      at = load<u8>(start) === QUOTE ? this.endOfQuoted(start) : inline.always(nextStop(start, delimiter));
      if (!at) return -1;
      if (takesNumbers && this.isPlainNumber(start, at, column)) {
        numbers[column * room + row] = this.decimal.value;
        filled = column + 1;
      } else {
        if (isKept) numbers[column * room + row] = NaN;
        if (!isBlank(start, at)) {
          if (isKept) this.texts.add(column, row, this.text, start, at);
          filled = column + 1;
        }
      }
      column++;
    } while (load<u8>(at++) === delimiter);
    if (isReturnAndFeed(at - 1)) at++;
    if (filled > 0) for (let absent = column; absent < width; absent++) numbers[absent * room + row] = NaN;

    const entry = row * ROW_FIELDS;
    this.rows[entry] = this.next;
    this.rows[entry + 1] = this.line;
    this.rows[entry + 2] = column;
    this.rows[entry + 3] = filled;
    this.next = <i32>(at - this.text);
    this.line += this.lineEnds + 1;
    return filled;
  }

  /** In quotation marks or not. If so, `decimal` has it. */
  @inline
  private isPlainNumber(start: usize, end: usize, column: i32): bool {
    const isQuoted = load<u8>(start) === QUOTE;
    const takesComma = this.takesComma && (isQuoted || this.delimiter !== COMMA);
    let at = this.decimal.read(isQuoted ? start + 1 : start, this.takesPoint, takesComma);
    if (!at || (isQuoted && load<u8>(at++) !== QUOTE) || this.afterPadding(at) !== end) return false;
    return this.hasKnownShape(column);
  }

  /** Whether the host has seen a number of this column that is written as the one in `decimal`. */
  @inline
  private hasKnownShape(column: i32): bool {
    if (this.decimal.shape === NO_MARK) return true;
    const shape = column * SHAPES + this.decimal.shape;
    if (this.firstLines[shape] === 0) this.firstLines[shape] = this.line;
    return this.firstLines[shape] !== this.line;
  }

  /** The break after a cell that starts with a quotation mark, or 0 if the quotation does not end. */
  private endOfQuoted(start: usize): usize {
    const before = this.lineEnds;
    let at = nextStop(start + 1, QUOTE);
    while (load<u8>(at) !== QUOTE || load<u8>(at, 1) === QUOTE) {
      if (load<u8>(at) === QUOTE) at++;
      else if (!isReturnAndFeed(at)) this.lineEnds++;
      if (++at >= this.end) return 0;
      at = nextStop(at, QUOTE);
    }
    at = this.afterPadding(at + 1);
    if (this.isBreak(at)) return at;
    // As in `"good" outcome`, the marks are part of the text.
    if (this.lineEnds === before) return nextStop(start, this.delimiter);
    this.isMisquoted = true;
    return 0;
  }

  @inline
  private afterPadding(at: usize): usize {
    while (load<u8>(at) === SPACE && this.delimiter !== SPACE) at++;
    return at;
  }

  private isBreak(at: usize): bool {
    const byte = load<u8>(at);
    return byte === this.delimiter || byte === LINE_FEED || byte === RETURN;
  }
}

/** The next line end or `sought` byte, sixteen bytes at a time. */
function nextStop(at: usize, sought: i32): usize {
  let stops = 0;
  for (; stops === 0; at += 16) {
    const bytes = v128.load(at);
    const lineEnds = v128.or(i8x16.eq(bytes, i8x16.splat(LINE_FEED)), i8x16.eq(bytes, i8x16.splat(RETURN)));
    stops = i8x16.bitmask(v128.or(lineEnds, i8x16.eq(bytes, i8x16.splat(<i8>sought))));
  }
  return at - 16 + ctz(stops);
}

function isReturnAndFeed(at: usize): bool {
  return load<u8>(at) === RETURN && load<u8>(at, 1) === LINE_FEED;
}

/** Nothing but white space, in quotation marks or not. */
function isBlank(start: usize, end: usize): bool {
  let quotes = 0;
  for (let at = start; at < end; at++) {
    if (load<u8>(at) === QUOTE) quotes++;
    else if (load<u8>(at) > SPACE) return false;
  }
  return quotes <= 2;
}
