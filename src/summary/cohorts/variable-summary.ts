import { groupBy, mean, take } from '../../base/arrays.ts';
import type { Variable } from '../../data/variable.ts';
import { isKnown } from '../../data/variable.ts';
import { analysisOfVariance, chiSquare, welch } from '../../stats/hypotheses/groups.ts';
import { variance } from '../../stats/moments.ts';
import type { Test } from '../../stats/ranks.ts';
import { orNull } from '../numbers.ts';
import type { VariableSummary } from '../results.ts';

export function variableSummary(
  name: string,
  variable: Variable,
  groups: readonly (readonly number[])[],
): VariableSummary {
  const known = groups.map((people) => people.filter((person) => isKnown(variable, person)));
  const missing = groups.map((people, group) => people.length - known[group].length);
  if (variable.kind === 'factor') {
    const byCode = known.map((people) => groupBy(people, (person) => variable.codes[person]));
    const levels = variable.levels
      .map((level, code) => ({ name: level, counts: byCode.map((group) => group.get(code)?.length ?? 0) }))
      .filter(({ counts }) => counts.some(Boolean));
    return {
      name,
      kind: 'factor',
      missing,
      levels,
      ...tested('chi-square', chiSquare(levels.map(({ counts }) => counts))),
    };
  }
  const values = known.map((people) => take(variable.values, people));
  return {
    name,
    kind: 'numeric',
    missing,
    mean: values.map((group) => orNull(mean(group))),
    sd: values.map((group) => orNull(Math.sqrt(variance(group)))),
    ...(values.length === 2
      ? tested('welch-t', welch(values[1], values[0]))
      : tested('anova', analysisOfVariance(values))),
  };
}

export function tested(test: VariableSummary['test'], result?: Test) {
  const p = orNull(result?.pValue);
  return { test: p === null ? null : test, statistic: orNull(result?.statistic), p_value: p };
}
