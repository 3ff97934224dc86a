// What a Parquet column's stored values mean.
import type { DecodedArray, SchemaElement } from 'hyparquet';
import type { readPage } from 'hyparquet/src/column.js';
import { convert } from 'hyparquet/src/convert.js';
import { clockText } from './shown-numbers.ts';

export type ColumnDecoder = Parameters<typeof readPage>[2];

const TICKS_IN_SECOND = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };

/** Into dates, times, texts and decimals where the schema says so, and numbers into doubles where those hold them. */
export function converted(stored: DecodedArray, decoder: ColumnDecoder): DecodedArray {
  const { element } = decoder;
  if (element.converted_type === 'DECIMAL') return [...stored].map((value) => decimalOf(value, element.scale ?? 0));
  const unit = timeUnitOf(element);
  if (unit) return [...stored].map((ticks) => clockText(Number(ticks) / TICKS_IN_SECOND[unit]));

  const values = convert(stored, decoder);
  if (values instanceof Float32Array || values instanceof Int32Array) return new Float64Array(values);
  if (!(values instanceof BigInt64Array)) return values;
  const numbers = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) numbers[at] = Number(values[at]);
  return numbers.every(Number.isSafeInteger) ? numbers : values;
}

/** The library rounds twice, and rounds a long id, which databases export as a decimal. */
function decimalOf(stored: Uint8Array | number | bigint, scale: number): number | bigint {
  const digits =
    stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${Buffer.from(stored).toString('hex')}`))
      : BigInt(stored);
  const value = Number(`${digits}e${-scale}`);
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  return digits / 10n ** BigInt(scale);
}

function timeUnitOf({ logical_type: logical, converted_type: older }: SchemaElement) {
  if (logical?.type === 'TIME') return logical.unit;
  return older === 'TIME_MILLIS' ? 'MILLIS' : older === 'TIME_MICROS' ? 'MICROS' : undefined;
}
