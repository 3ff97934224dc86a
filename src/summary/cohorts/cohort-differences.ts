import { indices, joined, mean } from '../../base/arrays.ts';
import type { Variable } from '../../data/variable.ts';
import { isKnown } from '../../data/variable.ts';
import type { Cohort } from '../../evaluate/analysis.ts';
import { tTwoSided } from '../../math/distributions.ts';
import { columnOf } from '../../math/matrix.ts';
import { holm } from '../../stats/hypotheses/holm.ts';
import { mixedModel } from '../../stats/hypotheses/mixed-model.ts';
import type { AnalysisContext } from '../context.ts';
import type { CohortTable } from '../results.ts';
import { tested, variableSummary } from './variable-summary.ts';

/** The main cohort against an external one. Its two groups are those cohorts. */
export interface CohortDifferences extends Omit<CohortTable, 'site'> {
  readonly analysis: string;
  readonly cohort: string;
  /** What the tests of the outcomes allow for. */
  readonly adjusted_for: readonly string[];
  /** Of the counted allele of each variant, the surest difference first. */
  readonly alleles: readonly AlleleDifference[];
}

export interface AlleleDifference {
  readonly variant: string;
  readonly main: number;
  readonly external: number;
  readonly p_value: number;
  readonly p_holm: number;
}

/** Relatives are not independent, so numbers are compared by a mixed model with a family intercept. */
export function cohortDifferences(context: AnalysisContext): CohortDifferences[] {
  const { analysis, confounders, subgroups, dosages = [] } = context;
  const { main } = analysis;
  return analysis.external.map((other) => {
    const groups = [
      [...indices(main.rows.count)],
      Array.from(indices(other.rows.count), (row) => main.rows.count + row),
    ];
    const isExternal = joined([new Float64Array(main.rows.count), new Float64Array(other.rows.count).fill(1)]);
    const family = Int32Array.from([...main.rows.family, ...other.rows.family.map((code) => -1 - code)]);
    const compare = (values: Float64Array, covariates?: readonly Float64Array[]) => {
      const fit = mixedModel(values, isExternal, family, covariates);
      return (
        fit && { statistic: fit.slope / fit.standardError, pValue: tTwoSided(fit.slope / fit.standardError, fit.df) }
      );
    };
    const line = (name: string, variable: Variable, covariates?: readonly Float64Array[]) => ({
      ...variableSummary(name, variable, groups),
      ...(variable.kind === 'numeric' && tested('mixed-t', compare(variable.values, covariates))),
    });

    const named = [...analysis.covariates, ...confounders, ...subgroups.map(({ column }) => column)];
    const variables = [...new Set(named)].flatMap((name) => {
      const variable = stacked(main.rows.variables.get(name), other.rows.variables.get(name));
      return variable && groups[1].some((row) => isKnown(variable, row)) ? { name, variable } : [];
    });
    const adjusting = variables.filter(({ name }) => confounders.includes(name));
    const covariates = adjusting.flatMap(({ variable }) => columnsOf(variable));
    const outcomes = main.outcomes.flatMap(({ name, type, values }, place) =>
      type === 'continuous'
        ? line(name, { kind: 'numeric', values: joined([values, other.outcomes[place].values]) }, covariates)
        : [],
    );
    return {
      analysis: analysis.name,
      cohort: other.name,
      groups: [main, other].map(({ name, rows }) => ({ name, n: rows.count })),
      variables: [...variables.map(({ name, variable }) => line(name, variable)), ...outcomes],
      adjusted_for: outcomes.length > 0 ? adjusting.map(({ name }) => name) : [],
      alleles: alleleDifferences([main, other], dosages, (values) => compare(values)?.pValue),
    };
  });
}

/** Another cohort's levels begin with the main one's. */
function stacked(first?: Variable, second?: Variable): Variable | undefined {
  if (first?.kind === 'numeric' && second?.kind === 'numeric')
    return { ...first, values: joined([first.values, second.values]) };
  if (first?.kind !== 'factor' || second?.kind !== 'factor') return undefined;
  return { ...second, codes: Int32Array.from([...first.codes, ...second.codes]) };
}

function columnsOf(variable: Variable): Float64Array[] {
  if (variable.kind === 'numeric') return [variable.values];
  return variable.levels.map((_, level) =>
    Float64Array.from(variable.codes, (code) => (code < 0 ? Number.NaN : Number(code === level))),
  );
}

function alleleDifferences(
  cohorts: readonly Cohort[],
  modalities: readonly string[],
  test: (copies: Float64Array) => number | undefined,
): AlleleDifference[] {
  const rows = cohorts[0].rows.features.columns.flatMap(({ name, modality }, column) => {
    if (!modalities.includes(modality)) return [];
    const copies = cohorts.map(({ rows }) => columnOf(rows.features.matrix, column));
    const [main, external] = copies.map((own) => mean(own.filter(Number.isFinite)) / 2);
    const pValue = test(joined(copies));
    return pValue === undefined ? [] : { variant: name, main, external, p_value: pValue };
  });
  const adjusted = holm(rows.map((row) => row.p_value));
  return rows
    .map((row, place) => ({ ...row, p_holm: adjusted[place] }))
    .sort((first, second) => first.p_value - second.p_value);
}
