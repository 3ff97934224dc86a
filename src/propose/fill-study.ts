import { type Document, isMap } from 'yaml';
import { InputError, listed } from '../base/errors.ts';
import { columnNames } from '../io/table.ts';
import { replace } from '../simulate/edit-study.ts';
import { fillPeople, replaceEntries } from './entries.ts';
import type { GuessedOutcome, Wanted } from './guess-outcome.ts';
import { guessPredictors } from './guess-predictors.ts';
import { columnFor, guessStudy, type People } from './guess-study.ts';
import { soundsLike } from './names.ts';
import type { Survey } from './survey.ts';

export interface Filled {
  readonly people: People;
  /** What the user should check. */
  readonly advice: string[];
}

/** Puts the guesses into a study file with one outcome. `raw` are modalities that were found among other files. */
export function fillStudy(study: Document, survey: Survey, wanted: Wanted, raw: Map<string, object>): Filled {
  const { people, outcome } = guessStudy(survey, wanted);
  const covariates = fillPeople(study, survey, people);
  replace(study, 'site', people.site ?? null);
  if (outcome) fillOutcome(study, outcome);

  const others = survey.stacks.filter((stack) => stack !== people.participants);
  const keepsTemplate = raw.size === 0 && others.length === 0 && Boolean(study.getIn(['modalities', 'fc']));
  const predictors =
    others.length > 0 || (raw.size === 0 && !keepsTemplate)
      ? guessPredictors(survey, others, people, outcome)
      : undefined;
  const modalities = new Map([...(predictors?.modalities ?? []), ...raw]);
  if (modalities.size === 0 && covariates.length > 0) modalities.set('demographics', { columns: covariates });
  if (!keepsTemplate && modalities.size === 0) {
    throw new InputError({
      place: people.table.name,
      problem: ['No column is left that could be a predictor.', ...(predictors?.advice ?? []), ...survey.advice].join(
        ' ',
      ),
      fix: 'Also give your tables of measures.',
    });
  }
  if (!keepsTemplate) replaceEntries(study, 'modalities', modalities);
  const names = [...modalities.keys()];
  if (names.length > 1)
    replaceEntries(study, 'feature_sets', [...names.map((name) => [name, [name]] as const), ['fusion', names]]);
  else study.delete('feature_sets');

  if (!people.site) doWithoutSites(study);
  const advice = [
    describeOutcome(outcome),
    ...describeUnusable(people),
    !people.site && describeNoSite(people),
    keepsTemplate && 'Under `modalities`, put in the paths of your own raw data.',
    ...(predictors?.advice ?? []),
    modalities.has('features') && 'Every other column is a predictor: `exclude` any that follow from the outcome.',
  ];
  return { people, advice: advice.filter((text) => text !== false) };
}

function fillOutcome(study: Document, { spec, labels, kept }: GuessedOutcome): void {
  replace(study, 'outcome', spec);
  if (labels) replace(study, 'rename', { labels: { [spec.column]: labels } });
  if (kept) replace(study, 'where', { [spec.column]: kept });
}

function describeOutcome(outcome?: GuessedOutcome): string {
  if (!outcome)
    return 'No column looks like a diagnosis: name it under `outcome`. For a score, use `init` without a protocol.';
  const { column, positive, negative, type } = outcome.spec;
  const kept = outcome.kept ?? (negative && positive && [positive, negative]);
  const others = kept ? ` Labels other than ${listed(kept)} are left out.` : '';
  const kind = positive ? `with "${positive}" as the cases` : type ? 'with several classes' : 'a number';
  return `The outcome is taken to be "${column}", ${kind}.${others} For another, use --outcome.`;
}

function describeNoSite({ participants: { files } }: People): string {
  const fix =
    files.length > 1
      ? `If each file is one, list it as \`{ file: ${files[0].file}, site: NAME }\`.`
      : 'If there is one, name it under `site`.';
  return `No column looks like a site, so sites are not left out in turn. ${fix}`;
}

function describeUnusable({ table }: People): string[] {
  const unusable = (['age', 'sex'] as const).filter((role) => !columnFor(role, table));
  return columnNames(table)
    .filter((name) => unusable.some((role) => soundsLike(role, name)))
    .map((name) => `"${name}" is no covariate, as it is empty or has stray text. Add it, and \`check\` shows where.`);
}

function doWithoutSites(study: Document): void {
  if (study.getIn(['validation', 'outer']) === 'leave-one-site-out') study.setIn(['validation', 'outer'], 'k-fold');
  const analyses = study.get('analyses');
  if (!isMap(analyses)) return;
  analyses.items = analyses.items.filter(({ value }) => !JSON.stringify(value).includes('leave-one-site-out'));
  if (analyses.items.length === 0) study.delete('analyses');
}
