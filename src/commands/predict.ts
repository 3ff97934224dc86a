import { resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import { batchRunner, type ExtractionOptions } from '../exec/extraction/batch-runner.ts';
import { toCsv } from '../io/csv-writer.ts';
import { writeFiles } from '../io/files/write-files.ts';
import { checkContributions } from '../model/explain/contributions.ts';
import { type PluginOptions, withPlugins } from '../plugins/with-plugins.ts';
import { applyModel } from '../study/saved/apply-model.ts';
import { type Contributions, contributionsCsv, contributionsIn } from '../study/saved/contributions.ts';
import type { NewData } from '../study/saved/new-cohort.ts';
import type { NewDataOptions } from '../study/saved/new-tables.ts';
import { readSavedModel } from '../study/saved/read-model.ts';
import type { SavedModel } from '../study/saved/saved-model.ts';
import { describeReasons } from '../summary/cohorts/exclusions.ts';
import type { Exclusion } from '../summary/context.ts';
import { levelColumns, predictionOf, withLevels } from '../summary/performance/predictions.ts';
import type { PredictionCells } from '../summary/rows.ts';

export interface PredictOptions extends NewDataOptions, ExtractionOptions, PluginOptions {
  /** The CSV file to write. Without it nothing is written. */
  readonly out?: string;
  /** For a linear model: also gives what each feature adds to each score, and writes that to this CSV file if it is one. */
  readonly contributions?: boolean | string;
  /** Whether to replace a different file there. An input is never replaced. */
  readonly overwrite?: boolean;
}

interface Prediction extends PredictionCells {
  /** The row's number, from 1, where there is no id column. */
  readonly id: string;
  /** Only when rows are visits. */
  readonly visit?: string;
}

export interface Predicted {
  readonly predictions: readonly Prediction[];
  /** Only when they were asked for. */
  readonly contributions?: Contributions;
  /** Who got no prediction, and why. */
  readonly excluded: readonly Exclusion[];
  readonly warnings: readonly string[];
}

/** Applies a saved model to new people. Columns are matched by name. */
export function predict(model: string | SavedModel, data: NewData, options: PredictOptions = {}): Promise<Predicted> {
  return withPlugins(options, () => predictAndWrite(model, data, options));
}

async function predictAndWrite(model: string | SavedModel, data: NewData, options: PredictOptions): Promise<Predicted> {
  const { out, overwrite } = options;
  if (
    out !== undefined &&
    typeof options.contributions === 'string' &&
    resolve(out) === resolve(options.contributions)
  ) {
    throw new InputError({
      place: out,
      problem: 'It is named for predictions and contributions.',
      fix: 'Name two files.',
    });
  }
  const caveats = options.contributions ? checkContributions(await readSavedModel(model)) : [];
  const applied = await applyModel(model, data, { ...options, labelled: false }, batchRunner(options));
  const { outcome, preparation } = applied.model;
  const { levels } = outcome;
  const { ids, visits, excluded } = applied.roster;
  const predictions = ids.map(
    (id, row): Prediction =>
      withLevels(
        { id, ...(visits && { visit: visits[row] }), ...predictionOf(applied.predictions, row, levels) },
        applied.predictions,
        row,
        levels,
      ),
  );
  const contributions = options.contributions ? contributionsIn(applied) : undefined;
  const files = [];
  if (out !== undefined) {
    const content = toCsv(
      ['id', ...(visits ? (['visit'] as const) : []), 'score', 'probability', 'predicted', ...levelColumns(levels)],
      predictions,
    );
    files.push({ path: out, content });
  }
  if (contributions && typeof options.contributions === 'string') {
    files.push({ path: options.contributions, content: contributionsCsv(contributions) });
  }
  await writeFiles(files, { overwrite, inputs: applied.inputPaths });
  const leftOut = excluded.length > 0 ? [`Some people have no prediction: ${describeReasons(excluded)}.`] : [];
  const steps = preparation?.steps.map(({ type }) => type) ?? [];
  const scale = steps.length > 0 ? [`The scores are of ${outcome.name} after its steps: ${steps.join(', ')}.`] : [];
  return { predictions, contributions, excluded, warnings: [...applied.warnings, ...leftOut, ...scale, ...caveats] };
}
