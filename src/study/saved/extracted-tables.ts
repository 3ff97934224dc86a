// A model that was trained on raw data also takes the tables that `extract` writes.
import { InputError } from '../../base/errors.ts';
import { lookUp, type Spec } from '../../data/component.ts';
import { findColumn, nameKey, type Table } from '../../io/table.ts';
import type { LearnedModality } from '../cohorts/modality-source.ts';
import type { Roster } from '../cohorts/roster.ts';
import type { TableFile } from '../definition/schema-parts.ts';
import { findIdColumn } from '../joins/ids.ts';
import { modalities } from '../modalities/registry.ts';
import { table as plain } from '../modalities/table.ts';
import type { SavedModel } from './saved-model.ts';

/** The id column of such a table, whatever the study called its own. */
export const EXTRACTED_ID = 'id';

const featuresOf = ({ features }: SavedModel, name: string) => features.filter(({ modality }) => modality === name);

/** Whether the table has an id, the modality's features and nothing else. A scale's lone item is still to be scored. */
export function isExtractOf(table: Table, model: SavedModel, { name, type, state }: LearnedModality): boolean {
  const raw = lookUp(modalities, type).rawColumns?.(state).map(nameKey) ?? [];
  const keys = [EXTRACTED_ID, ...featuresOf(model, name).map((feature) => nameKey(feature.name))];
  return table.columns.size === keys.length && keys.every((key) => table.columns.has(key) && !raw.includes(key));
}

/** The file, with its ids under the name that the other tables use. */
export function withIdNamed(id: string | undefined, file: TableFile, table: Table): TableFile {
  if (!id || findIdColumn(table, id) || [...table.columns.keys()][0] !== EXTRACTED_ID) return file;
  return { ...file, rename: { ...file.rename, columns: { ...file.rename?.columns, [EXTRACTED_ID]: id } } };
}

/** The model's modalities, with each raw one whose features the new data give as a table turned into that table. */
export function modalitiesAsGiven(
  model: SavedModel,
  specs: Readonly<Record<string, Spec>>,
  roster: Roster,
): LearnedModality[] {
  const given = new Map(Object.entries(specs));
  return model.modalities.map((learned) => {
    const { name, type } = learned;
    const spec = given.get(name);
    if (type === plain.type || spec?.type !== plain.type) return learned;
    const columns = featuresOf(model, name).map((feature) => ({ name: feature.name }));
    if (!spec.file && !columns.some((column) => findColumn(roster.table, column.name))) return learned;
    if (lookUp(modalities, type).needsRawData) {
      throw new InputError({
        place: `modality "${name}"`,
        problem: `A table cannot show that its ${type} count the model's own variants and alleles.`,
        fix: 'Give a study file that names the genotypes.',
      });
    }
    roster.warnings.push(
      `The ${type} features of "${name}" were read from a table. They are right only if they were extracted with the ` +
        "model's settings. A study file that names the raw data ensures that.",
    );
    return { name, type: plain.type, state: { columns } };
  });
}
