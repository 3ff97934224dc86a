import * as z from 'zod';
import { keepIf, sharedArray } from '../../base/arrays.ts';
import { InputError } from '../../base/errors.ts';
import { once } from '../../base/memo.ts';
import { alignmentOptions } from '../../genetics/align/settings.ts';
import { judgeAlignment } from '../../genetics/align/verdict.ts';
import { columnOptions } from '../../genetics/gwas/columns.ts';
import { checkGwasHeader } from '../../genetics/gwas/read.ts';
import { qcState } from '../../genetics/qc/frozen.ts';
import { binsOf, binsOption } from '../../genetics/scores/bins.ts';
import { clump } from '../../genetics/scores/clump.ts';
import { freezeTerms, frozenScores, refind, scoresOf } from '../../genetics/scores/polygenic.ts';
import { describeFrozen, describeLearned, independenceOf } from '../../genetics/scores/quality.ts';
import { alignGwas, LISTED } from '../../genetics/scores/weights.ts';
import { geneticExtraction, required } from './genetic-extraction.ts';
import {
  ancestryColumns,
  applyGenotyped,
  type GenotypedCohort,
  genotypeOptions,
  learnGenotyped,
  openCohort,
} from './genotyped-cohort.ts';
import type { Modality } from './modality.ts';

const clumpSettings = z.strictObject({
  r2: z
    .number()
    .positive()
    .max(1)
    .default(0.1)
    .describe('A variant with at least this r² with a better one is dropped.'),
  kb: z.number().positive().default(250).describe('Only variants less than this far apart are compared.'),
});

const options = z.strictObject({
  ...genotypeOptions.shape,
  gwas: z
    .string()
    .min(1)
    .optional()
    .describe('Summary statistics, or a PGS Catalog scoring file. It may be gzipped. Needed for the main cohort only.'),
  columns: columnOptions,
  independent: z.boolean().nullish().describe('Whether the cohort, and its relatives, took no part in the GWAS.'),
  bins: binsOption.optional().describe('Which scores to make. By default `stepwise`, or `single` without p-values.'),
  clump: z
    .union([clumpSettings, z.literal('none')])
    .prefault({})
    .describe('Keeps only the best of variants that are linked, or `none`.'),
  ...alignmentOptions.shape,
});
type Options = z.output<typeof options>;

const state = frozenScores.extend({ qc: qcState });

export const polygenicScores = {
  type: 'polygenic-scores',
  summary: 'Sums of effect alleles weighted by a GWAS, for bins or thresholds of its p-values.',
  options,
  needsRawData: true,
  state,
  variableColumns: ancestryColumns,
  async learn(source, settings, roles) {
    const name = required(settings.gwas, 'gwas', source);
    const file = { name, path: source.files.pathOf(name) };
    source.files.note(name);
    await checkGwasHeader(file, settings.columns);
    const matched = await openCohort(source, settings, roles);
    const { variants, name: place } = matched.genotypes;
    const gwas = await alignGwas(file, variants, settings);
    const alignment = judgeAlignment(gwas.tally, { list: name, cohort: place, isFixed: false }, settings);
    const { bins = gwas.hasPValues ? 'stepwise' : 'single' } = settings;
    if (bins !== 'single' && !gwas.hasPValues) {
      const fix = 'Name the column with `columns: { p: … }`, or make one score with `bins: single`.';
      throw new InputError({ place: name, problem: 'It has no p-values to make bins of.', fix });
    }
    const cohort = await learnGenotyped(matched, settings);
    const { binOf, names } = binsOf(bins);
    const { weights, swaps, pValues, states } = gwas;
    const terms = {
      binCount: names.length,
      bins: sharedArray(Uint16Array, variants.count),
      weights,
      swaps,
      means: sharedArray(Float64Array, variants.count).fill(Number.NaN),
    };
    const usable = keepIf(cohort.variants, (variant) => states[variant] === LISTED);
    const reading = readingOf(cohort);
    const clumping = gwas.hasPValues && settings.clump !== 'none' ? settings.clump : undefined;
    const leads = clumping ? await clump(usable, { ...reading, ...clumping, pValues }, source.runBatch) : usable;
    const wanted = keepIf(leads, (variant) => {
      const bin = binOf(pValues[variant]);
      terms.bins[variant] = bin;
      return bin >= 0;
    });
    requireVariants(wanted, place, alignment.findings);
    const features = await scoresOf(bins, { terms, wanted }, reading, source.runBatch);
    const counts = { usable: usable.length, leads: leads.length };
    const quality = describeLearned({ name, gwas, bins, clumping, terms, wanted, ...counts });
    // Packing millions of variants takes longer than scoring them, and only another cohort or a saved model needs it.
    const frozen = once(() => freezeTerms(variants, wanted, terms));
    return {
      state: {
        qc: cohort.state,
        bins,
        get variants() {
          return frozen();
        },
      },
      extraction: geneticExtraction(cohort, features, alignment, independenceOf(quality, source, settings.independent)),
    };
  },
  async apply(frozen, source, settings) {
    const cohort = await applyGenotyped(frozen.qc, source, settings);
    const { variants, name: place } = cohort.genotypes;
    const found = refind(frozen, variants, cohort.variants, settings);
    const alignment = judgeAlignment(found.tally, { list: 'the model', cohort: place, isFixed: true }, settings);
    requireVariants(found.wanted, place, alignment.findings);
    const features = await scoresOf(frozen.bins, found, readingOf(cohort), source.runBatch);
    const who = { name: source.name, cohort: source.roster.cohort };
    return geneticExtraction(
      cohort,
      features,
      alignment,
      independenceOf(describeFrozen(found, place), who, settings.independent),
    );
  },
} satisfies Modality<Options, z.output<typeof state>>;

function readingOf({ genotypes, samples, posterior }: GenotypedCohort) {
  return { genotypes, samples, posterior };
}

function requireVariants(wanted: Int32Array, place: string, findings: readonly string[]): void {
  if (wanted.length > 0) return;
  const problem = `No variant is left to score. ${findings.at(-1)}`;
  throw new InputError({ place, problem, fix: 'Loosen `qc`, widen `bins`, or see `ambiguous`.' });
}
