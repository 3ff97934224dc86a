import * as z from 'zod';
import { sha256 } from '../../base/hash.ts';
import { OUTCOME_TYPES } from '../../data/outcome.ts';
import { fittedSchema, learnedStepsSchema } from '../../model/fitted-schema.ts';
import { generalAbilitySchema } from '../../model/general-ability.ts';
import { rangeSchema } from '../../scales/own-instrument.ts';
import { codingSchema } from '../cohorts/coding.ts';
import { family, missingCodes } from '../definition/schema-parts.ts';
import { modalities } from '../modalities/registry.ts';
import { usedPluginsSchema } from './model-plugins.ts';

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

export const contentSchema = z.strictObject({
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

/** Parsing has put the keys in the schema's order, so the layout of the file does not count. */
export function checksumOf(parsed: z.output<typeof contentSchema>): string {
  return sha256(JSON.stringify(parsed));
}
