import { inflateSync } from 'node:zlib';
import { sum } from '../../base/arrays.ts';
import { LIMITS, requireExpansion, requireWithin } from '../limits.ts';
import { asDamage, damaged } from './damage.ts';
import { type Cursor, SPSS } from './spss-cursor.ts';
import { type Dictionary, SLOT_BYTES } from './spss-dictionary.ts';

export const SYSTEM_MISSING = -Number.MAX_VALUE;
const COMPRESSION = { none: 0, zlib: 2 };
/** Any other code is a small whole number plus the bias. */
const CODE = { padding: 0, end: 252, literal: 253, spaces: 254, missing: 255 };
const SPACES = 0x2020_2020_2020_2020n;

/** The bytes of each case, which last until the next. */
export function* casesOf(dictionary: Dictionary): Generator<DataView> {
  const { cursor, compression, caseBytes, cases } = dictionary;
  let count = 0;
  if (compression === COMPRESSION.none) {
    for (; count !== cases && !cursor.isAtEnd; count++) yield viewOf(cursor.take(caseBytes));
  } else {
    const codes = compression === COMPRESSION.zlib ? inflated(cursor) : cursor.bytes.subarray(cursor.at);
    const expander = new Expander(codes, dictionary);
    for (; count !== cases && expander.fillRecord(); count++) yield expander.record;
  }
  if (count < cases) throw damaged(cursor.name, SPSS, `it has ${count} of its ${cases} cases`);
}

/** Eight codes, one for each slot, are followed by the slots that no code stands for. */
class Expander {
  readonly record: DataView;
  private readonly codes: DataView;
  private readonly dictionary: Dictionary;
  private at = 0;
  private literal = SLOT_BYTES;

  constructor(codes: Buffer, dictionary: Dictionary) {
    this.record = new DataView(new ArrayBuffer(dictionary.caseBytes));
    this.codes = viewOf(codes);
    this.dictionary = dictionary;
  }

  /** Whether there was another case. */
  fillRecord(): boolean {
    const { record, codes } = this;
    const { bias, caseBytes, cursor } = this.dictionary;
    const size = codes.byteLength;
    let filled = 0;
    while (filled < caseBytes && this.at < size) {
      const code = codes.getUint8(this.at);
      if (code === CODE.end || (code === CODE.literal && this.literal + SLOT_BYTES > size)) break;
      if (code === CODE.literal) {
        // Copied as a double, a text's bytes could change.
        record.setInt32(filled, codes.getInt32(this.literal, true), true);
        record.setInt32(filled + 4, codes.getInt32(this.literal + 4, true), true);
        this.literal += SLOT_BYTES;
      } else if (code === CODE.spaces) record.setBigInt64(filled, SPACES);
      else record.setFloat64(filled, code === CODE.missing ? SYSTEM_MISSING : code - bias, cursor.isLittleEndian);
      if (code !== CODE.padding) filled += SLOT_BYTES;
      if (++this.at % SLOT_BYTES > 0) continue;
      this.at = this.literal;
      this.literal += SLOT_BYTES;
    }
    if (filled > 0 && filled < caseBytes) throw damaged(cursor.name, SPSS, 'it ends within a case');
    return filled > 0;
  }
}

const viewOf = ({ buffer, byteOffset, length }: Buffer) => new DataView(buffer, byteOffset, length);

/** A .zsav file holds those codes in zlib blocks, which a trailer lists. */
function inflated(cursor: Cursor): Buffer {
  const { bytes, name } = cursor;
  const [, trailerStart] = [cursor.long(), cursor.long()];
  const trailer = cursor.over(bytes.subarray(trailerStart));
  trailer.take(8 + 8 + 4);
  const blocks = trailer.list(() => {
    const [, start] = [trailer.long(), trailer.long()];
    const size = trailer.integer() >>> 0;
    return { size, stored: bytes.subarray(start, start + trailer.integer()) };
  });
  const total = sum(blocks.map(({ size }) => size));
  requireExpansion(total, bytes.length, name);
  requireWithin(LIMITS.bytesAtOnce, total, 'bytes once it is decompressed', name);
  try {
    return Buffer.concat(blocks.map(({ size, stored }) => inflateSync(stored, { maxOutputLength: size })));
  } catch (error) {
    throw asDamage(error, name, SPSS);
  }
}
