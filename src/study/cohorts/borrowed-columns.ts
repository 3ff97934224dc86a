import { lookUp } from '../../data/component.ts';
import { withColumn } from '../../io/reshape.ts';
import { findColumn, type Table } from '../../io/table.ts';
import type { CohortSettings } from '../definition/schema.ts';
import type { Inputs } from '../joins/inputs.ts';
import { joinOnId } from '../modalities/joined-table.ts';
import { modalities } from '../modalities/registry.ts';
import { sourceOf } from './modality-source.ts';
import type { Roster } from './roster.ts';

/** The participants' table, with those of the named columns that only a modality's own table has. */
export async function withBorrowedColumns(
  roster: Roster,
  names: readonly string[],
  settings: Omit<CohortSettings, 'participants'>,
  inputs: Inputs,
): Promise<Table> {
  let { table } = roster;
  for (const [modality, spec] of Object.entries(settings.modalities)) {
    const lacking = names.filter((name) => !findColumn(table, name));
    const files = lookUp(modalities, spec.type).tableOfPeople?.(spec);
    if (!files || lacking.length === 0) continue;
    const joined = await joinOnId(sourceOf(modality, roster, inputs, settings), files);
    for (const column of lacking.flatMap((name) => findColumn(joined.table, name) ?? [])) {
      const numbers = new Float64Array(table.rowCount).fill(Number.NaN);
      const texts: (string | undefined)[] = [];
      for (const [person, row] of joined.rowOfPerson.entries()) {
        if (row < 0) continue;
        numbers[roster.rows[person]] = column.numbers[row];
        texts[roster.rows[person]] = column.texts[row];
      }
      table = withColumn(table, { ...column, numbers, texts });
    }
  }
  return table;
}
