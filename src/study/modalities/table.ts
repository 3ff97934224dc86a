import * as z from 'zod';
import { InputError, listed } from '../../base/errors.ts';
import type { Factor } from '../../data/variable.ts';
import { type Cells, numbersOf } from '../../io/column-values.ts';
import { findColumn, nameKey, requireColumn } from '../../io/table.ts';
import { type Coding, codingSchema, learnCoding, readVariable } from '../cohorts/coding.ts';
import { RENAME_ADVICE } from '../cohorts/roster.ts';
import { names, tableFiles, tableSettings } from '../definition/schema-parts.ts';
import { type Joined, joinOnId, positionsIn } from './joined-table.ts';
import type { Extraction, Modality, Source } from './modality.ts';
import { selectColumns } from './select-columns.ts';

const options = z.strictObject({
  file: tableFiles.nullish().describe("A table that is joined on the id. By default, the participants' table."),
  ...tableSettings,
  columns: names.default(['*']).describe('The predictors. `*` stands for any text. By default, every other column.'),
  exclude: names.default([]).describe('Columns to leave out. `*` stands for any text.'),
});
type Options = z.output<typeof options>;

const state = z.strictObject({ columns: z.array(codingSchema) });

export const table = {
  type: 'table',
  summary: 'Columns of a table. Text becomes indicators.',
  options,
  state,
  tableOfPeople: ({ file }) => file,
  rawColumns: ({ columns }) => columns.map(({ name }) => name),
  async learn(source, { file, columns, exclude }, roles) {
    const joined = await joinOnId(source, file);
    const codings = selectColumns(joined.table, columns, exclude, roles).map((name) =>
      learnCoding({ ...joined, column: requireColumn(joined.table, name) }, roles.categorical.has(nameKey(name))),
    );
    return { state: { columns: codings }, extraction: extract(codings, joined, source) };
  },
  async apply({ columns }, source, { file }) {
    const joined = await joinOnId(source, file);
    const absent = columns.map(({ name }) => name).filter((name) => !findColumn(joined.table, name));
    if (absent.length > 1) {
      const problem = `It lacks ${absent.length} columns that the model needs: ${listed(absent)}.`;
      throw new InputError({ place: joined.table.name, problem, fix: `Add each. ${RENAME_ADVICE}` });
    }
    return extract(columns, joined, source);
  },
} satisfies Modality<Options, z.output<typeof state>>;

function extract(codings: readonly Coding[], joined: Joined, { name, roster }: Source): Extraction {
  const warnings: string[] = [];
  const features = codings.flatMap((coding): Extraction['features'] => {
    const cells = { ...joined, column: requireColumn(joined.table, coding.name, RENAME_ADVICE) };
    if (!coding.levels) return [{ name: coding.name, kind: 'numeric', values: numbersOf(cells) }];
    const factor = readVariable(cells, coding) as Factor;
    const unseen = factor.levels.length - coding.levels.length;
    if (unseen > 0) {
      warnings.push(
        `In the cohort "${roster.cohort}", the column "${coding.name}" has labels that the training data lacked ` +
          `(${unseen} in all). They count as missing.`,
      );
    }
    return indicators(cells, factor.codes, coding.name, coding.levels);
  });
  return { features, positions: positionsIn(joined, features, name), strangers: joined.strangers, warnings };
}

/** One column for each level, except that of two levels the second is enough. */
function indicators(cells: Cells, codes: Int32Array, name: string, levels: readonly string[]): Extraction['features'] {
  const all = levels.map((level, code) => {
    const values = new Float64Array(cells.table.rowCount).fill(Number.NaN);
    cells.rows.forEach((row, cell) => {
      if (codes[cell] >= 0 && codes[cell] < levels.length) values[row] = codes[cell] === code ? 1 : 0;
    });
    return { name: `${name}=${level}`, kind: 'indicator' as const, column: name, values };
  });
  return all.length === 2 ? all.slice(1) : all;
}
