import { lookUp, type Spec } from '../../data/component.ts';
import { renameTable } from '../../io/reshape.ts';
import type { CohortSettings } from '../definition/schema.ts';
import { tableSettingsIn } from '../definition/schema-parts.ts';
import { readKeys } from '../joins/ids.ts';
import type { Inputs } from '../joins/inputs.ts';
import { type PeopleSettings, peopleTable } from '../joins/people-table.ts';
import type { Extraction, Roles, Source } from '../modalities/modality.ts';
import { modalities } from '../modalities/registry.ts';
import { isOfEachPerson, statsTable } from '../modalities/stats-files.ts';
import type { Roster } from './roster.ts';

/** What a modality fixed on the main cohort. */
export interface LearnedModality {
  readonly name: string;
  readonly type: string;
  readonly state: unknown;
}

export interface NamedExtraction extends Extraction {
  readonly modality: string;
}

export function sourceOf(
  name: string,
  roster: Roster,
  inputs: Inputs,
  cohort: PeopleSettings & Partial<Pick<CohortSettings, 'modalities'>>,
): Source {
  const settings = { ...cohort, ...tableSettingsIn(cohort.modalities?.[name]) };
  return {
    name,
    roster,
    files: inputs.files,
    runBatch: inputs.runBatch,
    personal: (work) => inputs.personal(name, work),
    table: (files, exact) => inputs.table(files, settings, exact),
    async people(files, id) {
      const table = files.some(isOfEachPerson)
        ? renameTable(await statsTable(files, id, this), files[0].rename, settings.rename)
        : await peopleTable(files, { ...settings, id }, inputs);
      inputs.noteColumns(table);
      return { table, keys: readKeys(table, id, { visit: settings.visit }) };
    },
  };
}

export async function learnModality(
  source: Source,
  spec: Spec,
  roles: Roles,
): Promise<{ learned: LearnedModality; extraction: NamedExtraction }> {
  const { state, extraction } = await lookUp(modalities, spec.type).learn(source, spec, roles);
  return {
    learned: { name: source.name, type: spec.type, state },
    extraction: { ...extraction, modality: source.name },
  };
}
