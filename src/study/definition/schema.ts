import * as z from 'zod';
import { component } from '../../data/component-schema.ts';
import { OUTCOME_TYPES } from '../../data/outcome.ts';
import { rising } from '../../learners/shared/grid.ts';
import { learnerTypes } from '../../model/registry.ts';
import { scoreRanges } from '../../scales/instruments.ts';
import { rangeSchema } from '../../scales/own-instrument.ts';
import { splitters } from '../../splits/registry.ts';
import { outcomeSteps, steps } from '../../steps/registry.ts';
import { modalitySchema } from '../modalities/registry.ts';
import { outcomeScale } from '../modalities/scale.ts';
import { enrichmentSchema } from '../proteins.ts';
import { auditSchema } from './audit-settings.ts';
import {
  family,
  metricName,
  missingCodes,
  named,
  names,
  oneOrMany,
  rename,
  tableFiles,
  tableSettings,
  text,
  visit,
} from './schema-parts.ts';

const outcomeKeys = z.strictObject({
  column: text.describe("A column of the participants' table."),
  type: z.enum(OUTCOME_TYPES).optional().describe('By default, judged from the values.'),
  positive: text.optional().describe('The label of the cases.'),
  negative: text.optional().describe('The label of the controls. People with any other label are left out.'),
  range: z
    .union([rangeSchema, z.enum([...scoreRanges.keys()]).transform((score) => scoreRanges.get(score))])
    .optional()
    .describe("What a score can be: its ends, or a name such as gaf. Another cohort's is mapped onto the main one's."),
  scale: outcomeScale.optional().describe('Sums the outcome from items. `column` then names the score, such as qls.'),
  missing_codes: z.array(z.number()).optional().describe('Numbers that stand for a missing score, such as 999.'),
});
export type OutcomeSpec = z.output<typeof outcomeKeys>;
const outcome = z.union([outcomeKeys, z.string().transform((column): OutcomeSpec => ({ column }))]);

const range = z.strictObject({
  min: z.number().optional().describe('The least value that is kept.'),
  max: z.number().optional().describe('The greatest value that is kept.'),
});

const subgroup = z.union([
  z.strictObject({
    column: text.describe("A column of the participants' table."),
    cuts: z.array(z.number()).min(1).optional().describe('For numbers: where each band after the first begins.'),
  }),
  z.string().transform((column) => ({ column, cuts: undefined })),
]);

const OF_PLUGINS = ' If it is from a plugin, name that with --plugin.';

const model = z.strictObject({
  modalities: oneOrMany(text).optional().describe('It reads only these, and runs in the feature sets that have them.'),
  steps: z
    .array(component(steps, OF_PLUGINS))
    .optional()
    .describe('Learned on training rows. By default `[impute, standardize]`; `[]` for none.'),
  learner: component(learnerTypes, OF_PLUGINS).describe(
    'A list in place of a value is a grid, searched on the inner split.',
  ),
});

const population = z.strictObject({
  size: z.int().positive().describe('N, the number of people whom the cohort stands for.'),
  precision: z.number().gt(0).lt(1).default(0.05).describe('e, the margin of error of a proportion.'),
});

const validation = z.strictObject({
  outer: component(splitters).optional().describe('By default, leave-one-site-out if `site` is given, else k-fold.'),
  inner: component(splitters.filter(({ type }) => type !== 'none'))
    .prefault('k-fold')
    .describe('The split of the training rows on which settings are chosen.'),
  tune_by: metricName
    .optional()
    .describe('A metric, with `-` or `_`. By default, log-loss for classes and rmse for numbers.'),
  early_stop: z.boolean().default(true).describe('Leave a grid once its inner loss has clearly turned.'),
  permutations: z
    .int()
    .min(0)
    .max(1_000_000)
    .default(0)
    .describe('How often to repeat everything with shuffled outcomes.'),
  learning_curve: z
    .union([
      z.boolean().transform((isOn) => (isOn ? [0.125, 0.25, 0.5, 0.75] : [])),
      z.array(z.number().gt(0).max(1)).max(20),
    ])
    .transform((shares) => rising(shares).filter((share) => share < 1))
    .prefault(false)
    .describe('Also refits on shares of each outer training set: true, or a list such as [0.25, 0.5].'),
});

const importance = z.strictObject({
  by: z
    .enum(['auto', 'feature', 'modality', 'none'])
    .default('auto')
    .describe(
      '`feature` shuffles features and modalities. `auto` does so where it is quick, and else only modalities.',
    ),
  shuffles: z.int().min(1).max(1000).optional().describe('In each fold. By default 1, and up to 5 in a small cohort.'),
});

