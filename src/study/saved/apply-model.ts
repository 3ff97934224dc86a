import { InputError } from '../../base/errors.ts';
import type { BatchRunner } from '../../data/extractor.ts';
import type { Predictions } from '../../data/predictions.ts';
import { predictWith } from '../../model/predict.ts';
import { describeReasons } from '../../summary/cohorts/exclusions.ts';
import { describeShift } from '../cohorts/compare-cohorts.ts';
import type { LoadedCohort } from '../cohorts/main-cohort.ts';
import { changedPlugins } from './model-plugins.ts';
import { loadNewCohort, type NewData } from './new-cohort.ts';
import type { NewDataOptions } from './new-tables.ts';
import { damagedModel, readSavedModel } from './read-model.ts';
import type { SavedModel } from './saved-model.ts';

export interface Applied extends LoadedCohort {
  readonly model: SavedModel;
  readonly predictions: Predictions;
  /** Without ids. */
  readonly warnings: readonly string[];
  /** The files that were read, which no output may replace. */
  readonly inputPaths: readonly string[];
}

export async function applyModel(
  source: string | SavedModel,
  data: NewData,
  options: NewDataOptions & { labelled: boolean },
  runner: BatchRunner,
): Promise<Applied> {
  const model = await readSavedModel(source);
  const { cohort, roster, inputs } = await loadNewCohort(model, data, options, runner);
  const place = typeof source === 'string' ? source : 'model';
  if (cohort.rows.features.columns.length !== model.features.length) {
    throw damagedModel(place, 'its modalities do not give its features');
  }
  const notes = new Set<string>();
  const predictions = predictWith(model.fitted, cohort.rows, notes);
  if (!predictions.score.values.every(Number.isFinite)) {
    const fix = 'Look for huge values in the data, and copy the model again.';
    throw new InputError({ place, problem: 'Some scores are too large to be numbers.', fix });
  }

  if (roster.partial.length > 0) {
    notes.add(`Some people are predicted from only part of the modalities: ${describeReasons(roster.partial)}.`);
  }

  const training = { means: model.features.map(({ mean }) => mean), sds: model.features.map(({ sd }) => sd) };
  const shift = describeShift(cohort, training);
  return {
    model,
    cohort,
    roster,
    predictions,
    warnings: [
      ...changedPlugins(model.plugins),
      ...inputs.warnings,
      ...roster.warnings,
      ...(shift ? [shift] : []),
      ...notes,
    ],
    inputPaths: [...(typeof source === 'string' ? [source] : []), ...inputs.paths],
  };
}
