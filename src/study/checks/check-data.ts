import { listed, suggest } from '../../base/errors.ts';
import { lookUp } from '../../data/component.ts';
import { type Feature, isNamed } from '../../data/features.ts';
import type { Outcome } from '../../data/outcome.ts';
import type { Analysis } from '../../evaluate/analysis.ts';
import { forEachRow } from '../../math/matrix-view.ts';
import { hasFiniteSum } from '../../math/row-loops.ts';
import { withBases } from '../../model/ensembles/base-learner.ts';
import { membersOf, namedModalities } from '../../model/ensembles/members.ts';
import { learnerTypes, outcomeTypesOf } from '../../model/registry.ts';
import { metrics, metricsFor } from '../../stats/metrics.ts';
import { stepFor, steps } from '../../steps/registry.ts';
import type { Subgroup } from '../../summary/context.ts';
import { MOST_UNCUT_VALUES } from '../cohorts/subgroups.ts';
import { coverageFindings, siteFindings, splitFindings } from './check-splits.ts';
import type { Finding } from './findings.ts';

/** What is wrong with an analysis, given its cohort. */
export function* dataFindings(analysis: Analysis, subgroups: readonly Subgroup[]): Generator<Finding> {
  for (const [index, outcome] of analysis.main.outcomes.entries()) {
    yield* outcomeFindings(analysis, outcome);
    yield* sizeFindings(analysis, outcome);
    yield* coverageFindings(analysis, index);
    const ofSites = [...siteFindings(analysis, outcome)];
    yield* ofSites.length > 0 ? ofSites : splitFindings(analysis, index);
  }
  yield* featureFindings(analysis);
  yield* gapFindings(analysis);
  for (const [index, { column, cuts }] of subgroups.entries()) {
    const variable = analysis.main.rows.variables.get(column);
    const path = ['subgroups', index];
    if (variable?.kind !== 'numeric') {
      if (cuts) yield [path, `"${column}" holds labels, which cannot be cut.`, 'Remove `cuts`.'];
    } else if (!cuts && new Set(variable.values.filter(Number.isFinite)).size > MOST_UNCUT_VALUES) {
      yield [path, `"${column}" holds many numbers.`, `Make bands, as in { column: ${column}, cuts: [30, 50] }.`];
    }
  }
}

function* featureFindings({ models, main }: Analysis): Generator<Finding> {
  const { columns } = main.rows.features;
  for (const { name: model, steps: specs, learner } of models) {
    const ofSteps = specs.flatMap((spec) => lookUp(steps, spec.type).features?.(spec) ?? []);
    for (const name of new Set([...ofSteps, ...(lookUp(learnerTypes, learner.type).features?.(learner) ?? [])])) {
      if (columns.some((feature) => isNamed(feature, name))) continue;
      const known = [...new Set(columns.flatMap((feature) => [feature.modality, feature.name]))];
      yield [
        ['models', model, ofSteps.includes(name) ? 'steps' : 'learner'],
        `"${name}" is not a predictor or a modality.`,
        `Add it to a modality. ${suggest(name, known)}`,
      ];
    }
  }
}

/** `domain-scores` fills a gap unless a whole domain is missing, which only fitting shows. */
const FILLING_STEPS = ['impute', 'domain-scores'];

/** No learner takes a missing value. Those without any outcome are neither trained on nor tested. */
function* gapFindings({ models, main, external }: Analysis): Generator<Finding> {
  const unfilled = models.filter(
    ({ steps: specs, learner }) =>
      membersOf(learner).length === 0 && !specs.some(({ type }) => FILLING_STEPS.includes(type)),
  );
  for (const model of unfilled) {
    const [gap] = [main, ...external].flatMap((cohort) => {
      const { features, lacks } = cohort.rows;
      const { columns, matrix } = features;
      const isUsed = (row: number, { modality }: Feature) =>
        (cohort !== main || main.outcomes.some(({ values }) => !Number.isNaN(values[row]))) &&
        (namedModalities(model)?.includes(modality) ?? true) &&
        !lacks?.get(modality)?.[row];
      let first: Feature | undefined;
      forEachRow(matrix, (cells, row) => {
        if (!first && !hasFiniteSum(cells))
          first = columns.find((one, at) => Number.isNaN(cells[at]) && isUsed(row, one));
      });
      if (!first) return [];
      const { modality, name } = first;
      return `modality "${modality}", column "${name}"${cohort === main ? '' : ` of the cohort "${cohort.name}"`}`;
    });
    if (!gap) continue;
    yield [
      ['models', model.name, 'steps'],
      `A value is missing in ${gap}, and no step of the model fills it in.`,
      'Add `impute` to the `steps` of the model, or fill in the value.',
    ];
  }
}

/** What needs continuous outcomes. */
export function* preparationFindings(
  { main, outcomeSteps = [] }: Analysis,
  generalAbility: boolean,
): Generator<Finding> {
  const { length } = main.outcomes.filter(({ type }) => type === 'continuous');
  if (outcomeSteps.length > 0 && length === 0) yield [['outcome_steps'], 'No outcome is continuous.', 'Remove them.'];
  if (generalAbility && length < 3) {
    const problem = `It is a component of the other continuous outcomes, and the study has ${length} in all.`;
    yield [['general_ability'], problem, 'Give three or more `outcomes`, or remove it.'];
  }
}

function* outcomeFindings(
  { models, validation: { tuneBy } }: Analysis,
  { name, type, levels }: Outcome,
): Generator<Finding> {
  const kind = `"${name}" is ${type}${levels.length > 2 ? ` (${listed(levels)})` : ''}`;
  const able = learnerTypes.filter(({ outcomes }) => outcomes.includes(type)).map((learner) => learner.type);
  const fixes = [
    ...(able.length > 0 ? [`Choose from ${listed(able)}.`] : []),
    'For two classes, give the outcome a `positive` and a `negative`.',
  ];
  for (const { name: model, steps: specs, learner } of models) {
    for (const step of specs.map((spec) => stepFor(spec, name))) {
      if (!step.readsOutcome || (step.outcomes?.includes(type) ?? true)) continue;
      yield [['models', model, 'steps'], `The outcome ${kind}, which ${step.type} cannot use.`, 'Choose another step.'];
    }
    if (outcomeTypesOf(learner).includes(type)) continue;
    const unable = withBases(learner)
      .map((spec) => spec.type)
      .join(' over ');
    yield [['models', model, 'learner'], `The outcome ${kind}, which ${unable} cannot predict.`, fixes.join(' ')];
  }
  if (tuneBy && !metrics[tuneBy].outcomes.includes(type)) {
    yield [
      ['validation', 'tune_by'],
      `The outcome ${kind}, which has no ${tuneBy}.`,
      `Choose from ${listed(metricsFor(type))}.`,
    ];
  }
}

function* sizeFindings({ models }: Analysis, { name, values }: Outcome): Generator<Finding> {
  const people = values.filter(Number.isFinite).length;
  for (const { name: model, learner } of models) {
    for (const spec of withBases(learner)) {
      const most = lookUp(learnerTypes, spec.type).mostPeople?.(spec) ?? people;
      if (people <= most) continue;
      yield [
        ['models', model, 'learner'],
        `With a non-linear kernel, ${spec.type} compares every pair of people. It has memory for ${most}, and ${people} have "${name}".`,
        'Use `gradient-boosting`, which is also non-linear and takes any number, or a linear learner.',
      ];
    }
  }
}
