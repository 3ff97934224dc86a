import { join } from 'node:path';
import { allOrProblems, InputError, listed } from '../base/errors.ts';
import type { Quality } from '../data/quality.ts';
import { MAIN_COHORT } from '../evaluate/analysis.ts';
import { batchRunner, cacheIn } from '../exec/extraction/batch-runner.ts';
import { type FolderOptions, inFolder } from '../exec/folder/in-folder.ts';
import type { Lock } from '../exec/folder/lock.ts';
import { csvLine, csvNumbersLine } from '../io/csv-writer.ts';
import { writeFiles } from '../io/files/write-files.ts';
import { type PluginOptions, withPlugins } from '../plugins/with-plugins.ts';
import { unknownColumns } from '../study/checks/check-names.ts';
import { throwFindings } from '../study/checks/findings.ts';
import { learnModality, sourceOf } from '../study/cohorts/modality-source.ts';
import { Roster } from '../study/cohorts/roster.ts';
import { openStudy, type StudySource } from '../study/definition/open-study.ts';
import { findClash, safeName } from '../study/file-names.ts';
import { participantsOf } from '../study/joins/join-tables.ts';
import type { Extraction } from '../study/modalities/modality.ts';
import { EXTRACTED_ID } from '../study/saved/extracted-tables.ts';
import { rolesOf } from '../study/study-plan.ts';

export interface ExtractOptions extends FolderOptions, PluginOptions {
  /** The folder for a CSV file of each modality. */
  readonly out: string;
  /** Whether to replace different files there. An input is never replaced. */
  readonly overwrite?: boolean;
}

export interface Extracted {
  readonly modalities: readonly {
    readonly name: string;
    readonly path: string;
    /** Its rows. They outnumber the people when they are visits. */
    readonly analysed: number;
    readonly people: number;
    readonly features: number;
    /** The participants who have no row in the file. */
    readonly excluded: readonly { readonly id: string; readonly reason: string }[];
    readonly quality?: Quality;
  }[];
  readonly warnings: readonly string[];
}

/** Writes each modality's features for the participants who pass `where`. It needs no outcome or models. */
export function extract(source: StudySource, options: ExtractOptions): Promise<Extracted> {
  return withPlugins(options, () => inFolder(options, (own, lock) => extractTables(source, own, lock)));
}

async function extractTables(source: StudySource, options: ExtractOptions, lock?: Lock): Promise<Extracted> {
  const { out, overwrite, cache = cacheIn(out) } = options;
  const { variants, inputs } = await openStudy(source, batchRunner({ ...options, cache }));
  const [{ settings, locate }] = variants;
  const clash = findClash(Object.keys(settings.modalities));
  if (clash) {
    const problem = `The modalities ${listed(clash)} would be written as one file.`;
    throw new InputError({ place: locate(['modalities']), problem, fix: 'Rename one of them.' });
  }
  const roster = new Roster(MAIN_COHORT, await participantsOf(settings, inputs), {
    ...settings,
    site: null,
  });
  const { ids } = roster;
  const parts = await allOrProblems(Object.entries(settings.modalities), async ([name, spec]) => {
    const { extraction } = await learnModality(
      sourceOf(name, roster, inputs, settings),
      spec,
      rolesOf(settings, variants),
    );
    return { name, path: join(out, `${safeName(name)}.csv`), extraction };
  });
  throwFindings(variants[0], unknownColumns({ ...settings, categorical: [] }, inputs.columnNames));
  const files = parts.flatMap(({ path, extraction: { features, positions, variables = [] } }) => [
    { path, content: () => csvOf(roster, positions, features) },
    ...(variables.length > 0
      ? [{ path: path.replace(/csv$/, 'covariates.csv'), content: () => csvOf(roster, positions, variables) }]
      : []),
  ]);
  lock?.confirm();
  await writeFiles(files, { overwrite, inputs: inputs.paths });
  return {
    modalities: parts.map(({ name, path, extraction: { features, positions, quality } }) => {
      const excluded = positions.flatMap((reason, person) =>
        typeof reason === 'string' ? { id: ids[person], reason } : [],
      );
      const kept = ids.filter((_, person) => typeof positions[person] === 'number');
      return {
        name,
        path,
        analysed: kept.length,
        people: new Set(kept).size,
        features: features.length,
        excluded,
        quality,
      };
    }),
    warnings: [...inputs.warnings, ...roster.warnings, ...parts.flatMap(({ extraction }) => extraction.warnings)],
  };
}

function* csvOf(
  { ids, visits }: Roster,
  positions: Extraction['positions'],
  features: NonNullable<Extraction['variables']>,
): Generator<string> {
  yield csvLine([EXTRACTED_ID, ...(visits ? ['visit'] : []), ...features.map(({ name }) => name)]);
  const columns = features.map(({ values }) => values);
  for (const [person, at] of positions.entries()) {
    if (typeof at !== 'number') continue;
    const numbers = columns.map((values) => values[at]);
    yield visits ? csvLine([ids[person], visits[person], ...numbers]) : csvNumbersLine(ids[person], numbers);
  }
}
