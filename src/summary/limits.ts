import { distinctBy, groupBy, sum } from '../base/arrays.ts';
import { series } from '../base/series.ts';
import { presentRows } from '../data/outcome.ts';
import { countPeople } from '../data/rows.ts';
import { BASELINE, MAIN_COHORT } from '../evaluate/analysis.ts';
import { hasPartial } from '../evaluate/coverage.ts';
import type { Evaluation } from '../evaluate/evaluation.ts';
import { holdsRows } from '../model/holds-rows.ts';
import { absentClasses } from './absent-classes.ts';
import type { AnalysisContext, CohortContext } from './context.ts';
import { isModel } from './model-key.ts';
import type { ConfounderTest, Limit, OutcomeSummary } from './results.ts';

/** Below about 100 in each class, or 200 in all, estimates of performance are imprecise. */
const FEWEST_IN_CLASS = 100;
const FEWEST_PEOPLE = 200;

type Facts = Omit<OutcomeSummary, 'limits'>;

const when = (applies: unknown, kind: Limit['kind'], text: string): Limit[] => (applies ? [{ kind, text }] : []);

export function limitsOf(facts: Facts, evaluation: Evaluation, context: AnalysisContext, simulated: boolean): Limit[] {
  const { headline, design, models } = facts;
  const own = headline && models.find(isModel(headline))?.cohorts.find(({ cohort }) => cohort === headline.cohort);
  const against = headline?.baseline?.comparison;
  const candidates = headline?.candidates ?? 0;
  const notes = evaluation.models.flatMap((model) => [
    ...model.folds.flatMap((fold) => fold.notes),
    ...model.external.flatMap(({ cohort, notes }) => notes.map((note) => `In "${cohort}": ${note}`)),
  ]);
  const leaks = context.cohorts.flatMap(({ quality }) => quality.flatMap((found) => found.leaks ?? []));
  const limits = [
    ...leaks.flatMap((text) => when(true, 'leak', text)),
    ...doubted(context, evaluation),
    ...when(simulated, 'simulated', 'The data are simulated, so these results say nothing about real people.'),
    ...convergence(evaluation),
    ...confounded(own?.confounders ?? []),
    ...when(
      against && (against.difference <= 0 || against.p_holm > 0.05),
      'baseline-not-beaten',
      `The model is not clearly better than a baseline of ${against?.versus_feature_set.replace('+', ' and ')} alone.`,
    ),
    ...noGainInError(facts),
    ...context.cohorts.map(describeOverlap).flatMap((text) => when(text, 'overlap', text ?? '')),
    ...context.cohorts.flatMap(({ shift }) => when(shift, 'shifted', shift ?? '')),
    ...when(
      candidates > 1,
      'best-of-many',
      `The headline is the best of ${candidates} models, so it is somewhat optimistic. Its interval and p-value do not allow for that choice; those of a best-of model do.`,
    ),
    ...sampleSize(facts, evaluation),
    ...when(
      hasPartial(evaluation.analysis, evaluation.outcome),
      'note',
      'Some people lack a modality. They count in late fusion and the baselines, and not in any other model, so compare models by the paired tests, which use only the people whom both cover.',
    ),
    ...when(
      own?.heterogeneity && own.heterogeneity.p_value <= 0.05,
      'heterogeneous',
      'Performance differs between sites by more than chance explains, so a new site may do better or worse.',
    ),
    ...when(
      !models.some((model) => model.cohorts.some(({ cohort }) => cohort !== MAIN_COHORT)),
      'no-external',
      'No external cohort was scored, so performance in another setting is untested.',
    ),
    ...when(design.permutations === 0, 'no-permutations', 'No permutation test was run.'),
    ...absentClasses(evaluation).flatMap((text) => when(true, 'note', text)),
    ...savedRows(evaluation, context),
    ...unexplained(evaluation),
    ...[...new Set(notes)].flatMap((text) => when(true, 'note', text)),
    ...[...context.warnings, ...evaluation.warnings].flatMap((text) => when(true, 'warning', text)),
  ];
  return distinctBy(limits, ({ text }) => text);
}

export function describeOverlap({ name, alsoInMain: { length } }: CohortContext): string | undefined {
  if (length === 0) return undefined;
  return `"${name}" shares ${length} of its people with the main cohort, by id or by identical predictors. Only its subset "new-people" is an independent test.`;
}

