// Parquet's code for small whole numbers: runs of one value, between runs of values that are packed into bits.
import { readVarInt } from 'hyparquet/src/thrift.js';

const PACKED_GROUP = 8;

/** `count` numbers of `width` bits. hyparquet's own decoder follows a damaged run for as long as it claims to be. */
export function decodeRuns(bytes: Uint8Array, width: number, count: number): Int32Array {
  const numbers = new Int32Array(count);
  // With room to read a whole word at the last byte.
  const padded = Buffer.concat([bytes], bytes.length + 4);
  const view = new DataView(padded.buffer, padded.byteOffset, padded.length);
  const reader = { view, offset: 0 };
  for (let filled = 0; filled < count && width > 0; ) {
    const header = readVarInt(reader) >>> 0;
    const isPacked = header % 2 === 1;
    const length = Math.min((header >>> 1) * (isPacked ? PACKED_GROUP : 1), count - filled);
    const start = reader.offset;
    reader.offset += Math.ceil(((isPacked ? length : 1) * width) / 8);
    if (reader.offset > bytes.length) throw new Error('a run passes the end of its page');
    if (!isPacked) numbers.fill(bitsAt(view, start, 0, width), filled, filled + length);
    else for (let at = 0; at < length; at++) numbers[filled + at] = bitsAt(view, start, at * width, width);
    filled += length;
  }
  return numbers;
}

/** Four bytes hold any 25 bits, which number more rows than a table may have. */
function bitsAt(view: DataView, start: number, bit: number, width: number): number {
  return (view.getInt32(start + (bit >>> 3), true) >> (bit & 7)) & (-1 >>> (32 - width));
}
