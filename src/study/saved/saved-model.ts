import * as z from 'zod';
import { indices } from '../../base/arrays.ts';
import { sha256 } from '../../base/hash.ts';
import { VERSION } from '../../base/version.ts';
import { OUTCOME_TYPES } from '../../data/outcome.ts';
import type { Evaluation, ModelEvaluation } from '../../evaluate/evaluation.ts';
import { columnMoments } from '../../math/column-moments.ts';
import { viewOfPart } from '../../math/matrix-view.ts';
import { descendantsOf, modalitiesOf } from '../../model/ensembles/members.ts';
import { fittedSchema, learnedStepsSchema } from '../../model/fitted-schema.ts';
import { generalAbilitySchema, learnGeneralAbility } from '../../model/general-ability.ts';
import { rangeSchema } from '../../scales/own-instrument.ts';
import { assumedPrevalence } from '../../summary/performance/procedure.ts';
import { codingSchema } from '../cohorts/coding.ts';
import { family, missingCodes } from '../definition/schema-parts.ts';
import type { LoadedAnalysis } from '../load-analysis.ts';
import type { LoadedStudy } from '../load-study.ts';
import { modalities } from '../modalities/registry.ts';
import { outcomeVariablesOf, variablesOf } from '../study-plan.ts';
import { pluginsUsedBy, usedPluginsSchema } from './model-plugins.ts';

export { modelFileName } from '../file-names.ts';

export const FORMAT = 'psymark-model';
export const FORMAT_VERSION = 1;

const [firstModality, ...otherModalities] = modalities.map(({ type, state }) =>
  z.strictObject({ name: z.string(), type: z.literal(type), state }),
);

const outcomeKind = z.strictObject({
  name: z.string(),
  type: z.enum(OUTCOME_TYPES),
  levels: z.array(z.string()),
  range: rangeSchema.readonly().optional(),
});

const contentSchema = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(FORMAT_VERSION),
  psymark: z.string(),
  outcome: outcomeKind,
  /** What `validate` does to a continuous outcome. Predictions are on the scale that it leaves. */
  preparation: z
    .strictObject({
      variables: z.array(codingSchema),
      steps: learnedStepsSchema,
      general_ability: generalAbilitySchema.extend({ outcomes: z.array(outcomeKind) }).optional(),
    })
    .optional(),
  /** The share of cases that a binary model's probabilities assume. */
  assumed_prevalence: z.number().min(0).max(1).optional(),
  feature_set: z.string(),
  model: z.string(),
  /** The names of these columns in training, under which they are looked for in new tables. */
  columns: z.strictObject({ id: z.string().optional(), site: z.string().optional(), family: family.optional() }),
  /** The study's, which new data have too unless they say otherwise. */
  missing_codes: missingCodes.optional(),
  sites: z.array(z.string()).optional(),
  /** The participant columns that the steps read. */
  variables: z.array(codingSchema),
  modalities: z.array(z.discriminatedUnion('type', [firstModality, ...otherModalities])).min(1),
  features: z.array(
    z.strictObject({ modality: z.string(), name: z.string(), mean: z.number(), sd: z.number().min(0) }),
  ),
  plugins: usedPluginsSchema.optional(),
  fitted: fittedSchema,
});

export const savedModelSchema = contentSchema.extend({ checksum: z.string() });

/** A final model as JSON. It holds no id, and rows of people only if the study allows it. See docs/saved-models.md. */
export type SavedModel = z.output<typeof savedModelSchema>;

/** Not for a baseline, which has no modalities. */
export function savedModel(study: LoadedStudy, evaluation: Evaluation, model: ModelEvaluation): SavedModel {
  const { analysis, outcome } = evaluation;
  const loaded = study.analyses.find((one) => one.analysis.name === analysis.name);
  const featureSet = analysis.featureSets.find(({ name }) => name === model.featureSet);
  const spec = analysis.models.find(({ name }) => name === model.model);
  if (!loaded || !featureSet || !spec) throw new Error(`The study has no model ${model.featureSet}.${model.model}.`);

  const { values, ...kind } = analysis.main.outcomes[outcome];
  const { columns, matrix } = analysis.main.rows.features;
  const { people } = model.final;
  const read = modalitiesOf(spec, analysis.models, featureSet.modalities);
  const used = indices(matrix.columns).filter((column) => read.includes(columns[column].modality));
  const { means, sds } = columnMoments(viewOfPart(matrix, people, used.length < matrix.columns ? used : undefined));
  const variables = [spec, ...descendantsOf(spec, analysis.models)].flatMap(variablesOf);
  const { blueprint } = loaded;
  const content = contentSchema.parse({
    format: FORMAT,
    version: FORMAT_VERSION,
    psymark: VERSION,
    outcome: kind,
    preparation: preparationOf(loaded, outcome, model),
    assumed_prevalence: kind.type === 'binary' ? assumedPrevalence(model, evaluation) : undefined,
    feature_set: model.featureSet,
    model: model.model,
    columns: loaded.columns,
    missing_codes: loaded.missingCodes ?? undefined,
    sites: blueprint.sites,
    variables: blueprint.variables.filter((coding) => variables.includes(coding.name)),
    modalities: blueprint.modalities.filter((modality) => read.includes(modality.name)),
    features: Array.from(used, (column, index) => ({
      modality: columns[column].modality,
      name: columns[column].name,
      mean: means[index],
      sd: sds[index],
    })),
    plugins: pluginsUsedBy([spec, ...descendantsOf(spec, analysis.models)]),
    fitted: model.final.fitted,
  });
  return { ...content, checksum: checksumOf(content) };
}

function preparationOf(
  { analysis, blueprint, generalAbility }: LoadedAnalysis,
  index: number,
  { final }: ModelEvaluation,
) {
  const { main, outcomeSteps = [] } = analysis;
  const own = main.outcomes[index];
  if (own.type !== 'continuous' || (outcomeSteps.length === 0 && !generalAbility)) return undefined;
  const general = generalAbility ? learnGeneralAbility(main, own, outcomeSteps) : undefined;
  const outcomes = blueprint.outcomes.filter(({ name }) => general?.tests.some((test) => test.name === name));
  return {
    variables: blueprint.variables.filter(({ name }) => outcomeVariablesOf(outcomeSteps).includes(name)),
    steps: final.preparation,
    general_ability: general && { ...general, outcomes },
  };
}

/** Parsing has put the keys in the schema's order, so the layout of the file does not count. */
export function checksumOf(parsed: z.output<typeof contentSchema>): string {
  return sha256(JSON.stringify(parsed));
}
