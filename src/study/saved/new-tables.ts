import { basename } from 'node:path';
import { groupBy } from '../../base/arrays.ts';
import { InputError, listed } from '../../base/errors.ts';
import { lookUp } from '../../data/component.ts';
import type { BatchRunner } from '../../data/extractor.ts';
import { findColumn, nameKey, type Table } from '../../io/table.ts';
import { unknownColumns } from '../checks/check-names.ts';
import { throwFindings } from '../checks/findings.ts';
import { openStudy } from '../definition/open-study.ts';
import type { CohortSettings } from '../definition/schema.ts';
import type { TableSource, Visit } from '../definition/schema-parts.ts';
import { findIdColumn, USUAL_ID_COLUMNS } from '../joins/ids.ts';
import type { Inputs, ReadingOptions } from '../joins/inputs.ts';
import { combineTables } from '../joins/join-tables.ts';
import { peopleTable } from '../joins/people-table.ts';
import { modalities } from '../modalities/registry.ts';
import { isExtractOf, withIdNamed } from './extracted-tables.ts';
import type { SavedModel } from './saved-model.ts';

/** How to read tables. A study says all this itself. */
export interface NewDataOptions extends ReadingOptions {
  /** The id column. By default, the one that the model was trained with, or a usual one, or else row numbers. */
  readonly id?: string;
  /** Whether ids that differ only in form between the tables are one person. */
  readonly matchIds?: 'loose' | 'exact';
  /** For tables with a row for each visit: their column, and the visit to keep or `all`. */
  readonly visit?: Visit;
  /** The tables' name for a column, then the model's. */
  readonly rename?: Readonly<Record<string, string>>;
  /** The tables' label of the outcome, then the model's. */
  readonly labels?: Readonly<Record<string, string>>;
}

export interface Opened {
  readonly table: Table;
  readonly settings: CohortSettings;
  readonly inputs: Inputs;
}

export async function fromTables(
  model: SavedModel,
  participants: TableSource[],
  options: NewDataOptions,
  runner: BatchRunner,
): Promise<Opened> {
  const { rename: columns, labels, encoding, decimal, sheet } = options;
  const ownFiles = filesOfModalities(model, participants);
  const { variants, inputs } = await openStudy(
    {
      ...model.columns,
      ...(options.id && { id: options.id }),
      participants,
      match_ids: options.matchIds,
      visit: options.visit,
      missing_codes: model.missing_codes,
      encoding,
      decimal,
      sheet,
      rename: { columns, labels: labels && { [model.outcome.name]: labels } },
      modalities: Object.fromEntries(
        model.modalities.map(({ name, type, state }) => {
          const own = lookUp(modalities, type).optionsForTables?.(state);
          return [name, own ? { ...own, type } : { type: 'table' }];
        }),
      ),
    },
    runner,
  );
  const { settings } = variants[0];
  const tables: Table[] = [];
  for (const file of settings.participants) tables.push(await inputs.table([file], settings));

  throwFindings(variants[0], unknownColumns({ visit: settings.visit }, inputs.columnNames));

  const candidates = [...(settings.id ? [settings.id] : []), ...USUAL_ID_COLUMNS];
  const id = options.id ?? candidates.find((name) => tables.some((table) => findIdColumn(table, name)));
  const files = settings.participants.map((file, at) => withIdNamed(id, file, tables[at]));
  const named: Table[] = [];
  for (const file of files) named.push(await peopleTable([file], { ...settings, id }, inputs));
  const table = combineTables(named, { ...settings, id });
  const specs = model.modalities.map((learned) => {
    const { name } = learned;
    const spec = tables.some((one) => isExtractOf(one, model, learned)) ? { type: 'table' } : settings.modalities[name];
    const own = files.find(({ file }) => file === ownFiles.get(name));
    return [name, { ...spec, file: own && [own] }];
  });
  const ifPresent = (name?: string | null) => (name && findColumn(table, name) ? name : undefined);
  return {
    table,
    settings: {
      ...settings,
      id,
      modalities: Object.fromEntries(specs),
      site: ifPresent(settings.site),
      family: ifPresent(settings.family?.column) ? settings.family : undefined,
    },
    inputs,
  };
}

/** Modalities that share a column's name, as thickness and area by region may, each need a table of their own name. */
function filesOfModalities({ features }: SavedModel, sources: readonly TableSource[]): Map<string, TableSource> {
  const shared = [...groupBy(features, ({ name }) => nameKey(name)).values()].filter(
    // A column that two modalities took from one table has the same mean in both.
    (twins) => twins.some(({ mean }) => mean !== twins[0].mean),
  );
  const names = [...new Set(shared.flat().map(({ modality }) => modality))];
  return new Map(
    names.map((name) => {
      const file = sources.find(
        (one) => typeof one === 'string' && basename(one).replace(/\.\w+(\.gz)?$/, '') === name,
      );
      if (file) return [name, file];
      throw new InputError({
        problem: `The model's modalities ${listed(names)} have different columns of one name, such as "${shared[0][0].name}".`,
        fix: `Give each a table named after it, such as ${name}.csv, or name the data in a study file.`,
      });
    }),
  );
}
