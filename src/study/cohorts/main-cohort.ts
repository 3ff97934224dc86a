import { allOrProblems } from '../../base/errors.ts';
import { lookUp } from '../../data/component.ts';
import type { Cohort } from '../../evaluate/analysis.ts';
import { MAIN_COHORT } from '../../evaluate/analysis.ts';
import { nameKey, requireColumn } from '../../io/table.ts';
import { outcomesOf } from '../definition/resolve.ts';
import type { CohortSettings } from '../definition/schema.ts';
import type { Inputs } from '../joins/inputs.ts';
import { participantsOf } from '../joins/join-tables.ts';
import type { Roles } from '../modalities/modality.ts';
import { modalities } from '../modalities/registry.ts';
import { withBorrowedColumns } from './borrowed-columns.ts';
import { type Coding, learnCoding, readVariable } from './coding.ts';
import { rowsOf } from './cohort-rows.ts';
import { joinModalities } from './join-modalities.ts';
import { type LearnedModality, learnModality, sourceOf } from './modality-source.ts';
import { noteOutcome } from './note-outcome.ts';
import { learnOutcome, type OutcomeKind } from './outcomes.ts';
import { Roster } from './roster.ts';
import { addScoredOutcomes } from './scored-outcomes.ts';

export interface LoadedCohort {
  readonly cohort: Cohort;
  readonly roster: Roster;
}

/** All that the main cohort fixes about how another cohort is read. */
export interface Blueprint {
  readonly modalities: readonly LearnedModality[];
  readonly variables: readonly Coding[];
  readonly outcomes: readonly OutcomeKind[];
  readonly sites?: readonly string[];
  /** Whether people who lack some of the modalities stay in, for late fusion. */
  readonly keepsPartial: boolean;
}

export interface MainCohort extends LoadedCohort {
  readonly blueprint: Blueprint;
}

/** The `nameKey`s of the columns that the modalities will add to the participants' table. */
function addedColumns(settings: CohortSettings, kind: 'labelColumns' | 'variableColumns'): Set<string> {
  const specs = Object.values(settings.modalities);
  return new Set(specs.flatMap((spec) => lookUp(modalities, spec.type)[kind]?.(spec) ?? []).map(nameKey));
}

/** `openNames` are variables of labels that, like a modality's batches, another cohort need not share. */
export async function loadMainCohort(
  settings: CohortSettings,
  variableNames: readonly string[],
  roles: Roles,
  inputs: Inputs,
  { openNames = [], keepsPartial = false }: { openNames?: readonly string[]; keepsPartial?: boolean } = {},
): Promise<MainCohort> {
  const roster = new Roster(MAIN_COHORT, await participantsOf(settings, inputs), settings);
  await addScoredOutcomes(roster, outcomesOf(settings), settings, inputs);
  const open = new Set([...addedColumns(settings, 'labelColumns'), ...openNames.map(nameKey)]);
  const supplied = addedColumns(settings, 'variableColumns');
  const isOpen = (name: string) => open.has(nameKey(name));
  // A slip in a name is reported before any modality's long work.
  for (const { column } of outcomesOf(settings)) roster.cells(column);
  const tabled = variableNames.filter((name) => !isOpen(name) && !supplied.has(nameKey(name)));
  const widened = await withBorrowedColumns(roster, tabled, settings, inputs);
  for (const name of tabled) requireColumn(widened, name);

  const parts = await allOrProblems(Object.entries(settings.modalities), ([name, spec]) =>
    learnModality(sourceOf(name, roster, inputs, settings), spec, roles),
  );
  const extractions = parts.map((part) => part.extraction);
  // Only now, or a wildcard over the participants' table would take the borrowed columns too.
  roster.table = widened;
  const joined = joinModalities(roster, extractions, keepsPartial);

  // A modality that could not supply a variable has said why.
  for (const name of variableNames) roster.cells(name, roster.warnings.join(' '));
  const codings = variableNames.map((name) => ({
    ...learnCoding(roster.cells(name), isOpen(name) || roles.categorical.has(nameKey(name))),
    name,
    ...(isOpen(name) && { open: true }),
  }));
  const variables = new Map(codings.map((coding) => [coding.name, readVariable(roster.cells(coding.name), coding)]));
  const outcomes = outcomesOf(settings).map((spec) => {
    const cells = roster.cells(spec.column);
    const outcome = learnOutcome(cells, spec);
    noteOutcome(roster, cells, spec, outcome);
    return outcome;
  });
  const rows = rowsOf(roster, joined, variables);
  return {
    cohort: { name: MAIN_COHORT, rows, outcomes },
    roster,
    blueprint: {
      modalities: parts.map((part) => part.learned),
      variables: codings,
      outcomes: outcomes.map(({ values, ...kind }) => kind),
      sites: rows.site?.levels,
      keepsPartial,
    },
  };
}
