import { take } from '../base/arrays.ts';

/** A column of labels. `codes` index into `levels`; −1 is missing. A level may have no rows. */
export interface Factor {
  readonly kind: 'factor';
  readonly levels: readonly string[];
  readonly codes: Int32Array;
}

/** A column of numbers. NaN is missing. */
interface Numeric {
  readonly kind: 'numeric';
  readonly values: Float64Array;
}

export type Variable = Factor | Numeric;

export function takeFactor(factor: Factor, rows: ArrayLike<number>): Factor {
  return { ...factor, codes: take(factor.codes, rows) };
}

export function takeVariable(variable: Variable, rows: ArrayLike<number>): Variable {
  return variable.kind === 'factor' ? takeFactor(variable, rows) : { ...variable, values: take(variable.values, rows) };
}

/** Numbers become labels, in rising order. */
export function asFactor(variable: Variable): Factor {
  if (variable.kind === 'factor') return variable;
  const numbers = Float64Array.from(new Set(variable.values))
    .filter((value) => !Number.isNaN(value))
    .sort();
  const codeOf = new Map(Array.from(numbers, (value, code) => [value, code]));
  const codes = Int32Array.from(variable.values, (value) => codeOf.get(value) ?? -1);
  return { kind: 'factor', levels: Array.from(numbers, String), codes };
}

/** Labels as their codes. NaN is missing. */
export function numbersIn(variable: Variable): Float64Array {
  if (variable.kind === 'numeric') return variable.values;
  return Float64Array.from(variable.codes, (code) => (code < 0 ? Number.NaN : code));
}

export const isKnown = (variable: Variable, person: number): boolean =>
  variable.kind === 'factor' ? variable.codes[person] >= 0 : !Number.isNaN(variable.values[person]);
