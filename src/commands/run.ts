import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { once } from '../base/memo.ts';
import { BASELINE } from '../evaluate/analysis.ts';
import type { Evaluation } from '../evaluate/evaluation.ts';
import type { JobResult } from '../evaluate/run-job.ts';
import { evaluateAnalyses } from '../exec/evaluate-analyses.ts';
import { batchRunner, cacheIn } from '../exec/extraction/batch-runner.ts';
import { fingerprintOf } from '../exec/folder/fingerprint.ts';
import { type FolderOptions, inFolder } from '../exec/folder/in-folder.ts';
import type { Lock } from '../exec/folder/lock.ts';
import { openOutputFolder } from '../exec/folder/output-folder.ts';
import { csvParts } from '../io/csv-writer.ts';
import { longJson, readLongJson } from '../io/long-json.ts';
import { holdsRows } from '../model/holds-rows.ts';
import { type PluginOptions, withPlugins } from '../plugins/with-plugins.ts';
import { renderReport } from '../report/render-report.tsx';
import type { StudySource } from '../study/definition/open-study.ts';
import { doubtsOf, glance } from '../study/doubts/study-doubts.ts';
import { modelFileName } from '../study/file-names.ts';
import { type LoadedStudy, loadStudy } from '../study/load-study.ts';
import { savedModel } from '../study/saved/save-model.ts';
import type { SavedModel } from '../study/saved/saved-model.ts';
import type { Results } from '../summary/results.ts';
import { summarize } from '../summary/summarize.ts';
import { csvTables } from '../summary/tables.ts';
import { weightMaps } from './weight-maps.ts';

export interface RunOptions extends FolderOptions, PluginOptions {
  /** The folder to write. Without it nothing is written, and a stopped run cannot be resumed. */
  readonly out?: string;
  /** Whether to replace other results in that folder. */
  readonly overwrite?: boolean;
}

export interface Run extends Results {
  /** As in the `models` folder, ready for `predict` and `validate`. */
  readonly models: readonly SavedModel[];
}

const MODELS = 'models/';
const RESULTS = 'results.json';
const TABLES = ['predictions', 'metrics', 'folds', 'importance', 'comparisons', 'excluded'];
const ALWAYS_WRITTEN = [...TABLES.map((name) => `${name}.csv`), 'report.html', 'methods.md', RESULTS];

/** Validates a study's models. Running the same study into the same folder again resumes it. */
export function run(source: StudySource, options: RunOptions = {}): Promise<Run> {
  return withPlugins(options, () => inFolder(options, (own, lock) => runStudy(source, own, lock)));
}

async function runStudy(source: StudySource, options: RunOptions, lock?: Lock): Promise<Run> {
  const { out, overwrite, cache = cacheIn(out) } = options;
  const study = await loadStudy(source, batchRunner({ ...options, cache }));
  const claim = () => ({
    command: 'run' as const,
    fingerprint: fingerprintOf(study.provenance),
    names: ALWAYS_WRITTEN,
    overwrite,
    inputs: study.inputPaths,
    lock,
  });
  const folder = out === undefined ? undefined : await openOutputFolder<JobResult>(out, claim());
  if (out !== undefined && folder?.isComplete) return readRun(out, folder.written);

  const analyses = study.analyses.map(({ analysis }) => analysis);
  const doubts = once(() => doubtsOf(study.analyses, glance));
  const evaluations = await evaluateAnalyses(analyses, { ...options, store: folder?.store, duringLastJob: doubts });
  const contexts = study.analyses.map((context, at) => ({ ...context, doubts: doubts()[at] }));
  const results = summarize(evaluations, contexts, study.provenance);
  const models = finalModels(study, evaluations);
  await folder?.finish([
    ...csvTables(results).map(({ name, columns, rows }) => ({
      path: `${name}.csv`,
      content: () => csvParts(columns, rows),
    })),
    ...models.map((model) => ({
      path: MODELS + modelFileName(model.outcome.name, model.feature_set, model.model),
      content: () => [JSON.stringify(model)],
    })),
    ...weightMaps(study.analyses[0], results),
    ...renderReport(results),
    { path: RESULTS, content: () => longJson(results) },
  ]);
  return { ...results, models };
}

async function readRun(out: string, written: readonly string[]): Promise<Run> {
  const read = async (path: string) => JSON.parse(await readFile(join(out, path), 'utf8'));
  const models = await Promise.all(written.filter((path) => path.startsWith(MODELS)).map(read));
  return { ...((await readLongJson(join(out, RESULTS))) as Results), models };
}

/** The final models of the main analysis. The other analyses are checks on it. */
function finalModels(study: LoadedStudy, evaluations: readonly Evaluation[]): SavedModel[] {
  return evaluations
    .filter(({ analysis }) => analysis === study.analyses[0].analysis)
    .flatMap((evaluation) =>
      evaluation.models
        .filter(({ model }) => model !== BASELINE)
        .filter(({ final }) => study.analyses[0].saves === 'all' || !holdsRows(final.fitted))
        .map((model) => savedModel(study, evaluation, model)),
    );
}
