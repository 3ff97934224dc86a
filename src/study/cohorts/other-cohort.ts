import { allOrProblems, InputError } from '../../base/errors.ts';
import { lookUp } from '../../data/component.ts';
import type { Outcome } from '../../data/outcome.ts';
import type { Variable } from '../../data/variable.ts';
import { findColumn } from '../../io/table.ts';
import { outcomesOf } from '../definition/resolve.ts';
import type { CohortSettings, OutcomeSpec } from '../definition/schema.ts';
import type { Inputs } from '../joins/inputs.ts';
import { modalities } from '../modalities/registry.ts';
import { withBorrowedColumns } from './borrowed-columns.ts';
import { type Coding, readVariable } from './coding.ts';
import { rowsOf } from './cohort-rows.ts';
import { joinModalities } from './join-modalities.ts';
import type { Blueprint, LoadedCohort } from './main-cohort.ts';
import { type NamedExtraction, sourceOf } from './modality-source.ts';
import { noteOutcome } from './note-outcome.ts';
import { applyOutcome, type OutcomeKind } from './outcomes.ts';
import { RENAME_ADVICE, type Roster } from './roster.ts';
import { addScoredOutcomes } from './scored-outcomes.ts';

/**
 * Reads a cohort as the blueprint's was read. It may lack those of the blueprint's variables that are not `required`.
 * `absent` stands in for the modalities that it has no data for.
 */
export async function loadOtherCohort(
  roster: Roster,
  settings: Omit<CohortSettings, 'participants'>,
  blueprint: Blueprint,
  required: readonly string[],
  inputs: Inputs,
  absent: readonly NamedExtraction[] = [],
): Promise<LoadedCohort> {
  await addScoredOutcomes(roster, outcomesOf(settings), settings, inputs);
  const specs = new Map(Object.entries(settings.modalities));
  const extractions = await allOrProblems(blueprint.modalities, async ({ name, type, state }) => {
    const empty = absent.find(({ modality }) => modality === name);
    if (empty) return empty;
    const spec = specs.get(name);
    if (spec?.type !== type) {
      throw new InputError({
        problem: `The model needs a modality "${name}" of the type ${type}, which the cohort "${roster.cohort}" lacks.`,
        fix: 'Give it under `modalities` in a study file. `predict` and `validate` also take the table that `extract` wrote.',
      });
    }
    const extraction = await lookUp(modalities, type).apply(state, sourceOf(name, roster, inputs, settings), spec);
    return { ...extraction, modality: name };
  });
  const names = blueprint.variables.map(({ name }) => name);
  roster.table = await withBorrowedColumns(roster, names, settings, inputs);
  const joined = joinModalities(roster, extractions, blueprint.keepsPartial);
  // A modality that could not supply a variable has said why.
  const advice = [RENAME_ADVICE, ...roster.warnings].join(' ');
  const variables = new Map(
    blueprint.variables.map((coding) => {
      const isAbsent = !required.includes(coding.name) && !findColumn(roster.table, coding.name);
      return [
        coding.name,
        isAbsent ? allMissing(coding, roster) : readVariable(roster.cells(coding.name, advice), coding),
      ];
    }),
  );
  const outcomes = blueprint.outcomes.map((kind, index) => outcomeOf(roster, kind, outcomesOf(settings)[index]));
  return {
    cohort: { name: roster.cohort, rows: rowsOf(roster, joined, variables, blueprint.sites), outcomes },
    roster,
  };
}

function allMissing({ levels }: Coding, { rows }: Roster): Variable {
  if (levels) return { kind: 'factor', levels, codes: new Int32Array(rows.length).fill(-1) };
  return { kind: 'numeric', values: new Float64Array(rows.length).fill(Number.NaN) };
}

function outcomeOf(roster: Roster, kind: OutcomeKind, spec?: OutcomeSpec): Outcome {
  if (!spec) return { ...kind, values: new Float64Array(roster.rows.length).fill(Number.NaN) };
  const cells = roster.cells(
    spec.column,
    `${RENAME_ADVICE} An external cohort without the outcome needs \`outcome: null\`.`,
  );
  const outcome = applyOutcome(cells, spec, kind, (text) =>
    roster.warnings.push(`In the cohort "${roster.cohort}", ${text}`),
  );
  noteOutcome(roster, cells, spec, outcome);
  return outcome;
}
