// Whether one column all but equals an outcome. Each test takes time in proportion to the number of people.

import { quickselect } from 'd3-array';
import { indices, keepIf, sum, take } from '../../base/arrays.ts';
import type { Outcome } from '../../data/outcome.ts';
import { classCounts, presentRows } from '../../data/outcome.ts';
import { centred, correlation, sumOfSquares, totalsBy } from '../../stats/moments.ts';
import { ranksOf } from '../../stats/ranks.ts';

/** The mean of the two error rates, for a class against the rest. */
const MOST_ERROR = 0.06;
const LEAST_R2 = 0.9;
const R2_WORTH_A_CLOSER_LOOK = 0.3;
const MOST_CHANCE = 0.01;
const FEWEST_IN_A_BIN = 4;
const MOST_BINS = 50;
const FEWEST_PEOPLE = 10;

interface Bins {
  readonly codes: Int32Array;
  readonly count: number;
}

/** A test for columns, whose labels are given as codes. It allows for chance among `columnCount` of them. */
export function givesAway(outcome: Outcome, columnCount: number): (column: Float64Array) => boolean {
  const known = presentRows(outcome);
  const values = take(outcome.values, known);
  if (outcome.type === 'continuous') return (column) => tellsNumber(take(column, known), values);
  const sizes = classCounts(outcome);
  return (column) => tellsClass(take(column, known), values, sizes, columnCount);
}

/** Some bins of the column hold nearly all of one class and nearly nobody else. Missing cells are a bin too. */
function tellsClass(column: Float64Array, classes: Float64Array, sizes: readonly number[], tries: number): boolean {
  const people = classes.length;
  const bins = binsByValue(column) ?? binsByRank(column, sizes);
  const counts = Array.from({ length: bins.count }, () => new Int32Array(sizes.length));
  for (let row = 0; row < people; row++) counts[bins.codes[row]][classes[row]]++;
  return sizes.some((size, level) => {
    let [errorRates, errors] = [0, 0];
    for (const bin of counts) {
      const [own, others] = [bin[level], sum(bin) - bin[level]];
      errorRates += Math.min(own / size, others / (people - size));
      errors += own / size < others / (people - size) ? own : others;
    }
    if (!(errorRates / 2 <= MOST_ERROR)) return false;
    const logChance = Math.log(tries) + bins.count * Math.LN2 + logChoose(people, errors) - logChoose(people, size);
    return logChance < Math.log(MOST_CHANCE);
  });
}

/** The column rises or falls with the outcome almost exactly, or its few values name bands of it. */
function tellsNumber(whole: Float64Array, outcomes: Float64Array): boolean {
  const filled = keepIf(indices(whole.length), (row) => !Number.isNaN(whole[row]));
  if (filled.length < FEWEST_PEOPLE) return false;
  const [column, outcome] = [take(whole, filled), take(outcomes, filled)];
  const bins = binsByValue(column);
  const r2 = bins ? explainedBy(bins, outcome) : correlation(column, outcome) ** 2;
  if (r2 >= LEAST_R2 || !(r2 >= R2_WORTH_A_CLOSER_LOOK)) return r2 >= LEAST_R2;
  return bins ? areBands(bins, outcome) : correlation(ranksOf(column), ranksOf(outcome)) ** 2 >= LEAST_R2;
}

function explainedBy({ codes }: Bins, outcome: Float64Array): number {
  const deviations = centred(outcome);
  const sizes = totalsBy(codes, new Float64Array(codes.length).fill(1));
  return sum(totalsBy(codes, deviations).map((total, bin) => total ** 2 / sizes[bin])) / sumOfSquares(deviations);
}

function areBands({ codes, count }: Bins, outcome: Float64Array): boolean {
  const bands = Array.from({ length: count }, () => ({ low: Infinity, high: -Infinity }));
  for (const [row, value] of outcome.entries()) {
    const band = bands[codes[row]];
    [band.low, band.high] = [Math.min(band.low, value), Math.max(band.high, value)];
  }
  bands.sort((first, second) => first.low - second.low);
  return bands.every(({ low }, at) => at === 0 || low > bands[at - 1].high);
}

/** A bin for each value, if they are few. */
function binsByValue(column: Float64Array): Bins | undefined {
  const most = Math.min(MOST_BINS, column.length / FEWEST_IN_A_BIN);
  const binOf = new Map<number, number>();
  const codes = new Int32Array(column.length);
  for (let row = 0; row < column.length; row++) {
    codes[row] = binOf.get(column[row]) ?? binOf.set(column[row], binOf.size).size - 1;
    if (binOf.size > most) return undefined;
  }
  return { codes, count: binOf.size };
}

/** Cuts where a class would end if it were the lowest or the highest. Values equal to a cut, often ties, get a bin. */
function binsByRank(column: Float64Array, sizes: readonly number[]): Bins {
  const filled = column.includes(Number.NaN) ? column.filter((value) => !Number.isNaN(value)) : column.slice();
  const ranks = new Set(sizes.flatMap((size) => [size, column.length - size]));
  const places = [...ranks].map((rank) => Math.floor((rank / column.length) * filled.length));
  places.sort((first, second) => first - second);
  // Each cut lies among the values that the one before left above it.
  const cuts = places.map((place, at) => quickselect(filled, place, places[at - 1])[place]);
  const codes = new Int32Array(column.length);
  for (let row = 0; row < column.length; row++) {
    if (Number.isNaN(column[row])) continue;
    let code = 1;
    for (let at = 0; at < cuts.length; at++) code += Number(column[row] >= cuts[at]) + Number(column[row] > cuts[at]);
    codes[row] = code;
  }
  return { codes, count: 2 * cuts.length + 2 };
}

function logChoose(total: number, chosen: number): number {
  let log = 0;
  for (let taken = 0; taken < chosen; taken++) log += Math.log((total - taken) / (taken + 1));
  return log;
}
