import { type Contract, contracts } from '../contracts/contracts.ts';
import { imputing, plainLearner, type Subject, subjectOf } from '../contracts/subject.ts';
import { lookUp, type Spec } from '../data/component.ts';
import { component } from '../data/component-schema.ts';
import type { OutcomeType } from '../data/outcome.ts';
import { OUTCOME_TYPES } from '../data/outcome.ts';
import { entriesOf, pluginFiles } from '../data/plugged.ts';
import { learners } from '../learners/registry.ts';
import { type Entry, isLearner } from '../plugins/entry.ts';
import { withPlugins } from '../plugins/with-plugins.ts';
import { steps } from '../steps/registry.ts';
import { parseWith } from '../study/definition/parse.ts';

export interface CheckedContract {
  /** The step or learner, with its options. */
  readonly spec: Spec;
  readonly outcome: OutcomeType;
  readonly contract: string;
  /** Absent if the contract is kept. */
  readonly failure?: string;
}

/**
 * Tries a plugin's steps and learners against the contracts that the built-in ones keep, on simulated people.
 * `specs` are as in a study file. By default, each type is tried with its default options.
 */
export function checkContracts(plugin: string, specs: readonly (string | Spec)[] = []): Promise<CheckedContract[]> {
  return withPlugins({ plugins: [plugin] }, async () => {
    const [{ file, types }] = pluginFiles();
    const entries = [...entriesOf(steps), ...entriesOf(learners)].filter(({ type }) => types.includes(type));
    return (specs.length > 0 ? specs : types).flatMap((given) => {
      const place = [file, Object(given).type ?? given];
      const spec = parseWith(component(entries), given, (path) => [...place, ...path].join(', '));
      return subjectsOf(lookUp(entries, spec.type), spec).flatMap((subject) =>
        Object.values(contracts).map((contract) => ({
          spec,
          outcome: subject.outcomeType,
          contract: contract.name,
          failure: failureOf(contract, subject),
        })),
      );
    });
  });
}

function subjectsOf(entry: Entry, spec: Spec): Subject[] {
  if (isLearner(entry)) return entry.outcomes.map((type) => subjectOf({ steps: [imputing()], learner: spec }, type));
  const types = entry.readsOutcome ? (entry.outcomes ?? OUTCOME_TYPES) : OUTCOME_TYPES.slice(0, 1);
  return types.map((type) => subjectOf({ steps: [imputing(), spec], learner: plainLearner(type) }, type));
}

function failureOf({ check }: Contract, subject: Subject): string | undefined {
  try {
    check(subject);
    return undefined;
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}
