import { listed, suggest } from '../../base/errors.ts';
import { BASELINE, MAIN_COHORT } from '../../evaluate/analysis.ts';
import { nameKey } from '../../io/table.ts';
import { canRunOn, descendantsOf, membersOf, modalitiesOf, namedModalities } from '../../model/ensembles/members.ts';
import type { ModelSpec } from '../../model/spec.ts';
import { outcomesOf, type Variant } from '../definition/resolve.ts';
import { findClash, modelFileName } from '../file-names.ts';
import { outcomeVariablesOf, type StudyPlan, variablesOf } from '../study-plan.ts';
import type { Finding } from './findings.ts';

const MOST_POINTS = 10_000;

/** What is wrong with an analysis whatever its data are. */
export function* planFindings(variant: Variant, plan: StudyPlan): Generator<Finding> {
  const { settings } = variant;
  const outcomes = outcomesOf(settings).map(({ column }) => column);
  if (outcomes.length === 0) {
    yield [
      ['outcome'],
      'There is nothing to predict.',
      'Add it, as in `outcome: { column: diagnosis, positive: SZ }`.',
    ];
  }
  const known = Object.keys(settings.modalities);
  for (const key of ['modalities', 'feature_sets', 'models'] as const) {
    if (settings[key] && Object.keys(settings[key]).length === 0) yield [[key], 'This is empty.', 'Give at least one.'];
  }
  for (const { name, modalities } of plan.featureSets) {
    for (const unknown of modalities.filter((modality) => !known.includes(modality))) {
      yield [['feature_sets', name], `"${unknown}" is not a modality of this study.`, suggest(unknown, known)];
    }
  }
  const isOutcome = (name: string) => outcomes.some((outcome) => nameKey(outcome) === nameKey(name));
  const leak = (name: string) => `"${name}" is the outcome, which a model may not read of the people whom it predicts.`;
  for (const name of settings.covariates.filter(isOutcome)) yield [['covariates'], leak(name), 'Take it out.'];
  for (const name of outcomeVariablesOf(settings.outcome_steps).filter(isOutcome)) {
    yield [['outcome_steps'], `"${name}" is an outcome, which cannot be regressed out of itself.`, 'Take it out.'];
  }
  for (const model of plan.models) {
    for (const name of variablesOf(model).filter(isOutcome)) yield [['models', model.name], leak(name), 'Take it out.'];
    yield* modelFindings(model, plan.models);
    yield* modalityFindings(model, plan, known);
  }
  yield* externalFindings(variant);

  const files = outcomes.flatMap((outcome) =>
    plan.featureSets.flatMap((set) => plan.models.map((model) => modelFileName(outcome, set.name, model.name))),
  );
  const clash = findClash(files);
  if (clash) {
    const fix = 'Give outcomes, feature sets and models names that differ in more than letter case.';
    yield [['models'], `The models ${listed(clash)} would be saved as one file.`, fix];
  }
}

function* modelFindings(model: ModelSpec, models: readonly ModelSpec[]): Generator<Finding> {
  const path = ['models', model.name];
  if (model.name === BASELINE) yield [path, `The name "${BASELINE}" is kept for the reference models.`, 'Rename it.'];
  const points = gridSizeOf(model.learner);
  if (points > MOST_POINTS) {
    yield [[...path, 'learner'], `The grid has ${points} points, and may have ${MOST_POINTS}.`, 'Shorten its lists.'];
  }
  const members = membersOf(model.learner);
  const others = models.map(({ name }) => name).filter((name) => name !== model.name);
  for (const unknown of members.filter((name) => name !== model.name && !others.includes(name))) {
    yield [[...path, 'learner', 'of'], `"${unknown}" is not a model of this study.`, suggest(unknown, others)];
  }
  if (new Set(members).size < members.length)
    yield [[...path, 'learner', 'of'], 'A model is named twice.', 'Name each once.'];
  if (members.length > 0 && model.steps.length > 0) {
    const key = namedModalities(model) ? 'modalities' : 'steps';
    yield [[...path, key], `A ${model.learner.type} has no ${key} of its own.`, 'Give them to its members.'];
  }
  if (members.length > 0 && model.learner.base) {
    yield [[...path, 'learner'], 'There is both `of` and `base`.', 'Keep one of them.'];
  }
  if (descendantsOf(model, models).includes(model)) {
    yield [
      [...path, 'learner', 'of'],
      `"${model.name}" is made of itself, directly or through a member.`,
      'Break the circle.',
    ];
  }
}

function* modalityFindings(model: ModelSpec, { models, featureSets }: StudyPlan, known: string[]): Generator<Finding> {
  const path = ['models', model.name, 'modalities'];
  for (const name of namedModalities(model)?.filter((modality) => !known.includes(modality)) ?? []) {
    yield [path, `"${name}" is not a modality of this study.`, suggest(name, known)];
  }
  const named = modalitiesOf(model, models, []);
  const canRun = featureSets.some(({ modalities }) => canRunOn(modalities, model, models));
  if (!canRun && named.every((name) => known.includes(name))) {
    yield [path, `No feature set has all that the model reads: ${listed(named)}.`, 'Add one that does.'];
  }
}

/** The product of the lengths of the lists among a learner's options, and those of its base. */
function gridSizeOf(option: unknown): number {
  if (Array.isArray(option)) return option.length;
  const parts = typeof option === 'object' && option !== null ? Object.values(option) : [];
  return parts.reduce((size: number, part) => size * gridSizeOf(part), 1);
}

function* externalFindings({ settings, external }: Variant): Generator<Finding> {
  const known = Object.keys(settings.modalities);
  const outcomeCount = outcomesOf(settings).length;
  for (const { name, settings: own } of external) {
    const path = ['external', name];
    if (name === MAIN_COHORT) yield [path, `The name "${MAIN_COHORT}" is kept for the main cohort.`, 'Rename it.'];
    for (const unknown of Object.keys(own.modalities).filter((modality) => !known.includes(modality))) {
      yield [
        [...path, 'modalities', unknown],
        `"${unknown}" is not a modality of this study.`,
        suggest(unknown, known),
      ];
    }
    if (![0, outcomeCount].includes(outcomesOf(own).length)) {
      yield [
        path,
        `Its outcomes do not match the study's ${outcomeCount}.`,
        "Give one for each, in the study's order.",
      ];
    }
  }
}
