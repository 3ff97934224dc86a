import type { Document } from 'yaml';
import { indices } from '../base/arrays.ts';
import { InputError, listed } from '../base/errors.ts';
import { columnNames, nameKey, type Table } from '../io/table.ts';
import { instruments } from '../scales/instruments.ts';
import { mappingsOf } from '../scales/mapping.ts';
import { replace } from '../simulate/edit-study.ts';
import { filesOf, fillPeople, replaceEntries } from './entries.ts';
import { guessPredictors } from './guess-predictors.ts';
import { columnFor, guessPeople, guessStudy } from './guess-study.ts';
import { columnsOf, freshName, soundsLike } from './names.ts';
import { isUsable } from './screen.ts';
import type { Stack, Survey } from './survey.ts';

const FUNCTIONING = /^(?:(ga[fs])|qls)(?:_?(?:total|score))?$/;
const FEWEST_SCORES = 6;

/** For `init functional-outcome`: the GAF and QLS are the outcomes, and tables of items become scales. */
export function fillFunctioningStudy(
  study: Document,
  survey: Survey,
  raw: Map<string, object>,
  outcome?: string,
): string[] {
  const isOutcome = (name: string) => (outcome ? nameKey(name) === nameKey(outcome) : FUNCTIONING.test(nameKey(name)));
  const { people, others, outcomes } = fillOutcomes(study, survey, outcome, ({ table }) =>
    columnNames(table).filter(isOutcome),
  );
  study.delete('population');
  const rangeOf = (match: RegExpExecArray | null) => match && { range: match[1] ? 'gaf' : 'qls' };
  const specs = outcomes.map((column) => ({ column, ...rangeOf(FUNCTIONING.exec(nameKey(column))) }));
  if (specs.length > 0) replace(study, 'outcomes', specs);

  const scales = new Map<string, object>();
  const plain = others.filter(({ table, files }) => {
    const instrument = instrumentOf(table);
    if (instrument) scales.set(freshName(files[0].file, scales), { type: 'scale', instrument, file: filesOf(files) });
    return !instrument;
  });
  const tests = plain.length > 0 || scales.size === 0 ? guessPredictors(survey, plain, people) : undefined;
  replaceEntries(study, 'modalities', [...scales, ...(tests?.modalities ?? []), ...raw]);
  const [symptoms, cognition] = [[...scales.keys()], [...(tests?.modalities.keys() ?? [])]];
  if (symptoms.length > 0 && cognition.length > 0)
    replaceEntries(study, 'feature_sets', [
      ...Object.entries({ symptoms, cognition }),
      ...[...raw.keys()].map((name) => [name, [name]] as const),
    ]);
  else study.delete('feature_sets');
  return [
    outcomes.length > 0
      ? `The outcomes are taken to be ${listed(outcomes)}.`
      : 'No column looks like the GAF or QLS: name yours under `outcomes`.',
    ...(tests?.advice ?? []),
    ...(symptoms.length > 0
      ? ["Give each scale its `form` and `scores`, and compare `psymark check`'s mapping with your forms."]
      : []),
  ];
}

/** For `init genotype-phenotype`: every column of scores is an outcome, and any other table holds genotypes. */
export function fillCognitionStudy(
  study: Document,
  survey: Survey,
  raw: Map<string, object>,
  outcome?: string,
): string[] {
  const scoresIn = ({ table }: Stack) =>
    columnsOf(table).flatMap((column) => {
      const { name, numbers } = column;
      if (outcome) return nameKey(name) === nameKey(outcome) ? name : [];
      const hasPart =
        name === survey.keys.id ||
        (['id', 'age', 'site', 'family', 'date'] as const).some((role) => soundsLike(role, name));
      const isCounted = numbers.every((value) => !(value < 0 || value > 2));
      const isScore = !hasPart && !isCounted && new Set(numbers.filter(Number.isFinite)).size >= FEWEST_SCORES;
      return isScore && isUsable({ table, column, rows: indices(table.rowCount) }) ? name : [];
    });
  const { people, others, covariates, outcomes } = fillOutcomes(study, survey, outcome, scoresIn);
  if (outcomes.length > 0) replace(study, 'outcomes', outcomes);
  study.set('general_ability', outcomes.length > 2);
  const genotypes = others.length > 0 ? guessPredictors(survey, others, people).modalities : undefined;
  if (genotypes || raw.size > 0) replaceEntries(study, 'modalities', [...(genotypes ?? []), ...raw]);
  const removed = ['outcome_steps', 2, 'covariates'];
  const axes = Object(study.getIn(removed))
    .toJSON()
    .filter((name: string) => (!genotypes || raw.has('snps')) && name.startsWith('ancestry'));
  if (covariates.length + axes.length === 0) study.deleteIn(removed.slice(0, 2));
  else study.setIn(removed, study.createNode([...covariates, ...axes], { flow: true }));
  for (const key of ['confounders', 'analyses', 'external']) study.delete(key);
  return [
    outcomes.length > 0
      ? `The outcomes are taken to be ${listed(outcomes)}: take out any that are no tests.`
      : 'No column looks like a test score: name yours under `outcomes`.',
    ...(genotypes || raw.size > 0
      ? []
      : ['Under `modalities`, put in the paths of your genotypes and your list of loci.']),
    'For a validation cohort and a rerun on controls, see the file that `init` writes without tables.',
  ];
}

/** The participants' table is the one with age or sex. Those with outcomes are joined to it, and the rest are `others`. */
function fillOutcomes(
  study: Document,
  survey: Survey,
  outcome: string | undefined,
  outcomesIn: (stack: Stack) => string[],
) {
  const { stacks } = survey;
  if (outcome) guessStudy(survey, { outcome, isBinary: false }); // Refuses a name that no table has.
  const participants = stacks.find(({ table }) => columnFor('age', table) ?? columnFor('sex', table)) ?? stacks[0];
  const people = guessPeople(survey, participants, outcome);
  const scored = stacks.filter(
    (stack) => stack !== participants && !instrumentOf(stack.table) && outcomesIn(stack).length > 0,
  );
  const covariates = fillPeople(study, survey, { ...people, joined: [...new Set([...people.joined, ...scored])] });
  return {
    people,
    covariates,
    others: stacks.filter((stack) => stack !== participants && !scored.includes(stack)),
    outcomes: [...new Set([participants, ...scored].flatMap(outcomesIn))],
  };
}

/** By the names of its columns, or of its file when they are bare numbers. */
function instrumentOf(table: Table): string | undefined {
  const names = nameKey([table.name, ...columnNames(table)].join());
  const fits = Object.entries(instruments).find(([type, instrument]) => {
    if (type === 'gaf' || !names.includes(type.replace(/\d+$/, ''))) return false;
    try {
      return mappingsOf(instrument, table, {}).length > 0;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  });
  return fits?.[0];
}
