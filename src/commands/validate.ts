import { join } from 'node:path';
import { indices } from '../base/arrays.ts';
import { InputError } from '../base/errors.ts';
import { VERSION } from '../base/version.ts';
import { type ClassSize, classSizes, presentRows } from '../data/outcome.ts';
import { countPeople } from '../data/rows.ts';
import { MAIN_ANALYSIS } from '../evaluate/analysis.ts';
import { measuredIn } from '../evaluate/fit-split.ts';
import { batchRunner, type ExtractionOptions } from '../exec/extraction/batch-runner.ts';
import { toCsv } from '../io/csv-writer.ts';
import { writeFiles } from '../io/files/write-files.ts';
import { generalAbilityOf } from '../model/general-ability.ts';
import { prepared } from '../model/preparation.ts';
import { type PluginOptions, withPlugins } from '../plugins/with-plugins.ts';
import { type Applied, applyModel } from '../study/saved/apply-model.ts';
import type { NewData } from '../study/saved/new-cohort.ts';
import type { NewDataOptions } from '../study/saved/new-tables.ts';
import type { SavedModel } from '../study/saved/saved-model.ts';
import { countByReason, type ReasonCount } from '../summary/cohorts/exclusions.ts';
import { type SlopeTest, slopeTests } from '../summary/performance/external-tests.ts';
import { type CohortScores, scoreCohort } from '../summary/performance/score-cohort.ts';
import type { MetricRow } from '../summary/rows.ts';

export interface ValidateOptions extends NewDataOptions, ExtractionOptions, PluginOptions {
  /** The folder for metrics.csv and results.json. Without it nothing is written. */
  readonly out?: string;
  /** Whether to replace different files there. An input is never replaced. */
  readonly overwrite?: boolean;
  /** The share of cases where the model would be used, for predictive values and a decision curve. */
  readonly prevalence?: number;
}

/** Aggregates only: no id, and no row of any person. */
export interface Validation extends Omit<CohortScores, 'metrics'> {
  /** Of the psymark that validated the model. */
  readonly version: string;
  readonly model: Pick<SavedModel, 'psymark' | 'outcome' | 'feature_set' | 'model'>;
  /** The flow: `listed`, less `excluded`, is `analysed`. */
  readonly listed: number;
  readonly excluded: readonly ReasonCount[];
  readonly analysed: number;
  /** Fewer than `analysed` when rows are visits. */
  readonly people: number;
  readonly classes: readonly ClassSize[];
  readonly metrics: readonly MetricRow[];
  /** For a continuous outcome, and for general ability if the model and the cohort have the other tests. */
  readonly mixed_models: readonly SlopeTest[];
  readonly warnings: readonly string[];
}

/** The figures of a smaller group would come close to being a person's own. */
const SMALLEST_GROUP = 5;

/** Scores a saved model on a labelled cohort. */
export async function validate(
  model: string | SavedModel,
  data: NewData,
  options: ValidateOptions = {},
): Promise<Validation> {
  const { out, overwrite, prevalence } = options;
  if (prevalence !== undefined && !(prevalence > 0 && prevalence < 1)) {
    throw new InputError({
      place: '--prevalence',
      problem: `${prevalence} is not a share of people.`,
      fix: 'Give a number between 0 and 1, such as 0.1.',
    });
  }
  const applied = await withPlugins(options, () =>
    applyModel(model, data, { ...options, labelled: true }, batchRunner(options)),
  );
  const validation = validationOf(applied, prevalence);
  if (out !== undefined) {
    const columns = Object.keys(validation.metrics[0]) as (keyof MetricRow)[];
    const files = [
      { path: join(out, 'metrics.csv'), content: toCsv(columns, validation.metrics) },
      { path: join(out, 'results.json'), content: `${JSON.stringify(validation, null, 2)}\n` },
    ];
    await writeFiles(files, { overwrite, inputs: applied.inputPaths });
  }
  return validation;
}

function validationOf({ model, cohort, roster, predictions, warnings }: Applied, stated?: number): Validation {
  const [outcome] = cohort.outcomes;
  const people = indices(cohort.rows.count);
  const known = presentRows(outcome);
  const analysed = known.length;
  const { steps = [], general_ability: general } = model.preparation ?? {};
  const notes = new Set(warnings);
  const observed = prepared(steps, measuredIn(cohort, 0), people, notes).values;
  const heldOut = { repeat: 1, people, observed, predictions };
  const assumed = model.assumed_prevalence;
  const prevalence = stated !== undefined && assumed !== undefined ? { stated, assumed } : undefined;
  if (stated !== undefined && !prevalence) notes.add('The prevalence was not used, since the outcome is not binary.');
  const scores = scoreCohort(heldOut, { type: outcome.type, levels: outcome.levels, people: cohort.rows, prevalence });
  if (!scores || analysed < SMALLEST_GROUP) {
    throw new InputError({
      place: `${roster.table.name}, column "${outcome.name}"`,
      problem: `Only ${analysed} of its people have the outcome.`,
      fix: `Validate on at least ${SMALLEST_GROUP} labelled people, or use \`predict\`.`,
    });
  }
  const key = { analysis: MAIN_ANALYSIS, outcome: outcome.name, feature_set: model.feature_set, model: model.model };
  const reported = new Set(scores.metrics.filter(({ n }) => n >= SMALLEST_GROUP).map(({ subset }) => subset));
  return {
    version: VERSION,
    model: { psymark: model.psymark, outcome: model.outcome, feature_set: model.feature_set, model: model.model },
    listed: roster.listed,
    excluded: countByReason(roster.excluded.filter((row) => (row.outcome ?? outcome.name) === outcome.name)),
    analysed,
    people: countPeople(cohort.rows, known),
    classes: classSizes(outcome),
    ...scores,
    metrics: scores.metrics
      .filter(({ subset }) => reported.has(subset))
      .map(({ n, ...row }) => ({ ...key, cohort: cohort.name, ...row, p_value: null, n })),
    mixed_models:
      outcome.type === 'continuous'
        ? slopeTests(
            predictions.score.values,
            cohort.rows.family,
            observed,
            general && generalAbilityOf(general, cohort),
          )
        : [],
    warnings: [...notes],
  };
}