/** The keys that say who is in a cohort and where their data are. */
export const cohortKeys = z.strictObject({
  participants: tableFiles.describe('A table with a row for each person. A list is stacked by column name.'),
  join: tableFiles.nullish().describe("Further tables whose columns are added to the participants', by id."),
  id: text
    .nullish()
    .describe(
      'The column on which tables are joined, needed once a modality has a `file`. By default ' +
        '`participant_id`, `subject_id`, `id`, `record_id`, `patient_id` or `subject` if there is one, ' +
        'else the row number.',
    ),
  match_ids: z
    .enum(['loose', 'exact'])
    .nullish()
    .describe(
      'Whether ids that differ only in form, as 50772 and sub-0050772 do, are one person. By default, they are refused.',
    ),
  visit: visit.nullish().describe('For tables with a row for each visit.'),
  missing_codes: missingCodes
    .nullish()
    .describe('Numbers or words for a missing value: in every column, or by column, where `*` stands for any text.'),
  site: text.nullish().describe("The column of each person's site."),
  family: family
    .nullish()
    .describe(
      'The column of families. Relatives are never on both sides of a split. An empty cell means no relatives.',
    ),
  outcome: outcome
    .nullish()
    .describe('What to predict. This or `outcomes` is required, except by `extract` and `predict`.'),
  outcomes: z.array(outcome).min(1).nullish().describe('Several things to predict, each by itself.'),
  where: named(z.union([oneOrMany(text), range]))
    .nullish()
    .describe('Keeps only people with this value, one of these values, or a value in this range.'),
  ...tableSettings,
  rename: rename.optional(),
  modalities: named(modalitySchema).describe('The sources of predictors.'),
});

/** One cohort of one analysis, after overrides. */
export const settingsSchema = cohortKeys.extend({
  categorical: names.default([]).describe('Columns that hold labels even though they look like numbers.'),
  covariates: names.default([]).describe('The predictors of the baseline model, and the default of regress-out.'),
  outcome_steps: z
    .array(component(outcomeSteps))
    .default([])
    .describe('Prepare continuous outcomes. Learned on training rows.'),
  general_ability: z
    .boolean()
    .default(false)
    .describe('Also test external predictions against the first component of the other outcomes.'),
  population: population.optional().describe('Gives the sample size N / (1 + N e²).'),
  confounders: names.optional().describe('Columns that predictions might merely track. By default, the covariates.'),
  subgroups: z
    .array(subgroup)
    .optional()
    .describe('Results are also given for each level or band. By default `sex`, if the participants have it.'),
  prevalence: z
    .number()
    .gt(0)
    .lt(1)
    .nullish()
    .describe('The share of cases where the model would be used, for predictive values and decision curves.'),
  feature_sets: named(oneOrMany(text))
    .optional()
    .describe('Modalities that are modelled together. By default one set, `all`.'),
  models: named(model)
    .optional()
    .describe(
      'Each is run on every feature set. By default `logistic` with C tuned from 0.0001 to 10, or for numbers `elastic-net` at alpha 0.5.',
    ),
  validation: validation.prefault({}).describe('How models are tuned and tested.'),
  importance: importance.prefault({}).describe('Permutation importance on held-out people.'),
  enrichment: enrichmentSchema.nullish().describe('Tests the pathways of the proteins that each final model selects.'),
  save_training_rows: z
    .boolean()
    .default(false)
    .describe("Also saves models that hold training people's features, as one with a non-linear kernel does."),
  seed: z.int().default(1).describe('Fixes every random choice.'),
});

// A modality's keys can be checked only once they are merged with those that it inherits.
const modalityChanges = {
  modalities: named(z.looseObject({})).optional().describe('Each changes the keys that it gives.'),
};

const external = named(cohortKeys.partial().extend(modalityChanges))
  .nullish()
  .describe('Cohorts scored by the final model. Each inherits every key that it does not give.');

export const studySchema = settingsSchema
  .extend({
    $schema: z.string().optional().describe('For editors.'),
    title: text.optional().describe('The heading of the report.'),
    simulated: z.boolean().default(false).describe('Makes the report say that the data are simulated.'),
    audit: auditSchema.prefault({}).describe('For `psymark audit`. A run does not read it.'),
    external,
    analyses: named(settingsSchema.partial().extend({ ...modalityChanges, external }))
      .optional()
      .describe('Reruns beside `main`. Each overrides the keys that it gives.'),
  })
  .meta({ title: 'psymark study' });

/** What a study file holds, as an object. Any table may be in memory, and a type may be any word, as from a plugin. */
export type StudyKeys = z.input<typeof studySchema>;
export type CohortSettings = z.output<typeof cohortKeys>;
export type Settings = z.output<typeof settingsSchema>;

export function studyJsonSchema(): object {
  return z.toJSONSchema(studySchema, { io: 'input', target: 'draft-7', reused: 'ref' });
}
