import { sharedArray, sum } from '../../base/arrays.ts';

/** Chromosomes are numbered as PLINK numbers them: 1 to 22, then these. Any other contig is 0. */
export const X = 23;
const NAMED = ['X', 'Y', 'XY', 'MT'];
const SYNONYMS = new Map([
  ['M', 'MT'],
  ['PAR1', 'XY'],
  ['PAR2', 'XY'],
]);

/** `chr7`, `07` and `7` are one chromosome. */
export function chromosomeCode(name: string): number {
  const bare = name.toUpperCase().replace(/^CHR/, '');
  // pandas writes 1.0 in a column that has a gap.
  if (/^\d+(?:\.0+)?$/.test(bare)) return Number(bare) < X + NAMED.length ? Number(bare) : 0;
  const named = NAMED.indexOf(SYNONYMS.get(bare) ?? bare);
  return named < 0 ? 0 : X + named;
}

export const chromosomeName = (code: number): string => NAMED[code - X] ?? String(code);

export const isAutosome = (code: number): boolean => code > 0 && code < X;

/**
 * The variants of a cohort in the order of its files, at about 45 bytes each, in memory that threads share.
 * Every call and dosage counts copies of the counted allele: ALT, a bim's first allele, or a gen or BGEN file's second.
 * A site with several ALT alleles is one variant for each of them.
 */
export interface Variants {
  readonly count: number;
  readonly chromosomes: Uint8Array;
  readonly positions: Int32Array;
  /** 0 at a site with two alleles. At one with more, which ALT allele is counted, from 1. */
  readonly alternates: Uint8Array;
  /** The imputation quality that the file states, or NaN. */
  readonly qualities: Float32Array;
  /** Where the variant is in its file, in whatever way its format needs. */
  readonly records: Float64Array;
  /** Each variant's id, counted allele and other allele, end to end. */
  readonly text: Uint8Array;
  /** Variant v's three texts start at `starts[3v]`, `[3v + 1]` and `[3v + 2]`; each ends where the next starts. */
  readonly starts: Uint32Array;
}

function textAt({ text, starts }: Variants, slot: number): string {
  let value = '';
  for (let at = starts[slot]; at < starts[slot + 1]; at++) value += String.fromCharCode(text[at]);
  return value;
}

export const idOf = (variants: Variants, variant: number): string => textAt(variants, 3 * variant);
export const countedAlleleOf = (variants: Variants, variant: number): string => textAt(variants, 3 * variant + 1);
export const otherAlleleOf = (variants: Variants, variant: number): string => textAt(variants, 3 * variant + 2);

type Column = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array;

function resized<Values extends Column>(values: Values, length: number): Values {
  const Type = values.constructor as new (buffer: SharedArrayBuffer) => Values;
  const larger = new Type(new SharedArrayBuffer(length * values.BYTES_PER_ELEMENT));
  larger.set(values);
  return larger;
}

/** End to end. */
export function joinVariants(parts: readonly Variants[]): Variants {
  if (parts.length === 1) return parts[0];
  function join<Key extends Exclude<keyof Variants, 'count'>>(key: Key): Variants[Key] {
    const all = resized(parts[0][key], sum(parts.map((part) => part[key].length)));
    let start = 0;
    for (const part of parts) {
      all.set(part[key], start);
      start += part[key].length;
    }
    return all;
  }
  const count = sum(parts.map((part) => part.count));
  const starts = sharedArray(Uint32Array, 3 * count + 1);
  let slot = 0;
  for (const part of parts) {
    const before = starts[slot];
    for (let own = 1; own < part.starts.length; own++) starts[++slot] = before + part.starts[own];
  }
  return {
    count,
    chromosomes: join('chromosomes'),
    positions: join('positions'),
    alternates: join('alternates'),
    qualities: join('qualities'),
    records: join('records'),
    text: join('text'),
    starts,
  };
}

/** The bytes of an rs number and two alleles. */
const USUAL_TEXT = 14;

/** For each variant, call `add`, then `addText` for its id, its counted allele and its other allele. */
export class VariantsBuilder {
  count = 0;
  private chromosomes = new Uint8Array(0);
  private positions = new Int32Array(0);
  private alternates = new Uint8Array(0);
  private qualities = new Float32Array(0);
  private records = new Float64Array(0);
  private text = new Uint8Array(0);
  private starts = new Uint32Array(1);
  private texts = 0;

  add(chromosome: number, position: number, record: number, alternate = 0, quality = Number.NaN): void {
    if (this.count === this.positions.length) this.reserve(Math.max(4096, 2 * this.count));
    const variant = this.count++;
    this.chromosomes[variant] = chromosome;
    this.positions[variant] = position;
    this.records[variant] = record;
    this.alternates[variant] = alternate;
    this.qualities[variant] = quality;
  }

  addText(bytes: Uint8Array, start = 0, end = bytes.length): void {
    let used = this.starts[this.texts];
    if (used + end - start > this.text.length) this.text = resized(this.text, 4 * (used + end - start) + 65536);
    const { text } = this;
    for (let at = start; at < end; at++) text[used++] = bytes[at];
    this.starts[++this.texts] = used;
  }

  /** Starts again in the same memory. */
  clear(): void {
    this.count = 0;
    this.texts = 0;
  }

  finish(): Variants {
    const { count, texts } = this;
    return {
      count,
      chromosomes: this.chromosomes.subarray(0, count),
      positions: this.positions.subarray(0, count),
      alternates: this.alternates.subarray(0, count),
      qualities: this.qualities.subarray(0, count),
      records: this.records.subarray(0, count),
      text: this.text.subarray(0, this.starts[texts]),
      starts: this.starts.subarray(0, texts + 1),
    };
  }

  /** Makes room for this many variants in all. Room that is never used takes no memory. */
  reserve(capacity: number): void {
    this.chromosomes = resized(this.chromosomes, capacity);
    this.positions = resized(this.positions, capacity);
    this.alternates = resized(this.alternates, capacity);
    this.qualities = resized(this.qualities, capacity);
    this.records = resized(this.records, capacity);
    this.starts = resized(this.starts, 3 * capacity + 1);
    if (this.text.length < USUAL_TEXT * capacity) this.text = resized(this.text, USUAL_TEXT * capacity);
  }
}
