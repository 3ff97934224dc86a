import * as z from 'zod';
import { InputError } from '../../base/errors.ts';
import { siteOf } from '../../genetics/align/frozen.ts';
import { alignmentOptions } from '../../genetics/align/settings.ts';
import { openGenotypes } from '../../genetics/formats/open.ts';
import { EVERY_VARIANT, everyLocus, type Locus, readLoci } from '../../genetics/loci/list.ts';
import { locateLoci } from '../../genetics/loci/locate.ts';
import { countAlleles, frequencyOf } from '../../genetics/loci/measure.ts';
import { describeLoci } from '../../genetics/loci/quality.ts';
import { qcState } from '../../genetics/qc/frozen.ts';
import { decodeText } from '../../io/files/read-file.ts';
import { geneticExtraction, required } from './genetic-extraction.ts';
import {
  ancestryColumns,
  applyGenotyped,
  type GenotypedCohort,
  genotypeFiles,
  genotypeOptions,
  learnGenotyped,
  openCohort,
} from './genotyped-cohort.ts';
import type { Modality, Source } from './modality.ts';

const options = z.strictObject({
  ...genotypeOptions.shape,
  list: z
    .string()
    .min(1)
    .optional()
    .describe(
      'A file of loci, by id or position, and perhaps with the allele to count. `all` takes every variant. Needed for the main cohort only.',
    ),
  panel: genotypeFiles
    .nullish()
    .describe('Phased reference genotypes of similar ancestry, in which to find proxies for missing loci.'),
  proxy_r2: z.number().min(0).max(1).default(0.8).describe('A proxy must have a higher r² with its locus.'),
  proxy_kb: z.number().positive().default(500).describe('How far from its locus a proxy may lie.'),
  ...alignmentOptions.shape,
});
type Options = z.output<typeof options>;

const state = z.strictObject({
  qc: qcState,
  /** Each with the variant that was read: id, chromosome, position, counted allele and other allele. */
  loci: z.array(
    z.strictObject({
      name: z.string(),
      site: z.tuple([z.string(), z.int(), z.int(), z.string(), z.string()]).readonly(),
    }),
  ),
});

export const variants = {
  type: 'variants',
  summary: 'The copies of one allele at each of a list of loci, or at a proxy for it.',
  options,
  needsRawData: true,
  state,
  variableColumns: ancestryColumns,
  async learn(source, settings, roles) {
    const list = required(settings.list, 'list', source);
    const listed = list === EVERY_VARIANT ? undefined : readLoci(decodeText(source.files.bytes(list), list), list);
    const cohort = await learnGenotyped(await openCohort(source, settings, roles), settings);
    const loci = listed ?? everyLocus(cohort.genotypes, cohort.variants);
    const { measured, extraction } = await measure(source, cohort, loci, settings, listed ? list : 'the full list');
    const kept = measured.flatMap(({ locus: { name }, site }) => (site ? { name, site } : []));
    if (kept.length === 0) {
      const problem = `None of its loci is usable. ${extraction.quality?.findings.slice(-2).join(' ')}`;
      throw new InputError({ place: list, problem, fix: 'Loosen `qc`, or name a `panel` for proxies.' });
    }
    const features = extraction.features.filter((_, index) => measured[index].site);
    return { state: { qc: cohort.state, loci: kept }, extraction: { ...extraction, features } };
  },
  async apply({ qc, loci }, source, settings) {
    return (await measure(source, await applyGenotyped(qc, source, settings), loci, settings)).extraction;
  },
} satisfies Modality<Options, z.output<typeof state>>;

async function measure(
  source: Source,
  cohort: GenotypedCohort,
  loci: readonly Locus[],
  settings: Options,
  list?: string,
) {
  const { genotypes, samples } = cohort;
  const { panel, proxy_r2, proxy_kb } = settings;
  const openPanel = panel ? () => openGenotypes(panel, source) : undefined;
  const search = { genotypes, passed: cohort.variants, openPanel, list };
  const { located, alignment } = await locateLoci(loci, search, settings);
  const entries = located.map(({ counted }) => counted);
  const copies = await countAlleles(genotypes, entries, cohort.posterior);
  const measured = located.map((one, index) => {
    const { locus, counted, proxy } = one;
    // Where the list names no allele, the main cohort's minor one is counted, in every cohort.
    const turns = locus.site[3] === '' && frequencyOf(copies[index], samples).frequency > 0.5;
    const values = turns ? copies[index].map((count) => 2 - count) : copies[index];
    const site = counted && siteOf(genotypes.variants, counted.variant, counted.isSwapped !== turns);
    const allele = locus.site[3] || (proxy?.locus[turns ? 4 : 3] ?? site?.[3] ?? '');
    return { ...one, site, allele, values, ...frequencyOf(values, samples) };
  });
  const { finding, warnings, table } = describeLoci(measured);
  const methods = [
    list
      ? "Each locus was coded as the copies of its listed allele, or else of the main cohort's minor allele."
      : 'The variants and counted alleles were those of the main cohort.',
    ...(panel
      ? [
          `A locus that was not usable was replaced by its best proxy within ${proxy_kb} kb, at r² above ${proxy_r2} in a phased reference panel.`,
        ]
      : []),
  ];
  const features = measured.map(({ locus: { name }, values }) => ({ name, values }));
  const own = { methods, findings: [finding], warnings, tables: [table] };
  return { measured, extraction: geneticExtraction(cohort, features, alignment, own) };
}
