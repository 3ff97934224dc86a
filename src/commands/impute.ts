import { existsSync } from 'node:fs';
import { mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { badOption, InputError } from '../base/errors.ts';
import { type ExecutionOptions, threadCount } from '../exec/pool.ts';
import { progressMeter } from '../exec/progress.ts';
import { type AlignmentSettings, alignmentOptions } from '../genetics/align/settings.ts';
import { filesOf, openGenotypes } from '../genetics/formats/open.ts';
import { chromosomeName } from '../genetics/formats/variants.ts';
import { beagle, requireBeagle } from '../genetics/impute/beagle.ts';
import { type Filtered, filterByQuality } from '../genetics/impute/filter.ts';
import { prepareJobs } from '../genetics/impute/prepare.ts';
import { makeFolder } from '../io/files/make-folder.ts';
import { explainUnwritable, refuseInputs } from '../io/files/write-files.ts';

type Paths = string | readonly string[];

export interface ImputeOptions extends ExecutionOptions {
  /** The folder for `chr1.vcf.gz` and so on. */
  readonly out: string;
  /** Phased VCF files. In these paths and the others, `{chr}` stands for each chromosome and `*` for any text. */
  readonly panel: Paths;
  /** Genetic maps in PLINK format. Without one, Beagle assumes 1 cM per megabase. */
  readonly map?: Paths;
  /** Imputed variants with a lower DR2 are dropped. 0.8 by default. */
  readonly minQuality?: number;
  /** These three are as `match_by`, `ambiguous` and `min_overlap` in a study. */
  readonly matchBy?: AlignmentSettings['match_by'];
  readonly ambiguous?: AlignmentSettings['ambiguous'];
  readonly minOverlap?: number;
  /** Beagle's seed. 1 by default. */
  readonly seed?: number;
  /** Whether to replace earlier output. An input is never replaced. */
  readonly overwrite?: boolean;
}

export interface Imputed {
  readonly files: readonly Readonly<Filtered & { chromosome: string; path: string }>[];
  /** How the alignment went. */
  readonly findings: readonly string[];
  readonly warnings: readonly string[];
}

/** Aligns genotypes to a reference panel, imputes each autosome with Beagle, and drops what is imputed badly. */
export async function impute(genotypes: Paths, options: ImputeOptions): Promise<Imputed> {
  const { out, minQuality = 0.8, minOverlap, seed = 1, signal } = options;
  for (const [option, share = 0] of Object.entries({ 'min-quality': minQuality, 'min-overlap': minOverlap })) {
    if (!(share >= 0 && share <= 1)) throw badOption(option, share, 'a number from 0 to 1');
  }
  if (!Number.isSafeInteger(seed)) throw badOption('seed', seed, 'a whole number');
  const settings = alignmentOptions.parse({
    match_by: options.matchBy,
    ambiguous: options.ambiguous,
    min_overlap: minOverlap,
  });
  const nthreads = threadCount(options);
  await requireBeagle();

  const cohort = await openGenotypes([genotypes].flat());
  const [panels, maps] = [options.panel, options.map ?? []].map((paths) => filesOf([paths].flat()));
  await makeFolder(out).catch((error) => explainUnwritable(error, out));
  const scratch = await mkdtemp(join(out, '.imputing-')).catch((error) => explainUnwritable(error, out));
  try {
    const { jobs, findings, warnings } = await prepareJobs(cohort, { panels, maps }, scratch, settings);
    const paths = jobs.map(({ chromosome }) => join(out, `chr${chromosomeName(chromosome)}.vcf.gz`));
    await refuseInputs(
      paths,
      [...cohort.parts, ...panels].map(({ path }) => path),
    );
    const taken = options.overwrite ? undefined : paths.find((path) => existsSync(path));
    if (taken) {
      const fix = 'Choose another place with --out, or replace it with --overwrite.';
      throw new InputError({ place: taken, problem: 'This file exists already.', fix });
    }
    const count = progressMeter(jobs.length, (progress) => options.onProgress?.({ ...progress, label: 'Imputing' }));
    const files = [];
    for (const [index, { chromosome, folder, settings }] of jobs.entries()) {
      await beagle({ ...settings, out: 'imputed', gp: 'true', seed, nthreads }, folder, signal);
      const counts = await filterByQuality(join(folder, 'imputed.vcf.gz'), join(folder, 'kept.vcf.gz'), minQuality);
      await rename(join(folder, 'kept.vcf.gz'), paths[index]);
      await rm(folder, { recursive: true });
      files.push({ chromosome: chromosomeName(chromosome), path: paths[index], ...counts });
      count(1, false);
    }
    return { files, findings, warnings };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
