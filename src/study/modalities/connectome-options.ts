import * as z from 'zod';
import { LAYOUTS } from '../../imaging/connectome/series-file.ts';
import { MOTION_TERMS } from '../../imaging/motion.ts';
import { LONGEST_TR } from '../../imaging/timing.ts';
import { named, names, oneOrMany } from '../definition/schema-parts.ts';
import { path, pathOfPerson, scanOptions } from './scan-options.ts';

const none = z.literal('none');
const limit = z.union([z.number().positive(), none]);
const band = z
  .tuple([z.number().min(0), z.number().positive()])
  .refine(([low, high]) => low < high, 'Give the lower frequency first.');

export const cleaning = z.strictObject({
  drop: z.int().min(0).default(0).describe('How many volumes to drop from the start.'),
  max_translation: limit.default(1).describe('Leaves out a run in which a translation exceeds this, in millimetres.'),
  max_rotation: limit.default(1).describe('Leaves out a run in which a rotation exceeds this, in degrees.'),
  scrub: limit.default(0.5).describe('Removes volumes whose framewise displacement exceeds this, in millimetres.'),
  detrend: z.boolean().default(true).describe('Whether to remove a linear trend.'),
  motion: z
    .enum(Object.keys(MOTION_TERMS) as (keyof typeof MOTION_TERMS)[])
    .default('derivatives')
    .describe('The motion terms to remove: 0, 6, 12 or 24.'),
  signals: names
    .optional()
    .describe(
      'Columns of `confounds` or of the series, or `masks`, to remove. By default white_matter and csf, if there.',
    ),
  band: z.union([band, none]).default([0.01, 0.1]).describe('The frequencies to keep, in hertz.'),
});

export const denoising = z.union([none, cleaning]);

export const options = z.strictObject({
  series: pathOfPerson.nullish().describe("Each person's table of regional series, in place of `images`."),
  layout: z.enum(LAYOUTS).optional().describe('Of `series`. By default, time-in-rows.'),
  ...scanOptions,
  confounds: oneOrMany(pathOfPerson)
    .nullish()
    .describe("Each person's fMRIPrep table, SPM motion file or other table of confounds. `bids` finds its own."),
  masks: named(path).default({}).describe('For `images`: a mask for each nuisance signal, as in `{ csf: csf.nii }`.'),
  tr: z
    .number()
    .positive()
    .max(LONGEST_TR, 'Give the TR in seconds.')
    .nullish()
    .describe("The seconds between volumes. By default, the JSON sidecar's RepetitionTime."),
  denoise: denoising.optional().describe("`none`, or settings. By default, each setting's default, or the model's."),
  flat: z.enum(['refuse', 'missing']).default('refuse').describe('What to do about a region whose series is flat.'),
  fisher_z: z.boolean().default(false).describe("Whether the features are Fisher's z, not Pearson's r."),
});

export type Options = z.output<typeof options>;
