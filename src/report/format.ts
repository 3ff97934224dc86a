import { format, precisionFixed } from 'd3-format';
import type { Estimate } from '../summary/results.ts';

/** Stands for a number that is undefined, as the AUC of one class is. */
export const UNDEFINED = '–';

export type Format = (value: number | null | undefined) => string;

function formatter(specifier: string): Format {
  const write = format(specifier);
  return (value) => (value === null || value === undefined ? UNDEFINED : write(value));
}

export const count = formatter(',d');
export const percent = formatter('.0%');
export const exactPercent = formatter('.3~p');
export const onePlace = formatter(',.1f');
export const twoPlaces = formatter(',.2f');
export const threePlaces = formatter('.3f');
export const compact = formatter(',.4~g');

const threeDigits = formatter(',.3r');
const scientific = formatter('.2e');

/** For a number in the user's own units, which may be of any size. */
export const measure: Format = (value) => {
  if (value === 0) return '0';
  const size = Math.abs(value ?? 1);
  if (size < 1e-4 || size >= 1e7) return scientific(value);
  return size >= 1000 ? count(value) : threeDigits(value);
};

/** As many decimals for all as give the largest three digits, so that a column lines up. */
export function scaledTo(largest: number): Format {
  const decimals = precisionFixed(Math.abs(largest || 1) / 100);
  return decimals > 6 ? scientific : formatter(`,.${decimals}f`);
}

export const pValue: Format = (p) => (typeof p === 'number' && p < 0.001 ? '<0.001' : threePlaces(p));

/** `p = 0.012`, or `p < 0.001`. */
export function pClause(p: number): string {
  return p < 0.001 ? 'p\u00a0<\u00a00.001' : `p\u00a0=\u00a0${threePlaces(p)}`;
}

/** `0.61 to 0.70`, or nothing when there is no interval. */
export function interval({ ci_low, ci_high }: Estimate, write: Format): string {
  return ci_low === null || ci_high === null ? '' : `${write(ci_low)} to ${write(ci_high)}`;
}

/** `0.65 (0.61 to 0.70)`. */
export function withInterval(value: Estimate | undefined, write: Format, lead = ''): string {
  const range = value && interval(value, write);
  return range ? `${write(value.estimate)} (${lead}${range})` : write(value?.estimate);
}

/** `1 site`, `34 sites`. */
export function counted(amount: number, one: string, many = `${one}s`): string {
  return `${count(amount)} ${amount === 1 ? one : many}`;
}

interface Counts {
  readonly analysed: number;
  readonly people: number;
}

export function people(amount: number): string {
  return counted(amount, 'person', 'people');
}

/** A cohort's rows are visits if someone has several. */
export const unitsOf = (cohort: Counts) => (cohort.people < cohort.analysed ? 'visits' : 'people');

export function rowsOf(cohort: Counts, amount: number): string {
  return unitsOf(cohort) === 'visits' ? counted(amount, 'visit') : people(amount);
}

/** `60 people`, or `118 visits of 60 people`. */
export function analysedIn(cohort: Counts): string {
  const visits = unitsOf(cohort) === 'visits' ? `${rowsOf(cohort, cohort.analysed)} of ` : '';
  return visits + people(cohort.people);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Joins the sentences that apply. */
export function sentences(...parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
