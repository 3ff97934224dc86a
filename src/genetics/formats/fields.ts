import { InputError } from '../../base/errors.ts';
import { chromosomeCode, type VariantsBuilder } from './variants.ts';

export const TAB = 9;
const NEWLINE = 10;
const RETURN = 13;
const SPACE = 32;
const POINT = 46;
const ZERO = 48;
const TENTHS = Float64Array.from({ length: 16 }, (_, digits) => 10 ** -digits);

/** One line of a text file, read as bytes: a string for each cell would take most of the time and memory. */
export class Fields {
  bytes: Buffer = Buffer.alloc(0);
  /** The next byte to read. */
  at = 0;
  /** From 1, or 0 where the line was reached by a jump. */
  number = 0;
  count = 0;
  protected start = 0;
  protected readonly starts: number[] = [];
  protected readonly ends: number[] = [];
  private readonly file: string;
  private chromosomeName = '';
  private chromosomeCode = 0;

  constructor(file: string) {
    this.file = file;
  }

  /** `bytes` must end in a line feed. */
  moveTo(bytes: Buffer, start: number): void {
    this.bytes = bytes;
    this.start = start;
    this.at = start;
  }

  /** Skips spaces, and says whether the line ends there. */
  isBlank(): boolean {
    while (this.bytes[this.at] <= SPACE && this.bytes[this.at] !== NEWLINE) this.at++;
    return this.bytes[this.at] === NEWLINE;
  }

  nextLine(): number {
    return (this.bytes[this.at] === NEWLINE ? this.at : this.bytes.indexOf(NEWLINE, this.at)) + 1;
  }

  startsWith(prefix: string): boolean {
    for (let at = 0; at < prefix.length; at++) if (this.bytes[this.start + at] !== prefix.charCodeAt(at)) return false;
    return true;
  }

  /** Finds up to `most` fields, and stops before the next. With `tabsOnly`, a field may hold spaces. */
  split(most = Number.POSITIVE_INFINITY, tabsOnly = false): number {
    const { bytes, starts, ends } = this;
    const highestBreak = tabsOnly ? RETURN : SPACE;
    let count = 0;
    let at = this.start;
    for (let byte = bytes[at]; ; count++) {
      while (byte <= SPACE && byte !== NEWLINE) byte = bytes[++at];
      if (byte === NEWLINE || count === most) break;
      starts[count] = at;
      while (byte > highestBreak) byte = bytes[++at];
      ends[count] = at;
    }
    this.at = at;
    this.count = count;
    return count;
  }

  text(field: number): string {
    return this.bytes.toString('utf8', this.starts[field], this.ends[field]);
  }

  texts(tabsOnly = false): string[] {
    return Array.from({ length: this.split(undefined, tabsOnly) }, (_, field) => this.text(field));
  }

  includes(field: number, byte: number): boolean {
    for (let at = this.starts[field]; at < this.ends[field]; at++) if (this.bytes[at] === byte) return true;
    return false;
  }

  equals(field: number, text: string): boolean {
    const start = this.starts[field];
    if (this.ends[field] - start !== text.length) return false;
    for (let at = 0; at < text.length; at++) if (this.bytes[start + at] !== text.charCodeAt(at)) return false;
    return true;
  }

  copyText(field: number, variants: VariantsBuilder): void {
    variants.addText(this.bytes, this.starts[field], this.ends[field]);
  }

  chromosome(field: number): number {
    if (!this.equals(field, this.chromosomeName)) {
      this.chromosomeName = this.text(field);
      this.chromosomeCode = chromosomeCode(this.chromosomeName);
    }
    return this.chromosomeCode;
  }

  position(field: number): number {
    const { at } = this;
    this.at = this.starts[field];
    const position = this.readNumber();
    const isWhole = this.at === this.ends[field] && position === (position | 0);
    this.at = at;
    if (isWhole) return position;
    throw this.error(`The position "${this.text(field)}" is not a whole number.`, 'Check the order of the columns.');
  }

  /** Reads a number at `at`, and moves past it. NaN if there is none. */
  readNumber(): number {
    const { bytes, at: start } = this;
    let at = start;
    let digits = 0;
    let point = -1;
    for (; ; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) digits = 10 * digits + digit;
      else if (bytes[at] === POINT && point < 0) point = at;
      else break;
    }
    this.at = at;
    if (at - start > 15 || (bytes[at] | 32) === 101 || bytes[at] === 45) return this.readRareNumber(start);
    if (point < 0) return at > start ? digits : Number.NaN;
    return at - start > 1 ? digits * TENTHS[at - point - 1] : Number.NaN;
  }

  /** One with a sign, an exponent or very many digits. */
  private readRareNumber(start: number): number {
    const [text] = /^[-+.\de]*/i.exec(this.bytes.toString('latin1', start, start + 64)) ?? [''];
    this.at = start + text.length;
    return Number(text);
  }

  error(problem: string, fix: string): InputError {
    const opening = this.bytes.toString('utf8', this.start, this.start + 24).split('\n')[0];
    const line = this.number > 0 ? `line ${this.number}` : `the line that starts "${opening.replace(/\s+/g, ' ')}"`;
    return new InputError({ place: `${this.file}, ${line}`, problem, fix });
  }
}
