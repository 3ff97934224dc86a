import * as z from 'zod';
import { REGION_RANGES } from '../../imaging/atlases/regions.ts';
import { named, oneOrMany, text } from '../definition/schema-parts.ts';

export const path = z.string().min(1);
export const pathOfPerson = path.includes('{id}', "Put {id} where each participant's id stands in the path.");
export const fwhm = z.number().min(0).max(50);

export const scanOptions = {
  images: pathOfPerson.nullish().describe("Each person's NIfTI image, in the atlas's space. `{id}` stands for the id."),
  bids: path.nullish().describe('A BIDS derivatives folder in which to find the images, in place of `images`.'),
  entities: named(text).default({}).describe('Chooses among the files in `bids`, as in `{ task: rest, ses: 1 }`.'),
  atlas: path
    .nullish()
    .describe(
      'A NIfTI image of whole-numbered labels, where 0 and NaN are background. Needed with images; a saved model has its own.',
    ),
  labels: path
    .nullish()
    .describe(
      "A table of the regions' numbers and names, or `aal` for AAL's 116. By default they are named `region_<label>`.",
    ),
  regions: oneOrMany(text)
    .transform((ranges) => ranges.join(','))
    .refine((ranges) => REGION_RANGES.test(ranges), 'Give ranges such as 1-90, or 1-70, 79-90.')
    .nullish()
    .describe('The regions to use, counted from 1 in order of label, as in `1-90` or `1-70, 79-90`. By default, all.'),
  fwhm: fwhm.optional().describe("Gaussian smoothing, in millimetres. By default none, or the model's."),
  nan: z.enum(['refuse', 'zero']).default('refuse').describe('What to do about NaN or infinite voxels within regions.'),
};

export type ScanOptions = z.output<z.ZodObject<typeof scanOptions>>;
