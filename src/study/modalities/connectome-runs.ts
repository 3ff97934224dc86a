import { groupBy, mean } from '../../base/arrays.ts';
import { edgesOf, type Region } from '../../data/brain.ts';
import { confoundsBeside, RUNS, sidecarOf } from '../../imaging/bids.ts';
import {
  type ConnectomeSettings,
  connectomeExtractor,
  type RunConnectome,
  type RunFiles,
} from '../../imaging/connectome/connectome-extractor.ts';
import { connectomeQuality } from '../../imaging/connectome/connectome-quality.ts';
import { combineRuns } from '../../imaging/connectome/correlations.ts';
import type { Options } from './connectome-options.ts';
import { findScans, type Scans, withId } from './find-scans.ts';
import type { Extraction, Source } from './modality.ts';
import { extractionOf } from './scan-extraction.ts';

/** Fewer tables are read before threads would have started. */
const FEWEST_SERIES_FOR_THREADS = 60;

interface Runs {
  readonly items: readonly RunFiles[];
  /** Of each person. */
  readonly scans: readonly Scans[];
}

export async function findRuns(source: Source, options: Options): Promise<Runs> {
  const { series, images, bids, entities, confounds, masks } = options;
  const query = { ...RUNS, entities: { ...RUNS.entities, ...entities } };
  const scans = await findScans(source, { series, images, bids }, query);
  const items = source.roster.ids.flatMap((id, person) =>
    scans[person].files.map((file) => ({
      id,
      file,
      sidecar: sidecarOf(file, source.files),
      confounds:
        confounds?.map((pattern) => withId(pattern, scans[person].spelling)) ?? confoundsBeside(file, source.files),
      masks: Object.entries(masks).map(
        ([signal, pattern]) => [signal, withId(pattern, scans[person].spelling)] as const,
      ),
    })),
  );
  return { items, scans };
}

interface Plan extends Pick<ConnectomeSettings, 'input' | 'denoise' | 'flat'>, Pick<Options, 'tr' | 'fisher_z'> {
  readonly regions: readonly Region[];
}

export async function extractConnectomes(
  source: Source,
  { items, scans }: Runs,
  { input, denoise, flat, tr, regions, fisher_z: isFisherZ }: Plan,
  earlierProblems: readonly string[],
): Promise<Extraction> {
  const { name, roster } = source;
  const shared = { input, denoise, flat, tr: tr ?? undefined, regionNames: regions.map((region) => region.name) };
  const isSmall = !('atlas' in input) && items.length < FEWEST_SERIES_FOR_THREADS;
  const runs = await source.personal(() =>
    source.runBatch(connectomeExtractor, { label: `Extracting ${name}`, shared, items, isSmall }),
  );
  const itemsOf = groupBy(items.keys(), (item) => items[item].id);
  const people = roster.ids.map((id) => itemsOf.get(id)?.map((item) => runs[item]) ?? []);
  const valuesOf = (own: readonly RunConnectome[], person: number) => {
    const usable = own.flatMap(({ edges }) => (typeof edges === 'string' ? [] : edges));
    if (usable.length > 0) return combineRuns(usable, isFisherZ);
    return own.length > 0 ? `${own[0].edges} in ${name}` : (scans[person].failure ?? `no run in ${name}`);
  };
  const { quality, problems } = connectomeQuality(runs, shared, regions, {
    isFisherZ,
    hasRepeats: itemsOf.size < items.length,
  });
  const names = edgesOf(regions).map((edge) => edge.name);
  return {
    ...extractionOf(source, names, people.map(valuesOf), [...earlierProblems, ...problems]),
    quality: { ...quality, findings: [...quality.findings, ...earlierProblems] },
    motion: Float64Array.from(people, (own) =>
      mean(own.filter(({ edges }) => typeof edges !== 'string').map(({ displacement }) => displacement)),
    ),
  };
}
