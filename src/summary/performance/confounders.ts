import { indices, take } from '../../base/arrays.ts';
import type { People } from '../../data/rows.ts';
import { isKnown, takeVariable, type Variable } from '../../data/variable.ts';
import { byColumn } from '../../stats/against-rest.ts';
import type { HeldOut } from '../../stats/estimate.ts';
import { confounding } from '../../stats/hypotheses/confounding.ts';
import { orNull } from '../numbers.ts';
import type { ConfounderTest } from '../results.ts';

/** The named variables that these people have, after their site. */
export function variablesOf(people: People, names: readonly string[]): Map<string, Variable> {
  const variables = new Map<string, Variable>(people.site ? [['site', people.site]] : []);
  for (const name of names) {
    const variable = people.variables.get(name);
    if (variable) variables.set(name, variable);
  }
  return variables;
}

export function confounderTests(
  folds: readonly HeldOut[],
  people: People,
  names: readonly string[],
  sharesTraining: boolean,
): ConfounderTest[] {
  const columns = byColumn(folds).map((own) => meanPredictions(own, people.count));
  const { tests } = columns[0];
  return [...variablesOf(people, names)].flatMap(([name, variable]) => {
    const rows = indices(people.count).filter((person) => tests[person] > 0 && isKnown(variable, person));
    const result = confounding(
      {
        scores: columns.map(({ predicted }) => take(predicted, rows)),
        observed: columns.map(({ observed }) => take(observed, rows)),
        confounder: takeVariable(variable, rows),
        family: take(people.family, rows),
      },
      sharesTraining ? Math.SQRT2 : 1,
    );
    if (!result) return [];
    const verdicts =
      result.outcomePValue <= 0.05 ? (['only-outcome', 'both'] as const) : (['neither', 'only-confounder'] as const);
    return {
      confounder: name,
      outcome_given_confounder: { partial_r: orNull(result.partialR), p_value: orNull(result.outcomePValue) },
      confounder_given_outcome: { partial_r2: orNull(result.partialR2), p_value: orNull(result.confounderPValue) },
      tracks: verdicts[result.confounderPValue <= 0.05 ? 1 : 0],
    };
  });
}

/** Over repeats. Probabilities are used since, unlike scores, they share a scale from fold to fold. */
function meanPredictions(folds: readonly HeldOut[], count: number) {
  const [tests, totals, observed] = [0, 1, 2].map(() => new Float64Array(count));
  for (const fold of folds) {
    const { values } = fold.predictions.probability ?? fold.predictions.score;
    for (let row = 0; row < fold.people.length; row++) {
      tests[fold.people[row]]++;
      totals[fold.people[row]] += values[row];
      observed[fold.people[row]] = fold.observed[row];
    }
  }
  return { tests, observed, predicted: totals.map((total, person) => total / tests[person]) };
}
