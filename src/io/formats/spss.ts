// SPSS system files, .sav and .zsav.
import { isAscii } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import type { ColumnBuilder } from '../column-builder.ts';
import { isEncoding, notText } from '../files/read-file.ts';
import type { FileOptions } from '../read-table.ts';
import { labelKey, type Table, textAt } from '../table.ts';
import { type Cell, isPlainNumber, rowPlaces, TableBuilder } from '../table-builder.ts';
import { clockText, dateText, zeroPadded } from './shown-numbers.ts';
import { casesOf, SYSTEM_MISSING } from './spss-cases.ts';
import { type Dictionary, readDictionary, type Variable } from './spss-dictionary.ts';

type Decode = (bytes: Buffer) => string;

/** Takes one variable's value from a case to the table. */
type Reader = (record: DataView, row: number) => void;

interface Destination {
  readonly variable: Variable;
  readonly dictionary: Dictionary;
  readonly decode: Decode;
  readonly table: TableBuilder;
  readonly column: number;
}

/** Times count seconds from the eve of the Gregorian calendar. */
const EPOCH = Date.UTC(1582, 9, 14) / 1000;
/** DATE, DATETIME, ADATE, JDATE, MOYR, QYR, WKYR, EDATE, SDATE and YMDHMS; TIME, DTIME and MTIME; N. */
const FORMATS = { dates: [20, 22, 23, 24, 28, 29, 30, 38, 39, 41], times: [21, 25, 40], zeroPadded: 16 };
const CODE_PAGES = new Map([
  [932, 'shift_jis'],
  [936, 'gbk'],
  [949, 'euc-kr'],
  [950, 'big5'],
  [28591, 'iso-8859-1'],
  [28592, 'iso-8859-2'],
  [28605, 'iso-8859-15'],
  [65001, 'utf-8'],
]);

export function readSpss(bytes: Buffer, name: string, options: FileOptions): Table {
  const dictionary = readDictionary(bytes, name);
  const { variables, cases } = dictionary;
  const decode = decoderFor(dictionary, options.encoding);
  const names = variables.map((variable) => decode(variable.name));
  const table = new TableBuilder(name, names, options);
  const readers = variables.map((variable, column) =>
    (variable.width > 0 ? textReader : numberReader)({ variable, dictionary, decode, table, column }),
  );
  let rows = 0;
  for (const record of casesOf(dictionary)) {
    // The number of cases is trusted only as far as the file's size bears it out.
    table.reserve(rows + 1, Math.min(cases, bytes.length / variables.length));
    for (const read of readers) read(record, rows);
    rows++;
  }
  for (const [column, variable] of variables.entries()) {
    if (options.valueLabels === false || variable.labels.length === 0) continue;
    const labels = variable.labels.map(({ value, label }): [string, string] => [
      String(storedValue(value, variable, dictionary, decode)),
      decode(label).trim(),
    ]);
    applyLabels(table.columns[column], rows, labels, !variable.isOrdered);
  }
  return table.finish(rows, rowPlaces(name), 'point');
}

/** What the file declares outranks `encoding`. Old files declare only ASCII, whatever they hold. */
function decoderFor({ encodingName = '', codePage = 0, cursor }: Dictionary, encoding = 'utf-8'): Decode {
  const label = [encodingName, CODE_PAGES.get(codePage) ?? `windows-${codePage}`].find(isEncoding) ?? encoding;
  return (bytes) => {
    const end = bytes.findLastIndex((byte) => byte !== 0 && byte !== 32) + 1;
    if (isAscii(bytes)) return bytes.toString('latin1', 0, end);
    try {
      // SPSS cuts a text at its variable's width, even within a character. As a stream, that part is left out.
      return new TextDecoder(label, { fatal: true }).decode(bytes.subarray(0, end), { stream: true });
    } catch {
      throw notText(cursor.name, label);
    }
  };
}

function storedValue(bytes: Buffer, { width }: Variable, { cursor }: Dictionary, decode: Decode): string | number {
  return width > 0 ? decode(bytes) : cursor.over(bytes).double();
}

function textReader({ variable, decode, table, column }: Destination): Reader {
  const missing = variable.missing.map(decode);
  return ({ buffer, byteOffset, byteLength }, row) => {
    const record = new Uint8Array(buffer, byteOffset, byteLength);
    const text = decode(Buffer.concat(variable.parts.map(({ start, end }) => record.subarray(start, end))));
    table.set(column, row, missing.includes(text) ? Number.NaN : text);
  };
}

function numberReader({ variable, dictionary: { cursor }, table, column }: Destination): Reader {
  const {
    parts: [{ start }],
    format,
    missingRange: [low, high] = [Infinity, -Infinity],
  } = variable;
  const missing = variable.missing.map((bytes) => cursor.over(bytes).double());
  const [show, builder] = [showerFor(format), table.columns[column]];
  return (record, row) => {
    const value = record.getFloat64(start, cursor.isLittleEndian);
    const isMissing =
      !(value > SYSTEM_MISSING) || (value >= low && value <= high) || (missing.length > 0 && missing.includes(value));
    if (isMissing) builder.numbers[row] = Number.NaN;
    else if (!show && isPlainNumber(value)) builder.numbers[row] = value;
    else table.set(column, row, show ? show(value) : value);
  };
}

function showerFor({ type, width }: Variable['format']): ((value: number) => Cell) | undefined {
  if (FORMATS.dates.includes(type)) return (value) => dateText(EPOCH + value);
  if (FORMATS.times.includes(type)) return clockText;
  return type === FORMATS.zeroPadded ? (value) => zeroPadded(value, width) : undefined;
}

/** Labels take the place of codes where each code that occurs has one of its own. The codes stay as the numbers. */
function applyLabels(column: ColumnBuilder, rows: number, labels: [string, string][], isNominal: boolean): void {
  const labelOf = new Map(labels.map(([code, label]) => [labelKey(code), label]));
  const codes = Array.from({ length: rows }, (_, row) => textAt(column, row));
  const shown = new Map([...new Set(codes)].flatMap((code) => (code ? [[code, labelOf.get(labelKey(code))]] : [])));
  const distinct = new Set([...shown.values()].flatMap((label) => (label ? labelKey(label) : [])));
  const isComplete = distinct.size === shown.size;
  const synonyms = new Map(
    labels.map(([code, label]) => (isComplete ? [labelKey(code), label] : [labelKey(label), code])),
  );
  // A name that the cells themselves have is never taken for another.
  for (const spelling of isComplete ? distinct : shown.keys()) synonyms.delete(labelKey(spelling));
  column.valueLabels = { isNominal: isComplete && isNominal && shown.size > 0, synonyms };
  if (!isComplete) return;
  for (const [row, code] of codes.entries()) if (code) column.texts[row] = shown.get(code) ?? code;
}
