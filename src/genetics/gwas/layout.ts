import { InputError, listed, suggest } from '../../base/errors.ts';
import { TAB } from '../formats/fields.ts';
import type { Cells } from './cells.ts';
import { type ColumnNames, findRoles, keyOf, ROLES, type Role } from './columns.ts';

const DELIMITERS = [TAB, ...Buffer.from(';,|'), 0];
const VCF_HEADER = '#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT'.split(' ');
const FORMAT_COLUMN = 8;
const TRAIT_COLUMN = 9;
const FEWEST_COLUMNS = 3;

/** PGS Catalog columns that mark a weight as something else than so much for each copy of an allele. */
const NOT_ADDITIVE = ['is_dominant', 'is_recessive', 'is_haplotype', 'is_diplotype', 'is_interaction'].map(keyOf);

/** Where a table of summary statistics keeps what. */
export class Layout {
  /** The names of the line's cells, and the place of each role among them, or −1. */
  names: readonly string[];
  roles: Record<Role, number>;
  private readonly delimiter: number;
  private readonly header: readonly string[];
  private readonly isVcf: boolean;
  private readonly test: number;
  private readonly flags: readonly number[];
  private readonly needed: number;
  private format = '';

  /** Reads any line as a header. `fault` says whether it was one. */
  constructor(line: Cells, named: ColumnNames) {
    this.delimiter = DELIMITERS.find((delimiter) => line.splitAt(delimiter) >= FEWEST_COLUMNS) ?? 0;
    const header = Array.from({ length: line.count }, (_, cell) => line.text(cell));
    const keys = header.map(keyOf);
    this.header = header;
    this.isVcf = VCF_HEADER.every((name, column) => header[column] === name);
    if (this.isVcf && header.length !== TRAIT_COLUMN + 1) {
      const problem = `This VCF file has ${header.length - TRAIT_COLUMN} columns of traits or people, and not one GWAS.`;
      throw line.error(problem, 'Take one trait from it, as with `bcftools view -s`.');
    }
    this.names = header;
    this.roles = findRoles(header, named);
    if (this.isVcf) this.setFormat('ES:LP');
    this.test = keys.indexOf('test');
    this.flags = NOT_ADDITIVE.map((key) => keys.indexOf(key)).filter((column) => column >= 0);
    this.needed = this.isVcf ? header.length : 1 + Math.max(...Object.values(this.roles));
  }

  get score(): number {
    return ROLES.filter((role) => this.roles[role] >= 0).length;
  }

  /** Why this cannot be the header. */
  fault(file: string, named: ColumnNames): InputError | undefined {
    const { roles, header } = this;
    const unknown = this.isVcf ? undefined : ROLES.find((role) => named[role] && roles[role] < 0);
    if (unknown) {
      const name = named[unknown] ?? '';
      return new InputError({ place: file, problem: `There is no column "${name}".`, fix: suggest(name, header) });
    }
    const [what, example] =
      [
        roles.effect_allele < 0 && ['the effect allele', 'effect_allele: A1'],
        roles.beta < 0 && roles.odds_ratio < 0 && ['the effect size', 'beta: EFFECT` or `odds_ratio: OR'],
        roles.id < 0 && (roles.chromosome < 0 || roles.position < 0) && ['the id or position', 'id: SNP'],
      ].find((lack) => lack !== false) ?? [];
    if (!what) return undefined;
    return new InputError({
      place: file,
      problem: `None of its columns (${listed(header)}) is known to hold ${what}.`,
      fix: `Name it under \`columns\`, as in \`${example}\`.`,
    });
  }

  /** Splits a line below the header, and says whether it holds the additive effect of a variant. */
  read(line: Cells): boolean {
    const { length } = this.header;
    if (line.splitAt(this.delimiter) !== length && !this.fitsAnyway(line)) return false;
    if (this.isVcf) {
      if (!line.equals(FORMAT_COLUMN, this.format)) this.setFormat(line.text(FORMAT_COLUMN));
      line.splitAtColons(TRAIT_COLUMN, length);
    }
    for (const flag of this.flags) {
      if (line.isEmpty(flag) || line.text(flag).toUpperCase() !== 'TRUE') continue;
      throw line.error(`Its weight is not additive (${this.header[flag]}).`, 'Use a score of additive weights alone.');
    }
    if (this.test >= 0 && !line.isEmpty(this.test) && !line.equals(this.test, 'ADD'))
      return line.text(this.test).startsWith('ADD-');
    return !line.isEmpty(this.roles.effect_allele);
  }

  /** A line may lack or add empty cells at its end, or have spaces under a header of tabs. */
  private fitsAnyway(line: Cells): boolean {
    const { length } = this.header;
    let filled = line.count;
    while (filled > 0 && line.isEmpty(filled - 1)) filled--;
    if (filled === 0 || line.startsWith('#')) return false;
    if (this.delimiter !== 0 && line.count >= this.needed && filled <= length) return true;
    if (this.delimiter === TAB && line.splitAt(0) === length) return true;
    throw line.error(
      `It has ${filled} cells, and the header has ${length}.`,
      'If the file is cut short, copy it again.',
    );
  }

  /** In GWAS-VCF, ES is the effect of ALT and LP is −log10 p. Each line says where it has them. */
  private setFormat(format: string): void {
    this.format = format;
    this.names = [...this.header, ...format.split(':')];
    const [beta, neg_log10_p] = ['ES', 'LP'].map((key) => this.names.indexOf(key, this.header.length));
    this.roles = { ...findRoles(VCF_HEADER), beta, neg_log10_p };
  }
}
