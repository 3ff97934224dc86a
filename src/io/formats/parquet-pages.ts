// A column's pages, with numbers left in typed arrays. `parquetRead` makes an object of each, and holds them all at once.
import type { DecodedArray, Encoding, PageHeader } from 'hyparquet';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { decompressPage, readDataPage } from 'hyparquet/src/datapage.js';
import { decodeRuns } from './parquet-runs.ts';
import { type ColumnDecoder, converted } from './parquet-values.ts';

export interface Page {
  readonly values: DecodedArray;
  /** For each row, the place of its value among `values`, or −1 if it has none. */
  readonly places: Int32Array;
}

/** The pages of a column that is no list or record, within one group of `rows`. */
export function* pagesOf(chunk: Uint8Array, rows: number, decoder: ColumnDecoder): Generator<Page> {
  const reader = { view: viewOf(chunk), offset: 0 };
  let dictionary: DecodedArray = [];
  for (let left = rows; left > 0; ) {
    const header = parquetHeader(reader);
    if (!(header.compressed_page_size >= 0)) throw new Error('a page has no size');
    if (header.type === 'DICTIONARY_PAGE') {
      dictionary = converted(readPage(reader, header, decoder, undefined, 0).data ?? [], decoder);
      continue;
    }
    const { num_values: count = -1, encoding = 'PLAIN' } = header.data_page_header ?? header.data_page_header_v2 ?? {};
    if (!(count >= 0 && count <= left)) throw new Error('a page has more rows than its group');
    const start = reader.offset;
    reader.offset += header.compressed_page_size;
    const { levels, body } = partsOf(chunk.subarray(start, reader.offset), header, decoder);
    const present = levels ? decodeRuns(levels, 1, count) : new Int32Array(count).fill(1);
    const filled = countOf(present);
    const indexes = encoding.endsWith('_DICTIONARY') ? decodeRuns(body.subarray(1), body[0], filled) : undefined;
    const values = indexes ? dictionary : valuesIn(body, filled, encoding, decoder);
    yield { values, places: toPlaces(present, indexes, values.length) };
    left -= count;
  }
}

/** The levels say which rows have a value. The second version of pages leaves them uncompressed. */
function partsOf(stored: Uint8Array, header: PageHeader, { codec, compressors, element }: ColumnDecoder) {
  const isOptional = element.repetition_type !== 'REQUIRED';
  const { uncompressed_page_size: size, data_page_header_v2: second } = header;
  if (!second) {
    const page = decompressPage(stored, size, codec, compressors);
    const end = isOptional ? 4 + viewOf(page).getUint32(0, true) : 0;
    return { levels: isOptional ? page.subarray(4, end) : undefined, body: page.subarray(end) };
  }
  const start = second.repetition_levels_byte_length;
  const end = start + second.definition_levels_byte_length;
  const rest = stored.subarray(end);
  const body = second.is_compressed && size > end ? decompressPage(rest, size - end, codec, compressors) : rest;
  return { levels: isOptional ? stored.subarray(start, end) : undefined, body };
}

function valuesIn(body: Uint8Array, count: number, encoding: Encoding, decoder: ColumnDecoder): DecodedArray {
  if (count === 0) return [];
  // Only truth values are stored as runs, after their length in four bytes.
  if (encoding === 'RLE') return Array.from(decodeRuns(body.subarray(4), 1, count), Boolean);
  // Without a path in the schema, the library looks for no levels.
  const header = {
    num_values: count,
    encoding,
    definition_level_encoding: 'RLE',
    repetition_level_encoding: 'RLE',
  } as const;
  return converted(readDataPage(body, header, { ...decoder, schemaPath: [] }).dataPage, decoder);
}

function countOf(present: Int32Array): number {
  let count = 0;
  for (let row = 0; row < present.length; row++) count += present[row];
  return count;
}

/** Overwrites `present`. Without `indexes` into a dictionary, the values come in turn. */
function toPlaces(present: Int32Array, indexes: Int32Array | undefined, valueCount: number): Int32Array {
  for (let row = 0, next = 0; row < present.length; row++) {
    if (present[row] === 0) present[row] = -1;
    else {
      present[row] = indexes ? indexes[next++] : next++;
      if (present[row] >>> 0 >= valueCount) throw new Error('a value is not in its page');
    }
  }
  return present;
}

const viewOf = ({ buffer, byteOffset, length }: Uint8Array) => new DataView(buffer, byteOffset, length);