/** A constant column does a result no harm. */
function doubted({ doubts = [] }: AnalysisContext, { analysis, outcome }: Evaluation): Limit[] {
  const { name } = analysis.main.outcomes[outcome];
  return doubts.flatMap(({ kind, text, who, outcome: own = name }) =>
    when(
      kind !== 'constant' && own === name,
      kind === 'leak' ? kind : 'warning',
      who ? `${text} \`psymark check\` shows who.` : text,
    ),
  );
}

/** The confounders were tested one at a time. */
function confounded(tests: readonly ConfounderTest[]): Limit[] {
  const say = (verdict: ConfounderTest['tracks'], text: (names: string, which: string) => string) => {
    const names = tests.filter(({ tracks }) => tracks === verdict).map(({ confounder }) => confounder);
    return when(names.length, 'confounded', text(series(names), names.length > 1 ? 'any one of them' : 'it'));
  };
  return [
    ...say(
      'only-confounder',
      (names, which) =>
        `The predictions track ${names}, and show no clear relation to the outcome once ${which} is allowed for.`,
    ),
    ...say(
      'both',
      (names, which) =>
        `The predictions partly track ${names}, though they still relate to the outcome once ${which} is allowed for.`,
    ),
  ];
}

function convergence({ models }: Evaluation): Limit[] {
  const fits = models.flatMap((model) => [model.final.fit, ...model.folds.map((fold) => fold.fit)]);
  const [short, all] = [sum(fits.map((fit) => fit.unconverged)), sum(fits.map((fit) => fit.solves))];
  return when(
    short,
    'not-converged',
    `${short} of ${all} solver runs stopped before converging. folds.csv shows which models they belong to.`,
  );
}

function savedRows({ models }: Evaluation, { saves }: AnalysisContext): Limit[] {
  return models.flatMap(({ model, final }) =>
    when(
      saves !== 'none' && holdsRows(final.fitted),
      'note',
      saves === 'all'
        ? `The saved model "${model}" holds the features of training people. Share it only as you would the data.`
        : `The model "${model}" was not saved, since it holds the features of training people. To save it, add "save_training_rows: true" to the study.`,
    ),
  );
}

/** Models with no weights, whose features were too many to shuffle unasked. */
function unexplained({ models, analysis }: Evaluation): Limit[] {
  const silent = models.filter(
    ({ model, final, folds }) =>
      model !== BASELINE && !final.fit.weights && folds.some(({ repeat, rises }) => repeat === 1 && !rises?.features),
  );
  const names = [...new Set(silent.map(({ model }) => `"${model}"`))];
  return when(
    analysis.importance?.by === 'auto' && names.length > 0,
    'note',
    `importance.csv ranks no features of ${series(names)}, since shuffling each is slow at this size. To ask for that, add "importance: { by: feature }" to the study.`,
  );
}

/** A correlation ignores the level and the spread of the predictions, so it can be good while they are useless. */
function noGainInError({ headline }: Facts): Limit[] {
  return (headline?.worse_than_mean ?? []).flatMap((cohort) =>
    when(
      true,
      'miscalibrated',
      `In ${cohort === MAIN_COHORT ? 'held-out people' : `"${cohort}"`}, the model’s RMSE is no lower than ` +
        'that of predicting the training mean for everyone. Any correlation there only ranks people.',
    ),
  );
}

function sampleSize({ type, headline }: Facts, { analysis: { main }, outcome }: Evaluation): Limit[] {
  const { values } = main.outcomes[outcome];
  const known = presentRows(main.outcomes[outcome]);
  const classes = groupBy(known, (row) => type !== 'continuous' && values[row]);
  const smallest = Math.min(...[...classes.values()].map((own) => countPeople(main.rows, own)));
  const isSmall = smallest < (type === 'continuous' ? FEWEST_PEOPLE : FEWEST_IN_CLASS);
  const size =
    type === 'continuous'
      ? `${smallest} people`
      : `${smallest} people in the ${type === 'binary' ? 'smaller' : 'smallest'} class`;
  const result = headline ? 'the estimates are imprecise: read the intervals' : 'the fitted model is uncertain';
  return when(isSmall, 'small-sample', `With ${size}, ${result}.`);
}
