import { indices } from '../base/arrays.ts';
import { lookUp } from '../data/component.ts';
import type { Feature, Features } from '../data/features.ts';
import type { OutcomeType } from '../data/outcome.ts';
import { type People, variableOf } from '../data/rows.ts';
import type { Variable } from '../data/variable.ts';
import { zeros } from '../math/matrix.ts';
import type { ModelSpec } from '../model/spec.ts';
import { steps } from '../steps/registry.ts';
import { type Analysis, BASELINE, CHANCE } from './analysis.ts';

/** What a reference model may know of a person. */
export interface Baseline {
  readonly name: string;
  readonly covariates: readonly string[];
  readonly site: boolean;
}

export function baselinesOf(
  { covariates: declared, outcomeSteps = [], main, validation }: Analysis,
  outcome: number,
): Baseline[] {
  // What was regressed out of the outcome has nothing left to predict.
  const preparing = main.outcomes[outcome].type === 'continuous' ? outcomeSteps : [];
  const removed = preparing.flatMap((spec) => lookUp(steps, spec.type).variables?.(spec) ?? []);
  const covariates = declared.filter((name) => !removed.includes(name));
  const baselines: Baseline[] = [{ name: CHANCE, covariates: [], site: false }];
  if (covariates.length > 0) baselines.push({ name: 'covariates', covariates, site: false });
  // A model learns nothing about a site that it is never trained on.
  if (main.rows.site && !['leave-one-site-out', 'none'].includes(validation.outer.type)) {
    baselines.push({ name: covariates.length > 0 ? 'covariates+site' : 'site', covariates, site: true });
  }
  return baselines;
}

export function baselineModel(type: OutcomeType): ModelSpec {
  return {
    name: BASELINE,
    steps: [{ type: 'impute', strategy: 'mean' }, { type: 'standardize' }],
    // Barely penalised, so that rare sites and covariates that repeat each other do no harm.
    learner:
      type === 'continuous'
        ? { type: 'elastic-net', alpha: 1, lambda: 0, unpenalized: [] }
        : { type: 'logistic', C: 1, penalty: 'l2', class_weight: 'none' },
  };
}

/** A baseline's predictors for `people`, with an indicator for each level that the `main` cohort has. */
export function baselineFeatures({ covariates, site }: Baseline, people: People, main: People): Features {
  const encoded = covariates.flatMap((name) => encode(name, variableOf(main, name), people.variables.get(name)));
  if (site && main.site) encoded.push(...encode('site', main.site, people.site));
  const matrix = zeros(people.count, encoded.length);
  for (const [column, { valueAt }] of encoded.entries()) {
    for (const row of indices(people.count)) matrix.values[row * encoded.length + column] = valueAt(row);
  }
  return { columns: encoded.map(({ feature }) => feature), matrix };
}

function encode(
  name: string,
  model: Variable,
  variable?: Variable,
): { feature: Feature; valueAt(row: number): number }[] {
  if (model.kind === 'numeric') {
    const valueAt = (row: number) => (variable?.kind === 'numeric' ? variable.values[row] : Number.NaN);
    return [{ feature: { name, modality: BASELINE, kind: 'numeric' }, valueAt }];
  }
  return model.levels.map((level) => ({
    feature: { name: `${name}=${level}`, modality: BASELINE, kind: 'indicator', column: name },
    valueAt(row) {
      const label = variable?.kind === 'factor' ? variable.levels[variable.codes[row]] : undefined;
      return label === undefined ? Number.NaN : Number(label === level);
    },
  }));
}
