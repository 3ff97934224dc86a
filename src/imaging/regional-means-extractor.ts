import type { Extractor } from '../data/extractor.ts';
import { AtlasSampler, type Sampling } from './atlases/atlas-sampler.ts';
import { requireOneVolume } from './nifti/nifti-header.ts';
import { aboutPerson, type MapFile } from './person.ts';

export interface RegionalMeans {
  readonly values: Float64Array;
  /** Positions of regions. */
  readonly missing: readonly number[];
  readonly clipped: readonly number[];
}

export const regionalMeansExtractor: Extractor<Sampling, MapFile, RegionalMeans> = {
  type: 'regional-means',
  isCached: true,
  prepare(sampling, held) {
    const sampler = held.use(new AtlasSampler(sampling));
    return ({ id, image }, files) =>
      aboutPerson(id, async () => {
        const { means, clipped } = await sampler.sample(
          image,
          files,
          async (header) => void requireOneVolume(header, image),
        );
        const { values } = means;
        return { values, missing: [...values.keys()].filter((region) => Number.isNaN(values[region])), clipped };
      });
  },
};
