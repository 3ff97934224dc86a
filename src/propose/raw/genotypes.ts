import { posix } from 'node:path';
import type { Document } from 'yaml';
import { groupBy } from '../../base/arrays.ts';
import { listed } from '../../base/errors.ts';
import type { InputFiles } from '../../data/extractor.ts';
import { chunksOfLines } from '../../genetics/formats/lines.ts';
import { isGenotypeFile } from '../../genetics/formats/registry.ts';
import { findRoles, keyOf } from '../../genetics/gwas/columns.ts';
import { checkGwasHeader } from '../../genetics/gwas/read.ts';
import { EVERY_VARIANT } from '../../genetics/loci/list.ts';
import { soundsLike } from '../names.ts';
import { type Found, firstReadable, settingsOf } from './found.ts';

const CHROMOSOME = /(?<=chr)(?:\d\d?|XY?|Y|MT)(?![a-z\d])|(?<=[._-])(?:\d\d?|XY?|Y|MT)(?=\.[a-z][^/]*$)/;
const OF_VARIANTS = /(?<![a-z])loci|gwas|sumstat|daner/i;
const ON_INDEPENDENCE = 'If nobody here, nor a relative, took part in that GWAS, add `independent: true`.';

/** Polygenic scores if there are summary statistics, and the listed variants if there is a list. With neither, every variant. */
export async function findGenotypes(
  study: Document,
  named: readonly string[],
  files: InputFiles,
): Promise<Found & { used: string[] }> {
  if (!named.some(isGenotypeFile)) return { modalities: [], advice: [], used: [] };
  const lists: string[] = [];
  for (const file of named) if (await listsVariants(file, files)) lists.push(file);
  const gwas = await firstReadable(lists, (name) => checkGwasHeader({ name, path: files.pathOf(name) }, {}));
  const calls = named.filter((file) => isGenotypeFile(file) && file !== gwas);
  const [genotypes, ...otherSets] = byChromosome(calls);
  const [list, ...otherLists] = lists.filter((file) => file !== gwas && !isGenotypeFile(file));
  const unused = [...otherSets, ...otherLists];
  const snps = { type: 'variants', ...settingsOf(study, 'snps'), genotypes, list: list ?? EVERY_VARIANT };
  return {
    modalities: [
      ...(gwas ? [['prs', { type: 'polygenic-scores', genotypes, gwas }] as const] : []),
      ...(list || !gwas ? [['snps', snps] as const] : []),
    ],
    advice: [
      ...(gwas ? [`Polygenic scores are weighted by ${gwas}. ${ON_INDEPENDENCE}`] : []),
      ...(gwas || list ? [] : ['Every variant is a predictor. For fewer, also give a list of loci or GWAS results.']),
      ...(unused.length > 0 ? [`Not used: ${listed(unused)}. A second cohort belongs under \`external\`.`] : []),
    ],
    used: [...calls, ...lists],
  };
}

/** Files that differ only in a chromosome's name become one pattern. */
function byChromosome(files: readonly string[]): string[] {
  const sets = groupBy(files, (file) => file.replace(CHROMOSOME, '{chr}'));
  return [...sets].map(([pattern, own]) => (own.length > 1 ? pattern : own[0]));
}

/** By its name or its first line, since summary statistics are too long to be read as a table. */
async function listsVariants(name: string, files: InputFiles): Promise<boolean> {
  if (isGenotypeFile(name) && !name.includes('.vcf')) return false;
  if (OF_VARIANTS.test(posix.basename(name))) return true;
  for await (const { bytes } of chunksOfLines({ name, path: files.pathOf(name) })) {
    const [line = ''] = /^(?:#chr|[^#\r\n]).*/im.exec(bytes.toString('latin1')) ?? [];
    return /^rs\d+(?:$|[\s,;](?!rs))/.test(line) || describesVariants(line.split(/[\s,;]+/));
  }
  return false;
}

export function describesVariants(header: readonly string[]): boolean {
  // Of people, CHR is clinical high risk and BP is blood pressure.
  const telling = header.filter((name) => keyOf(name) !== 'id');
  if (telling.some((name) => (['id', 'age', 'sex'] as const).some((role) => soundsLike(role, name)))) return false;
  const { id, chromosome, position } = findRoles(telling);
  return id >= 0 || (chromosome >= 0 && position >= 0);
}
