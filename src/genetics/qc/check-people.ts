import { indices, sum } from '../../base/arrays.ts';
import { InputError } from '../../base/errors.ts';
import { sharesOf } from '../formats/read.ts';
import { isQuickToRead } from '../formats/reading.ts';
import { X } from '../formats/variants.ts';
import type { Checked, Reason, Subjects } from './checked.ts';
import { personTallies, type Tallies } from './person-tallies.ts';
import type { QcSettings } from './settings.ts';
import { contradictedSexes } from './sex-check.ts';
import { isAbove } from './thresholds.ts';

/** With fewer, the sexes overlap, or the allele frequencies are guesses. */
export const SEX_CHECK_NEEDS = { variants: 100, people: 20 };

export interface PeopleChecked extends Pick<Checked, 'missingShares' | 'sex'> {
  readonly leftOut: Map<number, Reason>;
  readonly shares: readonly Int32Array[];
  readonly tallies: readonly Tallies[];
}

/** The first reading of the files: each person's missing calls, and their X chromosome. */
export async function checkPeople(subjects: Subjects, settings: QcSettings): Promise<PeopleChecked> {
  const { genotypes, samples } = subjects;
  const shares = sharesOf(genotypes, indices(genotypes.variants.count));
  const isOnX = (share: Int32Array) => Number(genotypes.variants.chromosomes[share[0]] === X);
  const tallies = await subjects.runBatch(personTallies, {
    label: 'Checking people',
    shared: { genotypes, settings, samples },
    // X takes longest, so it must not come last.
    items: [...shares].sort((one, other) => isOnX(other) - isOnX(one)),
    isSmall: isQuickToRead(subjects, 10 * genotypes.variants.count),
  });
  const total = (key: 'missing' | 'xHeterozygous' | 'xExpected') =>
    tallies[0][key].map((_, sample) => sum(tallies.map((tally) => tally[key][sample])));
  const variants = sum(tallies.map((tally) => tally.variants));
  const missingShares = total('missing').map((missing) => missing / Math.max(1, variants));
  const leftOut = new Map<number, Reason>();
  for (const sample of samples)
    if (isAbove(missingShares[sample], settings.person_missing)) leftOut.set(sample, 'missing');
  if (leftOut.size === samples.length) {
    throw new InputError({
      place: genotypes.name,
      problem: `Everyone lacks more than ${settings.person_missing} of their calls, as when different arrays are merged.`,
      fix: 'Keep only the variants that the arrays share, or raise `person_missing` under `qc`.',
    });
  }

  const xVariants = sum(tallies.map((tally) => tally.xVariants));
  const stated = new Map([...subjects.sexes].filter(([sample]) => !leftOut.has(sample)));
  const isPossible =
    xVariants >= SEX_CHECK_NEEDS.variants && samples.length >= SEX_CHECK_NEEDS.people && stated.size > 0;
  if (!settings.sex_check || !isPossible) return { leftOut, missingShares, shares, tallies };
  const expected = total('xExpected');
  const inbreeding = total('xHeterozygous').map((observed, sample) => 1 - observed / expected[sample]);
  for (const sample of contradictedSexes(stated, inbreeding, genotypes.name)) leftOut.set(sample, 'sex');
  return { leftOut, missingShares, shares, tallies, sex: { variants: xVariants, checked: stated.size, inbreeding } };
}
