import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { indices } from '../../base/arrays.ts';
import type { Quality } from '../../data/quality.ts';
import type { AlignmentSettings } from '../../genetics/align/settings.ts';
import type { Genotypes } from '../../genetics/formats/genotypes.ts';
import { openGenotypes } from '../../genetics/formats/open.ts';
import { type Checked, REASONS } from '../../genetics/qc/checked.ts';
import { describeQc } from '../../genetics/qc/describe.ts';
import { freezeQc, type QcState } from '../../genetics/qc/frozen.ts';
import { checkMainCohort } from '../../genetics/qc/main-cohort.ts';
import { checkOtherCohort } from '../../genetics/qc/other-cohort.ts';
import { axisName, axisNames, qcOption, qcSettings } from '../../genetics/qc/settings.ts';
import { posteriorOf } from '../../genetics/qc/thresholds.ts';
import { KEPT } from '../../genetics/qc/variant-filters.ts';
import { oneOrMany } from '../definition/schema-parts.ts';
import { type Matched, matchPeople } from './genotyped-people.ts';
import type { Extraction, Roles, Source } from './modality.ts';

export const genotypeFiles = oneOrMany(z.string().min(1));

/** The keys that every genetic modality has. */
export const genotypeOptions = z.strictObject({
  genotypes: genotypeFiles.describe('A bed, pgen, BGEN, gen or VCF file, a list, or a path with `{chr}` or `*`.'),
  qc: qcOption,
});
type Options = z.output<typeof genotypeOptions>;

/** What quality control leaves of a cohort. With `qc: none` that is every variant, and everyone who has genotypes. */
export interface GenotypedCohort extends Pick<Extraction, 'positions' | 'variables' | 'strangers' | 'warnings'> {
  readonly genotypes: Genotypes;
  /** The samples that are kept, rising. */
  readonly samples: Int32Array;
  /** The variants that are kept, rising. */
  readonly variants: Int32Array;
  /** The threshold to read calls and dosages with, which the main cohort fixes. */
  readonly posterior?: number;
  readonly quality: Quality;
}

/** For a modality's `variableColumns`. */
export const ancestryColumns = ({ qc }: Options): string[] => axisNames(qc);

/** Opens a cohort's genotypes, and matches its people. */
export async function openCohort(source: Source, { genotypes, qc }: Options, roles?: Roles): Promise<Matched> {
  return matchPeople(await openGenotypes(genotypes, source), source, qc, roles?.barred);
}

/** Controls the quality of the main cohort. */
export async function learnGenotyped(matched: Matched, { qc }: Options): Promise<GenotypedCohort & { state: QcState }> {
  if (qc === 'none') return { ...unchecked(matched), state: null };
  const checked = await checkMainCohort(matched, qc);
  const state = freezeQc(checked, matched.genotypes.variants);
  return { ...cohortOf(matched, checked, true), posterior: posteriorOf(qc), state };
}

/** The same for another cohort, which is checked with the main one's settings unless it has some of its own. */
export async function applyGenotyped(
  state: QcState,
  source: Source,
  options: Options & AlignmentSettings,
): Promise<GenotypedCohort> {
  const fixed = state?.settings ?? 'none';
  const qc = isDeepStrictEqual(options.qc, qcSettings.parse({})) ? fixed : options.qc;
  const matched = await openCohort(source, { ...options, qc });
  const posterior = posteriorOf(fixed);
  if (qc === 'none') return { ...unchecked(matched), posterior };
  return { ...cohortOf(matched, await checkOtherCohort(matched, qc, state, options), false), posterior };
}

function unchecked({ genotypes, samples, positions, strangers }: Matched): GenotypedCohort {
  const quality = { methods: ['The genotypes were used without quality control.'], findings: [] };
  return {
    genotypes,
    samples,
    positions,
    strangers,
    variants: indices(genotypes.variants.count),
    warnings: [],
    quality,
  };
}

function cohortOf(matched: Matched, checked: Checked, isMain: boolean): GenotypedCohort {
  const { leftOut, fates, axes } = checked;
  const variants = new Int32Array(fates.length);
  let kept = 0;
  for (let variant = 0; variant < fates.length; variant++) if (fates[variant] === KEPT) variants[kept++] = variant;
  return {
    genotypes: matched.genotypes,
    strangers: matched.strangers,
    ...describeQc(matched, checked, isMain),
    positions: matched.positions.map((position) => {
      const reason = typeof position === 'number' && leftOut.get(position);
      return reason ? REASONS[reason] : position;
    }),
    samples: matched.samples.filter((sample) => !leftOut.has(sample)),
    variants: variants.subarray(0, kept),
    variables: axes.map((values, axis) => ({ name: axisName(axis), values })),
  };
}
