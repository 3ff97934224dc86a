import type { Document } from 'yaml';
import { listed } from '../../base/errors.ts';
import type { InputFiles } from '../../data/extractor.ts';
import { GREY_MATTER, hasInBids, RUNS, subjectsIn } from '../../imaging/bids.ts';
import { streamImage } from '../../imaging/nifti/nifti-reader.ts';
import { type AtlasFound, findAtlas, isImage } from './atlas.ts';
import { type Found, settingsOf } from './found.ts';
import type { PersonalFiles } from './personal-files.ts';

export interface ScanFiles {
  readonly personal: readonly PersonalFiles[];
  readonly bids: readonly string[];
  /** Images that are nobody's own, and tables that may name their regions. */
  readonly images: readonly string[];
  readonly labels: readonly string[];
}

type Place = { images: string } | { bids: string } | { series: string };

const CONFOUNDS = /confound|motion|(?<![a-z])rp_/i;
const T1 = /(?:t1w?|mprage)(?![a-z\d])[^/]*$/i;
const SEGMENTED = /(?:w[pc]\d|space-|gm)[^/]*$/i;
/** As CAT12, SPM and fMRIPrep name their results. */
const PROCESSED = /mwp1|mwc1|label-GM|desc-preproc_bold/;

/** A modality for people's grey-matter maps, and one for their runs or series. */
export async function findImaging(study: Document, given: ScanFiles, files: InputFiles): Promise<Found> {
  const patterns = given.personal.map(({ pattern }) => pattern);
  const texts = patterns.filter((pattern) => !isImage(pattern));
  const confounds = texts.find((pattern) => CONFOUNDS.test(pattern));
  const series = texts.find((pattern) => !CONFOUNDS.test(pattern));
  const { maps, runs, raw } = await sortImages(given, files);
  const [gmv, fc] = [maps.at(0), series ? { series } : runs.at(0)];
  const atlas = await findAtlas(given.images, given.labels, files);

  const modalities = [
    ...(gmv ? [['gmv', greyMatter(gmv, atlas)] as const] : []),
    ...(fc ? [['fc', connectome(settingsOf(study, 'fc'), fc, atlas, confounds)] as const] : []),
  ];
  const settings = new Set(modalities.flatMap(([, modality]) => Object.values(modality)));
  const unused = [...patterns, ...given.images, ...given.labels].filter(
    (one) => !settings.has(one) && !raw.includes(one),
  );
  const advice = [
    gmv && 'images' in gmv && `The images ${gmv.images} are taken to be grey-matter maps in the atlas's space.`,
    !atlas.atlas && (gmv ? !atlas.mask : fc && !series) && 'Images need an atlas: name one under `atlas`.',
    series && !confounds && 'The time series are taken to be clean already: see `denoise`.',
    fc && needsTr(fc, confounds) && 'Give the seconds between volumes as `tr`, unless sidecars have them.',
    raw.length > 0 &&
      `Raw scans need \`psymark preprocess\` first; then give the folder that it writes: ${listed(raw)}.`,
    unused.length > 0 && `Not used: ${listed(unused, 4)}.`,
  ];
  return { modalities, advice: advice.filter((text) => typeof text === 'string') };
}

/** In each kind, the likeliest comes first. */
async function sortImages({ personal, bids }: ScanFiles, files: InputFiles) {
  const [maps, runs, raw]: [Place[], Place[], string[]] = [[], [], []];
  const isProcessed = ({ pattern }: PersonalFiles) => Number(PROCESSED.test(pattern));
  const sets = personal.filter(({ pattern }) => isImage(pattern));
  for (const { pattern, files: own } of sets.sort((first, second) => isProcessed(second) - isProcessed(first))) {
    const { volumes } = await streamImage(own[0], files, () => () => {});
    if (volumes > 1) runs.push({ images: pattern });
    else if (T1.test(pattern) && !SEGMENTED.test(pattern)) raw.push(pattern);
    else maps.push({ images: pattern });
  }
  for (const folder of bids) {
    const [hasMaps, hasRuns] = [GREY_MATTER, RUNS].map((sought) => hasInBids({ ...sought, folder }, files));
    if (hasMaps) maps.push({ bids: folder });
    if (hasRuns) runs.push({ bids: folder });
    if (!hasMaps && !hasRuns && subjectsIn(folder, files).length > 0) raw.push(folder);
  }
  return { maps, runs, raw };
}

const needsTr = (place: Place, confounds?: string) =>
  'images' in place || ('series' in place && confounds !== undefined);

function greyMatter(place: Place, { atlas, labels, mask }: AtlasFound): object {
  if (mask && !atlas) return { type: 'voxels', ...place, mask };
  return { type: 'regional-volumes', ...place, atlas: atlas ?? null, labels };
}

function connectome(protocol: Record<string, unknown>, place: Place, found: AtlasFound, confounds?: string): object {
  const isSeries = 'series' in place;
  const isOtherAtlas = found.labels || (found.atlas && !/aal/i.test(found.atlas));
  return {
    type: 'connectome',
    ...place,
    ...(!isSeries && { atlas: found.atlas ?? null }),
    ...(isOtherAtlas ? { labels: found.labels } : { labels: protocol.labels, regions: protocol.regions }),
    confounds,
    tr: needsTr(place, confounds) ? null : undefined,
    denoise: isSeries && !confounds ? 'none' : protocol.denoise,
  };
}
