import type { Document } from 'yaml';
import type { InputFiles } from '../../data/extractor.ts';
import { sidecarOf } from '../../imaging/bids.ts';
import type { AtlasFound } from './atlas.ts';
import { type Found, settingsOf } from './found.ts';
import type { PersonalFiles } from './personal-files.ts';

/** Where people's scans or series are, as a modality says it. */
export type Place = { images: string } | { bids: string } | { series: string };

interface Runs {
  readonly place: Place;
  /** None in BIDS. */
  readonly own?: PersonalFiles;
  readonly confounds?: string;
}

/** With the protocol's own denoising, and its regions unless the atlas is another. */
export function connectomeOf(study: Document, runs: Runs, found: AtlasFound, files: InputFiles): Found {
  const { place, own, confounds } = runs;
  const { labels, regions, denoise } = settingsOf(study, 'fc');
  const isClean = 'series' in place && !confounds;
  const lacksTr = !isClean && own && !sidecarOf(own.files[0], files);
  const isOtherAtlas = found.labels || (found.atlas && !/aal/i.test(found.atlas));
  const modality = {
    type: 'connectome',
    ...place,
    ...(!('series' in place) && { atlas: found.atlas ?? null }),
    ...(isOtherAtlas ? { labels: found.labels } : { labels, regions }),
    confounds,
    denoise: isClean ? 'none' : denoise,
    ...(lacksTr && { denoise: { ...Object(denoise), band: 'none' }, tr: null }),
  };
  const advice = [
    isClean && 'The time series are taken to be clean already: see `denoise`.',
    lacksTr && 'No sidecar gives the TR, so nothing is band-pass filtered. Give `tr`, and delete `band: none`.',
  ];
  return { modalities: [['fc', modality]], advice: advice.filter((text) => typeof text === 'string') };
}
