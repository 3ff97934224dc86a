import { sum } from '../../base/arrays.ts';
import { withCommas } from '../../base/digits.ts';
import { InputError } from '../../base/errors.ts';
import type { QualityTable } from '../../data/quality.ts';
import { chromosomeName } from '../formats/variants.ts';
import type { AlignmentSettings } from './settings.ts';
import type { Tally } from './tally.ts';

/** Within one build, a few per cent of variants, mostly indels, are placed or spelled differently. */
const MOST_DISAGREEING = 0.25;
const FEWEST_MOVED = 3;
const FEWEST_MISFITS = 20;
/** A match rate under these is worth a warning. */
const LOW_RATE = 0.5;
const LOW_FIXED_RATE = 0.9;
const FEWEST_ON_CHROMOSOME = 50;

/** What was aligned. */
export interface Sides {
  /** The list and the genotypes, as a message names them. */
  readonly list: string;
  readonly cohort: string;
  /** Whether every listed variant is wanted, as a model's are. A GWAS may well list far more than an array has. */
  readonly isFixed: boolean;
  /** Listed variants that the cohort lacks and proxies stand in for. */
  readonly proxied?: number;
}

export interface AlignmentReport {
  readonly findings: readonly string[];
  readonly warnings: readonly string[];
  readonly table: QualityTable;
}

const percent = (share: number) => `${Math.floor(1000 * share) / 10}%`;

export function requireOneBuild({ byId, byPosition }: Tally, { list, cohort }: Pick<Sides, 'list' | 'cohort'>): void {
  const isMoved = byId.moved >= FEWEST_MOVED && byId.moved > MOST_DISAGREEING * byId.compared;
  const { misfits } = byPosition;
  const isMisfit = misfits >= FEWEST_MISFITS && misfits > MOST_DISAGREEING * (byPosition.compared + byId.compared);
  if (!isMoved && !isMisfit) return;
  const evidence = isMoved
    ? `${withCommas(byId.moved)} of ${withCommas(byId.compared)} shared ids have another position (${byId.example})`
    : `${withCommas(misfits)} of ${withCommas(byPosition.compared)} shared positions have other alleles`;
  throw new InputError({
    place: cohort,
    problem: `These genotypes and ${list} seem to be on different genome builds: ${evidence}.`,
    fix: 'Lift one over to the build of the other. If both have rs ids, `match_by: id` ignores positions.',
  });
}

/** Stops at another genome build or too little overlap, and otherwise says how the alignment went. */
export function judgeAlignment(tally: Tally, sides: Sides, settings: AlignmentSettings): AlignmentReport {
  requireOneBuild(tally, sides);
  const { list, cohort, isFixed, proxied = 0 } = sides;
  const rateOf = (found: number, listed: number, held: number) =>
    Math.min(1, found / (isFixed ? listed : Math.min(listed, held))) || 0;
  const [found, listed, held] = [tally.found, tally.listed, tally.held].map(sum);
  const rate = rateOf(found, listed, held);
  const overlap = `${withCommas(found)} of the ${withCommas(listed)} variants of ${list} are among the ${withCommas(held)} of ${cohort}`;
  const least = settings.min_overlap;
  const covered = rateOf(found + proxied, listed, held);
  if (covered < least || found + proxied === 0) {
    throw new InputError({
      place: cohort,
      problem: `There is too little overlap: ${overlap}. That is a match rate of ${percent(rate)}, and ${percent(least)} is needed.`,
      fix: 'Check that both use one genome build or the same ids. If they do, impute the genotypes, or lower `min_overlap`.',
    });
  }
  const chromosomes = Array.from(tally.listed, (listed, code) => ({
    name: code === 0 ? 'unplaced' : chromosomeName(code),
    counts: [listed, tally.held[code], tally.found[code]],
    rate: rateOf(tally.found[code], listed, tally.held[code]),
    isTelling: code > 0 && code <= 22 && listed >= FEWEST_ON_CHROMOSOME,
  })).filter(({ counts: [listed] }) => listed > 0);
  const poor = chromosomes.filter((one) => one.isTelling && one.rate < rate / 2).map(({ name }) => name);
  const rates = chromosomes.map((one) => `${one.name}: ${percent(one.rate)}`);
  const { matches, misses } = tally;
  return {
    findings: [
      `${overlap}, a match rate of ${percent(rate)}.`,
      ...(chromosomes.some((one) => one.rate < 1) ? [`Match rate by chromosome: ${rates.join(', ')}.`] : []),
      `${withCommas(matches.all)} were aligned, ${withCommas(matches.swapped)} of them with the alleles swapped and ` +
        `${withCommas(matches.flipped)} from the other strand. Dropped: ${withCommas(misses.ambiguous)} ambiguous (A/T or C/G), ` +
        `${withCommas(misses['other alleles'])} with other alleles, and ${withCommas(misses.duplicate)} that fit several records.`,
    ],
    warnings: [
      covered < (isFixed ? LOW_FIXED_RATE : LOW_RATE) &&
        `The match rate of ${cohort} with ${list} is only ${percent(covered)}.`,
      poor.length > 0 && `${cohort} matches ${list} poorly or not at all on chromosome ${poor.join(', ')}.`,
      settings.ambiguous === 'keep' &&
        matches.ambiguous > 0 &&
        matches.flipped > 0 &&
        `${withCommas(matches.flipped)} variants of ${list} are on the other strand in ${cohort}, so some of the ` +
          `${withCommas(matches.ambiguous)} ambiguous ones that \`ambiguous: keep\` lets in are probably counted backwards.`,
    ].filter((warning) => warning !== false),
    table: {
      title: 'Match rate by chromosome',
      caption: `The rate is the share found of ${isFixed ? 'the listed variants' : 'the shorter list'}.`,
      columns: ['Chromosome', 'Listed', 'In the genotypes', 'Found', 'Match rate'],
      rows: chromosomes.map(({ name, counts, rate }) => [name, ...counts, rate]),
    },
  };
}
