import type { Document } from 'yaml';
import { listed } from '../../base/errors.ts';
import type { InputFiles } from '../../data/extractor.ts';
import { GREY_MATTER, hasInBids, RUNS, subjectsIn } from '../../imaging/bids.ts';
import { streamImage } from '../../imaging/nifti/nifti-reader.ts';
import { type AtlasFound, findAtlas, isImage } from './atlas.ts';
import { connectomeOf, type Place } from './connectome.ts';
import type { Found } from './found.ts';
import type { PersonalFiles } from './personal-files.ts';

export interface ScanFiles {
  readonly personal: readonly PersonalFiles[];
  readonly bids: readonly string[];
  /** Images that are nobody's own, and tables that may name their regions. */
  readonly images: readonly string[];
  readonly labels: readonly string[];
}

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
  const own = given.personal.find(({ pattern }) => fc && Object.values(fc).includes(pattern));
  const connectome = fc && connectomeOf(study, { place: fc, own, confounds }, atlas, files);

  const modalities = [...(gmv ? [['gmv', greyMatter(gmv, atlas)] as const] : []), ...(connectome?.modalities ?? [])];
  const settings = new Set(modalities.flatMap(([, modality]) => Object.values(modality)));
  const unused = [...patterns, ...given.images, ...given.labels].filter(
    (one) => !settings.has(one) && !raw.includes(one),
  );
  const advice = [
    gmv && 'images' in gmv && `The images ${gmv.images} are taken to be grey-matter maps in the atlas's space.`,
    !atlas.atlas && (gmv ? !atlas.mask : fc && !series) && 'Images need an atlas: name one under `atlas`.',
    ...(connectome?.advice ?? []),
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

function greyMatter(place: Place, { atlas, labels, mask }: AtlasFound): object {
  if (mask && !atlas) return { type: 'voxels', ...place, mask };
  return { type: 'regional-volumes', ...place, atlas: atlas ?? null, labels };
}
