import { unguardFormula } from './formula-guard.ts';
import { type DecimalMark, parseNumber } from './numbers.ts';

const MISSING = /^(?:|\.|\?|#?n\/?a|n\.a\.?|-?nan|null|missing|<na>|#n\/a n\/a|#nv|#null!|-?1\.#(?:ind|qnan))$/i;
/** Of pandas' dates and of databases. In other letter case they could be labels. */
const EXACTLY_MISSING = ['NaT', '\\N'];
/** `#DIV/0!`, `#NAME?`, and their like in other languages. */
const ERROR = /^#[¡¿]?[\p{Lu}/0]{3,12}[!?]$/u;
const LEADING_ZERO = /^0\d/;
const MOST_REMEMBERED = 5000;

/** What a cell's text means, whichever column it is in. */
export interface Reading {
  /** NaN if it is no number. */
  readonly value: number;
  /** Absent if the cell is missing. */
  readonly text?: string;
  /** Whether the number says all that the text does, as it does not for `007`. */
  readonly isFaithful: boolean;
  /** The decimal mark that it shows, or in `1.234` and `1,234` may show. */
  readonly mark?: DecimalMark;
  readonly couldBeThousands: boolean;
  /** Set if the cell is missing because a spreadsheet could not work it out. */
  readonly error?: string;
}

const NOTHING: Reading = { value: Number.NaN, isFaithful: true, couldBeThousands: false };

export class CellReader {
  readonly decimal?: DecimalMark;
  /** A long table repeats its labels, so each is read and stored once. So many that they are ids end that. */
  private readonly labels = new Map<string, Reading>();

  constructor(decimal?: DecimalMark) {
    this.decimal = decimal;
  }

  read(cell: string): Reading {
    const isRemembering = this.labels.size < MOST_REMEMBERED;
    const known = isRemembering && this.labels.get(cell);
    if (known) return known;
    const text = cell.trim();
    const reading = MISSING.test(text) || EXACTLY_MISSING.includes(text) ? NOTHING : this.readFilled(text);
    if (isRemembering && Number.isNaN(reading.value)) this.labels.set(cell, reading);
    return reading;
  }

  private readFilled(text: string): Reading {
    if (ERROR.test(text)) return { ...NOTHING, error: text };
    const point = this.numberIn(text, 'point');
    const comma = this.numberIn(text, 'comma');
    const couldBeThousands = Math.abs(point - comma) > 0;
    const isComma = Number.isNaN(point) || (couldBeThousands && text.includes(','));
    const value = isComma ? comma : point;
    return {
      value,
      text: unguardFormula(text),
      isFaithful: Math.abs(value) <= Number.MAX_SAFE_INTEGER && !LEADING_ZERO.test(text),
      mark: Object.is(point, comma) ? undefined : isComma ? 'comma' : 'point',
      couldBeThousands,
    };
  }

  private numberIn(text: string, mark: DecimalMark): number {
    return (this.decimal ?? mark) === mark ? parseNumber(text, mark) : Number.NaN;
  }
}
