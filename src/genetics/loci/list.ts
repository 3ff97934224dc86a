import { withCommas } from '../../base/digits.ts';
import { InputError, listed } from '../../base/errors.ts';
import { parseTable } from '../../io/delimited/delimited.ts';
import { LIMITS } from '../../io/limits.ts';
import { type Table, textAt } from '../../io/table.ts';
import { type Site, siteOf } from '../align/frozen.ts';
import type { Genotypes } from '../formats/genotypes.ts';
import { chromosomeCode, chromosomeName } from '../formats/variants.ts';
import { findRoles, keyOf, PLACE_IN_ID, type Role } from '../gwas/columns.ts';

export interface Locus {
  /** Its id, or else its position. */
  readonly name: string;
  /** What the list leaves out is empty, or 0. */
  readonly site: Site;
}

/** Stands for a list of all the variants that pass quality control. */
export const EVERY_VARIANT = 'all';

/** A header may start with `#` too, as `#CHROM` does. */
const COMMENT = /^#(?!chr|(?:rs)?id\b|snp\b).*/gim;
const LIKE_AN_ID = /^rs\d+$|^\w+:\d+/i;
const COLUMNS = 'Give it a column `id`, or `chromosome` and `position`. `effect_allele` and `other_allele` may follow.';

/** A table of loci, or a list as people type one: with no header, with comments, or with spaces between its cells. */
export function readLoci(text: string, file: string): Locus[] {
  const table = parseTable(delimited(text.replace(COMMENT, '')), file, { isHeader });
  const columns = [...table.columns.values()];
  const roles = rolesIn(table);
  const loci = new Map<string, Locus>();
  for (let row = 0; row < table.rowCount; row++) {
    const cell = (role: Role) => (roles[role] < 0 ? '' : (textAt(columns[roles[role]], row) ?? ''));
    const [id, place] = [cell('id'), table.placeOf(row)];
    const [, chromosome = '', written = '0'] = cell('position')
      ? [id, cell('chromosome'), cell('position')]
      : (PLACE_IN_ID.exec(id) ?? []);
    const position = Number(written.replaceAll(',', ''));
    if (!Number.isInteger(position) || (!id && !chromosome)) {
      const problem =
        id || chromosome ? `"${written}" is not a position.` : 'The row has neither an id nor a position.';
      throw new InputError({ place, problem, fix: 'Correct the row, or delete it.' });
    }
    const name = id || `${chromosome}:${position}`;
    if (loci.has(name)) throw new InputError({ place, problem: `"${name}" is listed twice.`, fix: 'Keep one row.' });
    const site: Site = [id, chromosomeCode(chromosome), position, cell('effect_allele'), cell('other_allele')];
    loci.set(name, { name, site });
  }
  return [...loci.values()];
}

/** Those that `passed` quality control. No allele is named, so that the minor one is counted. */
export function everyLocus({ name: place, variants }: Genotypes, passed: Int32Array): Locus[] {
  if (passed.length > LIMITS.columns) {
    const problem = `It has ${withCommas(passed.length)} usable variants, and a study may have ${withCommas(LIMITS.columns)} features.`;
    throw new InputError({ place, problem, fix: 'Name a file of loci under `list`, or use `polygenic-scores`.' });
  }
  const loci = new Map<string, Locus>();
  for (const variant of passed) {
    const [written, chromosome, position] = siteOf(variants, variant);
    const id = written === '.' ? '' : written;
    const name = id || `${chromosomeName(chromosome)}:${position}`;
    loci.set(name, { name, site: [id, chromosome, position, '', ''] });
  }
  return [...loci.values()];
}

function delimited(text: string): string {
  const words = text.trim().split(/[\s,;]+/);
  const isRunOn = /\d[\t ,;]+rs/.test(text) && words.every((word) => /^rs\d+$/.test(word));
  if (isRunOn) return words.join('\n');
  const isSpaced = !/[\t,;|]/.test(text) && /\S +\S+\s*$/.test(text);
  return isSpaced ? text.replace(/^ +/gm, '').replace(/ +/g, '\t') : text;
}

/** An id or a position has a digit. */
const isHeader = (cells: readonly string[]) =>
  Object.values(findRoles(cells)).some((column) => column >= 0) || !/\d/.test(cells.join());

/** By the columns' names, and failing that by what they hold. */
function rolesIn(table: Table): Record<Role, number> {
  const columns = [...table.columns.values()];
  const header = columns.map(({ name }) => name);
  const cells = columns.map((column) => Array.from(column.numbers, (_, row) => textAt(column, row) ?? []).flat());
  const holding = (pattern: RegExp) =>
    cells.flatMap((texts, column) => (texts.length > 0 && texts.every((text) => pattern.test(text)) ? column : []));
  const roles = findRoles(header);
  const hasNoHeader = header[0] === '1';
  if (hasNoHeader && holding(/^(?:chr)?(?:\d\d?|X)$/i)[0] === 0 && holding(/^\d+$/).includes(1)) {
    Object.assign(roles, { chromosome: 0, position: 1 });
  }
  // Papers number their loci, and give the lead variant beside that.
  if (roles.id < 0 || keyOf(header[roles.id]) === 'locus') roles.id = holding(LIKE_AN_ID)[0] ?? roles.id;
  if (roles.id < 0 && (roles.chromosome < 0 || roles.position < 0)) {
    const problem = `None of its columns (${listed(header)}) names the variants.`;
    if (columns.length > 1 && !hasNoHeader) throw new InputError({ place: table.name, problem, fix: COLUMNS });
    roles.id = 0;
  }
  const alleles = holding(/^[ACGT]+$/i).filter((column) => column !== roles.other_allele);
  if (roles.effect_allele < 0 && (hasNoHeader || alleles.length === 1)) roles.effect_allele = alleles[0] ?? -1;
  if (hasNoHeader) roles.other_allele = alleles[1] ?? -1;
  return roles;
}
