import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { decompress } from 'fzstd';
import { type ColumnMetaData, type Compressors, type FileMetaData, parquetMetadata, parquetSchema } from 'hyparquet';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { decompressLz4, decompressLz4Raw } from 'hyparquet-compressors';
import { snappyUncompressor } from 'hysnappy';
import * as z from 'zod';
import { sum } from '../../base/arrays.ts';
import { InputError } from '../../base/errors.ts';
import { once } from '../../base/memo.ts';
import { requireExpansion } from '../limits.ts';
import type { Table } from '../table.ts';
import { type Cell, isPlainNumber, rowPlaces, TableBuilder, type TableOptions } from '../table-builder.ts';
import { asDamage, damaged } from './damage.ts';
import { type Page, pagesOf } from './parquet-pages.ts';
import { dateText } from './shown-numbers.ts';

const FORMAT = 'Parquet file';
/** An interval is months, days and milliseconds. */
const RECORD_TYPES = ['JSON', 'BSON', 'INTERVAL'];

const snappy = once(snappyUncompressor);

const namedRange = z.object({ kind: z.literal('range'), name: z.string(), start: z.int(), step: z.int() });

export function readParquet(bytes: Buffer, name: string, options: TableOptions): Table {
  try {
    return readColumns(bytes, name, options);
  } catch (error) {
    throw asDamage(error, name, FORMAT);
  }
}

function readColumns(file: Buffer, name: string, options: TableOptions): Table {
  const metadata = parquetMetadata(footerOf(file));
  const chunks = metadata.row_groups.flatMap((group) => group.columns);
  if (chunks.some((chunk) => chunk.meta_data?.codec === 'LZO')) {
    const fix = 'Save it with Snappy, Zstandard, gzip, Brotli or LZ4.';
    throw new InputError({ place: name, problem: 'It is compressed with LZO, which psymark does not read.', fix });
  }
  const declaredBytes = sum(chunks.map((chunk) => Number(chunk.meta_data?.total_uncompressed_size)));
  requireExpansion(declaredBytes, file.byteLength, name);
  const schema = parquetSchema(metadata);
  const fields = schema.children;
  const names = fields.map(({ element }) => element.name);
  const ranges = rangeIndexes(metadata);
  const table = new TableBuilder(name, [...names, ...ranges.map((range) => range.name)], options);
  const rowCount = Number(metadata.num_rows);
  table.reserve(rowCount);
  for (const [at, { start, step }] of ranges.entries()) {
    for (let row = 0; row < rowCount; row++) table.set(names.length + at, row, start + row * step);
  }

  const plain = new Map<string, number>();
  for (const [column, { element, children }] of fields.entries()) {
    const isCompound = children.length > 0 || RECORD_TYPES.includes(element.converted_type ?? '');
    if (!isCompound && element.repetition_type !== 'REPEATED') plain.set(element.name, column);
    else {
      const place = `${name}, column "${element.name}"`;
      const fix = 'Give each value a column of its own, or leave this one out with `exclude`.';
      table.columns[column].fault = { row: 0, problem: { place, problem: 'Its cells are lists or records.', fix } };
    }
  }
  const compressors = compressorsWithin(declaredBytes);
  let [rowStart, cells] = [0, 0];
  for (const group of metadata.row_groups) {
    const rows = Number(group.num_rows);
    if (!(rows >= 0 && rowStart + rows <= rowCount)) throw damaged(name, FORMAT, 'its groups have too many rows');
    for (const { meta_data: chunk, file_path } of group.columns) {
      if (!chunk || file_path) throw damaged(name, FORMAT, 'a column is not in it');
      const column = plain.get(chunk.path_in_schema[0]);
      if (column === undefined) continue;
      let row = rowStart;
      const { type, codec, path_in_schema: pathInSchema } = chunk;
      const { element } = fields[column];
      const schemaPath = [schema, fields[column]];
      const decoder = { type, codec, pathInSchema, schemaPath, element, compressors, parsers: DEFAULT_PARSERS };
      for (const page of pagesOf(storedBytesOf(file, chunk), rows, decoder)) {
        setCells(table, column, row, page);
        row += page.places.length;
      }
      cells += row - rowStart;
    }
    rowStart += rows;
  }
  if (cells !== rowCount * plain.size) throw damaged(name, FORMAT, 'its columns differ in length');
  return table.finish(rowCount, rowPlaces(name), 'point');
}

/** The file ends with its metadata, their length in four bytes, and four of a signature. */
function footerOf(file: Buffer): ArrayBuffer {
  return new Uint8Array(file.subarray(-8 - file.readUInt32LE(file.length - 8))).buffer;
}

function storedBytesOf(file: Buffer, chunk: ColumnMetaData): Buffer {
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  return file.subarray(start, start + Number(chunk.total_compressed_size));
}

function setCells(table: TableBuilder, column: number, first: number, { values, places }: Page): void {
  if (values instanceof Float64Array && copyPlain(values, places, table.columns[column].numbers.subarray(first)))
    return;
  for (let row = 0; row < places.length; row++) {
    table.set(column, first + row, places[row] < 0 ? Number.NaN : cellOf(values[places[row]]));
  }
}

/** Gives up at a number that is not plain. */
function copyPlain(values: Float64Array, places: Int32Array, numbers: Float64Array): boolean {
  for (let row = 0; row < places.length; row++) {
    numbers[row] = places[row] < 0 ? Number.NaN : values[places[row]];
    if (!isPlainNumber(numbers[row])) return false;
  }
  return true;
}

/** For an index that counts up, as ids may, pandas stores no column but only a note. */
function rangeIndexes({ key_value_metadata: notes }: FileMetaData): z.output<typeof namedRange>[] {
  const note = notes?.find(({ key }) => key === 'pandas')?.value;
  const indexes: unknown[] = JSON.parse(note ?? '{}').index_columns ?? [];
  return indexes.flatMap((index) => namedRange.safeParse(index).data ?? []);
}

/** A whole number of 64 bits stays one where a double would lose digits, as of an id. */
function cellOf(value: Cell | Date): Cell {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  return value instanceof Date ? dateText(value.getTime() / 1000) : (value ?? Number.NaN);
}

/** No page may be larger than the file says that all of them are. */
function compressorsWithin(most: number): Compressors {
  const limit = (size: number) => ({ maxOutputLength: Math.min(size, most) || 1 });
  return {
    SNAPPY: (page, size) => snappy()(page, Math.min(size, most)),
    // The library fails on the empty dictionary of a column without values.
    LZ4: (page, size) => (size > 0 ? decompressLz4(page, Math.min(size, most)) : new Uint8Array()),
    LZ4_RAW: (page, size) => (size > 0 ? decompressLz4Raw(page, Math.min(size, most)) : new Uint8Array()),
    GZIP: (page, size) => gunzipSync(page, limit(size)),
    BROTLI: (page, size) => brotliDecompressSync(page, limit(size)),
    ZSTD: (page, size) => decompress(page, new Uint8Array(Math.min(size, most))),
  };
}
