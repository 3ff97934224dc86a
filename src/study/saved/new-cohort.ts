import { InputError } from '../../base/errors.ts';
import type { BatchRunner } from '../../data/extractor.ts';
import { isTableData } from '../../io/memory-table.ts';
import { findColumn, nameKey } from '../../io/table.ts';
import type { LoadedCohort } from '../cohorts/main-cohort.ts';
import { loadOtherCohort } from '../cohorts/other-cohort.ts';
import { Roster } from '../cohorts/roster.ts';
import { openStudy, type StudySource } from '../definition/open-study.ts';
import { outcomesOf } from '../definition/resolve.ts';
import type { StudyKeys } from '../definition/schema.ts';
import type { TableSource } from '../definition/schema-parts.ts';
import type { Inputs } from '../joins/inputs.ts';
import { participantsOf } from '../joins/join-tables.ts';
import { absentModalities, takesPartial } from './absent-modalities.ts';
import { modalitiesAsGiven } from './extracted-tables.ts';
import { fromTables, type NewDataOptions, type Opened } from './new-tables.ts';
import type { SavedModel } from './saved-model.ts';

/** Tables, or a study (a .yaml, .yml or .json file, or an object) that names the data. */
export type NewData = TableSource | readonly TableSource[] | StudyKeys;

const NEW_COHORT = 'new';

/** Reads new people as the model's training cohort was read. Without `labelled`, their outcome is not looked at. */
export async function loadNewCohort(
  model: SavedModel,
  data: NewData,
  { labelled, ...options }: NewDataOptions & { labelled: boolean },
  runner: BatchRunner,
): Promise<LoadedCohort & { inputs: Inputs }> {
  const sources = [data].flat();
  const [first] = sources;
  const opened =
    sources.length === 1 && isStudy(first)
      ? await fromStudy(model, first, options, runner)
      : await fromTables(model, sources as TableSource[], options, runner);
  const { table, settings, inputs } = opened;

  const { name } = model.outcome;
  const declared = outcomesOf(settings);
  const specOf = (wanted: string) =>
    declared.find(({ column }) => nameKey(column) === nameKey(wanted)) ?? { column: wanted };
  const preparation = labelled ? model.preparation : undefined;
  const tests = preparation?.general_ability?.outcomes ?? [];
  const others = tests.every((test) => findColumn(table, test.name)) ? tests : [];
  const own = declared.length === 1 ? declared[0] : specOf(name);
  const outcomes = labelled ? [own, ...others.map((test) => specOf(test.name))] : [];
  const variables = [...model.variables, ...(preparation?.variables ?? [])];
  const required = variables.map((coding) => coding.name);
  const roster = new Roster(NEW_COHORT, table, settings);
  const blueprint = {
    ...model,
    modalities: modalitiesAsGiven(model, settings.modalities, roster),
    variables,
    outcomes: [model.outcome, ...others],
    keepsPartial: takesPartial(model),
  };
  if (labelled && nameKey(own.column) !== nameKey(name)) {
    roster.warnings.push(`The study's outcome "${own.column}" is taken for the model's outcome "${name}".`);
  }
  if (model.columns.id && !roster.idColumn) {
    roster.warnings.push(
      `There is no column "${model.columns.id}", so people are numbered by row. Name the id with \`id\`.`,
    );
  }
  const absent = absentModalities(model, settings.modalities, roster);
  return { ...(await loadOtherCohort(roster, { ...settings, outcomes }, blueprint, required, inputs, absent)), inputs };
}

function isStudy(source: TableSource | StudyKeys): source is StudySource {
  return typeof source === 'string'
    ? /\.(?:ya?ml|json)$/i.test(source)
    : !isTableData(source) && 'participants' in source;
}

async function fromStudy(
  model: SavedModel,
  source: StudySource,
  options: NewDataOptions,
  runner: BatchRunner,
): Promise<Opened> {
  const { id, matchIds, visit, rename, labels, encoding, decimal, sheet } = options;
  const given = Object.entries({ id, matchIds, visit, rename, labels, encoding, decimal, sheet }).find(
    ([, value]) => value !== undefined && Object.keys(value).length > 0,
  );
  if (given) {
    const problem = `The option "${given[0]}" applies to tables, and these data are given by a study.`;
    throw new InputError({ problem, fix: 'Say it in the study instead.' });
  }
  const { variants, inputs } = await openStudy(source, runner);
  const settings = { missing_codes: model.missing_codes, ...variants[0].settings };
  return { table: await participantsOf(settings, inputs), settings, inputs };
}
