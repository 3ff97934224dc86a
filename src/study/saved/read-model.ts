import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError, listed, suggest } from '../../base/errors.ts';
import { VERSION } from '../../base/version.ts';
import { type Rows, takeRows } from '../../data/rows.ts';
import { namesIn } from '../../io/files/list-folder.ts';
import { decodeText, readBytes } from '../../io/files/read-file.ts';
import { afterSoundSteps, isSound } from '../../model/soundness.ts';
import { requirePlugins } from './model-plugins.ts';
import { checksumOf, FORMAT, FORMAT_VERSION, type SavedModel, savedModelSchema } from './saved-model.ts';

/** A blend within a blend adds three levels. */
const MOST_DEPTH = 100;

/** One made-up person with the training means, to follow the features through the steps. */
export function typicalRow({ features, variables, sites }: SavedModel): Rows {
  const first = (levels: readonly string[]) => ({ kind: 'factor' as const, levels, codes: new Int32Array(1) });
  const unknown = { kind: 'numeric' as const, values: Float64Array.of(Number.NaN) };
  return {
    count: 1,
    site: sites && first(sites),
    family: new Int32Array(1),
    variables: new Map(variables.map(({ name, levels }) => [name, levels ? first(levels) : unknown])),
    features: {
      columns: features.map(({ modality, name }) => ({ modality, name, kind: 'numeric' })),
      matrix: { rows: 1, columns: features.length, values: Float64Array.from(features, ({ mean }) => mean) },
    },
  };
}

/** Reads a model's file, or checks a model that is already in memory. */
export async function readSavedModel(source: string | SavedModel): Promise<SavedModel> {
  const place = typeof source === 'string' ? source : 'model';
  if (typeof source === 'string' && !existsSync(source)) {
    const beside = modelsIn(dirname(source));
    const fix =
      `${beside.length > 0 ? suggest(source, beside) : 'Check the path.'} A model that holds training people's ` +
      `features, as rbf-svm does, is saved only if its study has "save_training_rows: true".`;
    throw new InputError({ place, problem: 'There is no such file.', fix });
  }
  if (typeof source === 'string') refuseResults(source);
  const content = typeof source === 'string' ? parseJson(decodeText(readBytes(source), place), place) : source;
  const { format, version, psymark, plugins } = Object(content);
  if (format !== FORMAT) {
    throw new InputError({
      place,
      problem: 'This is not a psymark model.',
      fix: "Name a file from a run's models folder.",
    });
  }
  if (typeof version === 'number' && version > FORMAT_VERSION && typeof psymark === 'string') {
    const problem = `This model was saved by psymark ${psymark}, in a newer format than psymark ${VERSION} reads.`;
    throw new InputError({ place, problem, fix: 'Update psymark.' });
  }
  if (!isPlain(content, MOST_DEPTH)) throw damagedModel(place, 'it is nested too deeply, or has the name "__proto__"');
  requirePlugins(plugins, place);
  const result = savedModelSchema.safeParse(content);
  if (!result.success) {
    const [{ path, message }] = result.error.issues;
    throw damagedModel(place, `${path.join('.')}: ${message}`);
  }
  const { checksum, ...checked } = result.data;
  if (checksum !== checksumOf(checked)) throw damagedModel(place, 'its content does not match its checksum');
  if (!fitsTogether(result.data)) throw damagedModel(place, 'its parts do not fit each other');
  return result.data;
}

const modelsIn = (folder: string) =>
  basename(folder) === 'models' ? namesIn(folder).map((name) => join(folder, name)) : [];

function refuseResults(path: string): void {
  const models = [path, join(path, 'models')].flatMap(modelsIn);
  if (models.length === 0) return;
  throw new InputError({
    place: path,
    problem: 'This is a folder, not a model.',
    fix: `Choose from ${listed(models)}.`,
  });
}

function isPlain(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  const parts = Array.isArray(value) ? value : Object.values(value);
  return levels > 0 && !Object.hasOwn(value, '__proto__') && parts.every((part) => isPlain(part, levels - 1));
}

/** Anyone can give an edited file a right checksum. */
function fitsTogether(model: SavedModel): boolean {
  const { outcome, preparation, fitted } = model;
  const levels = new Set(outcome.levels).size;
  const type = levels > 2 ? 'multi-class' : ['continuous', undefined, 'binary'][levels];
  if (outcome.type !== type || levels !== outcome.levels.length) return false;
  const row = typicalRow({ ...model, variables: [...model.variables, ...(preparation?.variables ?? [])] });
  const outcomeSteps = [preparation?.steps ?? [], preparation?.general_ability?.steps ?? []];
  return (
    outcomeSteps.every((steps) => afterSoundSteps(steps, takeRows(row, [], [0]))?.features.columns.length === 1) &&
    isSound(fitted, takeRows(row, []), outcome)
  );
}

export function damagedModel(place: string, detail: string): InputError {
  return new InputError({
    place,
    problem: `The model is damaged, or needs a newer psymark (${detail}).`,
    fix: "Copy it again from the run's models folder, unedited.",
  });
}

function parseJson(text: string, place: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw damagedModel(place, 'it is not valid JSON');
  }
}
