import { indices } from '../../base/arrays.ts';
import { InputError } from '../../base/errors.ts';
import type { ModalityQuality } from '../../data/quality.ts';
import { MAIN_COHORT } from '../../evaluate/analysis.ts';
import type { Cells } from '../../io/column-values.ts';
import { shortened, withColumn, withTexts } from '../../io/reshape.ts';
import { type Column, findColumn, nameKey, requireColumn, type Table, textAt } from '../../io/table.ts';
import { describeReasons } from '../../summary/cohorts/exclusions.ts';
import type { Exclusion, Scans } from '../../summary/context.ts';
import type { CohortSettings } from '../definition/schema.ts';
import { ALL_VISITS, idColumnOf, type KeySettings, type Keys, readKeys } from '../joins/ids.ts';
import type { IdMatching } from '../joins/match-ids.ts';
import { meets } from './where.ts';

export const RENAME_ADVICE = 'If this cohort calls it something else, map that name to this one with `rename`.';

const VISIT_ADVICE = 'To choose a visit in other tables, use `visit`.';

/** A cohort's participants while it is loaded: who is still in, and why the others are not. */
export class Roster {
  readonly cohort: string;
  table: Table;
  /** Absent when people are known by their row numbers. */
  readonly idColumn?: string;
  readonly everyone: Keys;
  readonly matching: IdMatching;
  /** The rows of the table that are still in. */
  rows: Int32Array;
  readonly site?: Column;
  readonly family?: Column;
  readonly excluded: Exclusion[] = [];
  /** Each modality that is lacked by someone whom late fusion keeps in. */
  readonly partial: Exclusion[] = [];
  readonly quality: ModalityQuality[] = [];
  readonly scans: Scans[] = [];
  readonly warnings: string[] = [];
  private readonly visit?: Column;
  private readonly strangers = new Set<string>();

  /** Applies `where`, and leaves those without a site out of the main cohort. */
  constructor(cohort: string, table: Table, settings: KeySettings & Pick<CohortSettings, 'site' | 'where'>) {
    this.cohort = cohort;
    this.table = table;
    this.rows = indices(table.rowCount);
    this.idColumn = idColumnOf(table, settings);
    this.everyone = this.idColumn ? readKeys(table, this.idColumn, settings) : numbered(table);
    this.matching = settings.match_ids;
    if (settings.visit && !this.idColumn) {
      const fix = 'Name the column that tells whose each row is with `id`.';
      throw new InputError({ place: table.name, problem: 'The study has a `visit`, but no id.', fix });
    }
    this.site = this.grouping(settings.site, 'everyone counts as of one site');
    const family = this.grouping(settings.family?.column, 'everyone counts as unrelated');
    const prefix = settings.family?.prefix;
    this.family = family && prefix ? shortened(family, prefix) : family;

    const visit = settings.visit ? findColumn(table, settings.visit.column) : undefined;
    if (settings.visit?.keep === ALL_VISITS) this.visit = visit;
    else if (visit) this.leaveOut((row) => (textAt(visit, row) ? undefined : `no row for the stated ${visit.name}`));
    for (const [name, condition] of Object.entries(settings.where ?? {})) {
      const passes = meets(this.cells(name, this.isMain ? VISIT_ADVICE : RENAME_ADVICE), condition, {
        mustOccur: this.isMain,
        isId: nameKey(name) === nameKey(this.idColumn ?? ''),
      });
      this.leaveOut((_, person) => (passes[person] ? undefined : `outside the filter on ${name}`));
    }
    const { site } = this;
    if (site && this.isMain) this.leaveOut((row) => (textAt(site, row) === undefined ? 'no site' : undefined));
  }

  get isMain(): boolean {
    return this.cohort === MAIN_COHORT;
  }

  get ids(): string[] {
    return Array.from(this.rows, (row) => this.everyone.idOfRow[row]);
  }

  /** For each of `ids`, when the study keeps all visits. */
  get visits(): string[] | undefined {
    const { visit } = this;
    return visit && Array.from(this.rows, (row) => textAt(visit, row) ?? '');
  }

  /** How many people any of the cohort's tables lists. */
  get listed(): number {
    return this.table.rowCount + this.strangers.size;
  }

  /** A column of the participants' table, for those who are still in. */
  cells(name: string, advice = this.isMain ? '' : RENAME_ADVICE): Cells {
    return { table: this.table, column: requireColumn(this.table, name, advice), rows: this.rows };
  }

  /** `person` counts among those who are still in. No reason keeps the person. */
  leaveOut(reasonFor: (row: number, person: number) => string | undefined): void {
    this.rows = this.rows.filter((row, person) => {
      const reason = reasonFor(row, person);
      if (reason) this.excluded.push({ cohort: this.cohort, id: this.everyone.idOfRow[row], reason });
      return !reason;
    });
    if (this.rows.length > 0) return;
    throw new InputError({
      place: this.table.name,
      problem: `Nobody is left: ${describeReasons(this.excluded)}.`,
      fix: 'Loosen `where`, or check the tables.',
    });
  }

  /** Adds a column that a modality knows, with a text for each of those who are still in. */
  addColumn(name: string, texts: readonly (string | undefined)[]): void {
    const byRow: (string | undefined)[] = [];
    for (const [person, row] of this.rows.entries()) byRow[row] = texts[person];
    this.table = withTexts(this.table, name, byRow);
  }

  /** The same with a number for each. */
  addNumbers(name: string, values: Float64Array): void {
    const numbers = new Float64Array(this.table.rowCount).fill(Number.NaN);
    for (const [person, row] of this.rows.entries()) numbers[row] = values[person];
    this.table = withColumn(this.table, { name, numbers, texts: [] });
  }

  /** Records people whom only a modality lists. */
  addStrangers(ids: readonly string[], modality: string): void {
    for (const id of ids.filter((stranger) => !this.strangers.has(stranger))) {
      this.strangers.add(id);
      this.excluded.push({ cohort: this.cohort, id, reason: `in ${modality} but not among the participants` });
    }
  }

  /** Only the main cohort is split, so another may do without its sites and families. */
  private grouping(name: string | null | undefined, otherwise: string): Column | undefined {
    if (!name) return undefined;
    if (this.isMain || findColumn(this.table, name)) return this.cells(name).column;
    this.warnings.push(`The cohort "${this.cohort}" has no column "${name}", so ${otherwise}.`);
    return undefined;
  }
}

function numbered({ name, rowCount }: Table): Keys {
  const idOfRow = Array.from({ length: rowCount }, (_, row) => String(row + 1));
  return { source: name, idOfRow, rows: new Map(idOfRow.map((id, row) => [id, [row]])) };
}
