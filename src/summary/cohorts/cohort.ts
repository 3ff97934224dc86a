import { distinctBy, groupBy } from '../../base/arrays.ts';
import type { Outcome } from '../../data/outcome.ts';
import { presentRows } from '../../data/outcome.ts';
import { countPeople } from '../../data/rows.ts';
import type { Factor, Variable } from '../../data/variable.ts';
import type { Cohort } from '../../evaluate/analysis.ts';
import type { AnalysisContext, CohortContext } from '../context.ts';
import { variablesOf } from '../performance/confounders.ts';
import { levelsOf } from '../performance/subsets.ts';
import type { CohortSummary, CohortTable, VariableSummary } from '../results.ts';
import { countByReason } from './exclusions.ts';
import { variableSummary } from './variable-summary.ts';

export function cohortSummary(
  { name, rows }: Cohort,
  outcome: Outcome,
  own: CohortContext,
  context: AnalysisContext,
): CohortSummary {
  const analysed = presentRows(outcome);
  const exclusions = context.excluded.filter(
    (row) => row.cohort === name && (row.outcome ?? outcome.name) === outcome.name,
  );

  const named = [
    ...context.analysis.covariates,
    ...context.subgroups.map(({ column }) => column),
    ...context.confounders,
  ];
  const variables = variablesOf(rows, named);
  if (outcome.type === 'continuous') variables.set(outcome.name, { kind: 'numeric', values: outcome.values });
  const withinSite = [...variables].filter(([, variable]) => variable !== rows.site);
  const bySite = groupBy(analysed, (person) => rows.site?.codes[person]);
  const siteTables = (rows.site?.levels ?? []).flatMap((site, code) => {
    const members = bySite.get(code);
    return members && bySite.size > 1 ? tableOf(site, members, outcome, withinSite, rows.person) : [];
  });
  return {
    name,
    listed: own.listed,
    excluded: countByReason(exclusions),
    analysed: analysed.length,
    people: countPeople(rows, analysed),
    families: [...groupBy(analysed, (person) => rows.family[person]).values()].filter(
      (family) => countPeople(rows, family) > 1,
    ).length,
    also_in_main: own.alsoInMain.length,
    tables: [tableOf(null, [...analysed], outcome, [...variables], rows.person), ...siteTables],
    by_subgroup: (outcome.type === 'continuous' ? context.subgroups : []).flatMap(({ column, cuts }) => {
      const variable = rows.variables.get(column);
      return variable ? subgroupTable(column, levelsOf(variable, cuts), analysed, variables, rows.person) : [];
    }),
    quality: own.quality,
  };
}

function subgroupTable(
  column: string,
  { levels, codes }: Factor,
  people: Int32Array,
  variables: Map<string, Variable>,
  owners?: Int32Array,
) {
  const groups = levels
    .map((name, level) => ({ name, members: [...people].filter((person) => codes[person] === level) }))
    .filter(({ members }) => members.length > 0);
  if (groups.length < 2) return [];
  return {
    column,
    groups: groups.map(({ name, members }) => ({ name, n: members.length })),
    variables: [...variables]
      .filter(([name]) => name !== column)
      .map(([name, variable]) =>
        summaryOfRows(
          name,
          variable,
          groups.map(({ members }) => members),
          owners,
        ),
      ),
  };
}

function tableOf(
  site: string | null,
  people: readonly number[],
  outcome: Outcome,
  variables: readonly [string, Variable][],
  owners?: Int32Array,
): CohortTable {
  const isContinuous = outcome.type === 'continuous';
  const names = isContinuous ? ['all'] : outcome.levels;
  const groups = names.map((_, level) => people.filter((person) => isContinuous || outcome.values[person] === level));
  return {
    site,
    groups: names.map((name, level) => ({ name, n: groups[level].length })),
    variables: variables.map(([name, variable]) => summaryOfRows(name, variable, groups, owners)),
  };
}

/** A person's visits are not independent, so the test takes only their first row. */
function summaryOfRows(
  name: string,
  variable: Variable,
  groups: readonly number[][],
  owners?: Int32Array,
): VariableSummary {
  const summary = variableSummary(name, variable, groups);
  if (!owners) return summary;
  const inOrder = groups.flat().sort((first, second) => first - second);
  const firsts = new Set(distinctBy(inOrder, (row) => owners[row]));
  const { test, statistic, p_value } = variableSummary(
    name,
    variable,
    groups.map((rows) => rows.filter((row) => firsts.has(row))),
  );
  return { ...summary, test, statistic, p_value };
}
