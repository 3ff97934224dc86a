import { InputError } from '../../base/errors.ts';
import { bed } from './bed.ts';
import { bgen } from './bgen.ts';
import { gen } from './gen.ts';
import type { Format, NamedFile } from './genotypes.ts';
import { pgen } from './pgen.ts';
import { vcf } from './vcf.ts';

const formats: readonly Format[] = [bed, pgen, bgen, gen, vcf];

const CONVERSIONS: readonly (readonly [RegExp, string])[] = [
  [/\.bcf$/i, 'Convert it with `bcftools view -Oz -o cohort.vcf.gz cohort.bcf`.'],
  [/\.(ped|map)$/i, 'Convert it with `plink --file cohort --make-bed --out cohort`.'],
  [/\.zip$/i, 'Unpack it, and name the files inside, as in `chr{chr}.dose.vcf.gz`.'],
];

export const isGenotypeFile = (path: string) => formats.some(({ extension }) => extension.test(path));

export function formatOf({ path, name }: NamedFile): Format {
  const format = formats.find(({ extension }) => extension.test(path));
  if (format) return format;
  throw new InputError({
    place: name,
    problem: 'Its ending is not that of a genotype format that psymark reads.',
    fix:
      CONVERSIONS.find(([extension]) => extension.test(path))?.[1] ??
      'Name a .bed, .pgen, .bgen, .gen or .vcf file. The last two may be gzipped.',
  });
}
