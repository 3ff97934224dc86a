import { InputError } from '../base/errors.ts';
import { lookUp, type Spec } from '../data/component.ts';
import type { Features } from '../data/features.ts';
import { type Rows, takeRows } from '../data/rows.ts';
import type { Supervision } from '../data/step.ts';
import { knownMoments } from '../math/column-moments.ts';
import type { Matrix } from '../math/matrix.ts';
import { forEachRow, isSmall, isView, withRowsChanged } from '../math/matrix-view.ts';
import { hasFiniteSum } from '../math/row-loops.ts';
import { stepFor, steps } from '../steps/registry.ts';
import type { Learned } from './fitted.ts';

/** Rows as they leave some steps, and what those steps learned. */
export interface Stage {
  readonly learned: readonly Learned[];
  readonly rows: Rows;
}

/** The steps before the first one that reads the outcome, and the rest. */
export function splitAtOutcome(specs: readonly Spec[], outcome: string): [labelFree: Spec[], rest: Spec[]] {
  const first = specs.findIndex((spec) => stepFor(spec, outcome).readsOutcome);
  return first < 0 ? [[...specs], []] : [specs.slice(0, first), specs.slice(first)];
}

/**
 * Learns each step from the rows as the one before left them. Without `supervision`, all must be label-free.
 * With `train`, steps are shown only those rows, and applied to all.
 */
export function learnSteps(specs: readonly Spec[], rows: Rows, supervision?: Supervision, train?: Int32Array): Stage {
  const learned: Learned[] = [];
  let current = rows;
  for (const spec of specs) {
    const step = supervision ? stepFor(spec, supervision.outcome.name) : lookUp(steps, spec.type);
    const state = step.learn(train ? takeRows(current, train) : current, spec, supervision as Supervision);
    learned.push({ type: spec.type, state });
    current = { ...current, features: step.apply(state, current) };
  }
  return { learned, rows: current };
}

/** `notes` collects what the steps have to say about these rows. */
export function applySteps(learned: readonly Learned[], rows: Rows, notes?: Set<string>): Features {
  let current = rows;
  for (const { type, state } of learned) {
    const step = lookUp(steps, type);
    if (notes) for (const note of step.notes?.(state, current) ?? []) notes.add(note);
    current = { ...current, features: step.apply(state, current) };
  }
  return current.features;
}

/** Models with the same steps must get the same features, or they could not share a copy in the kernels. */
const checked = new WeakMap<Features, Features>();

/** Without going row by row. */
function isPlainlyComplete(matrix: Matrix): boolean {
  if (!isView(matrix)) return hasFiniteSum(matrix.values);
  const moments = knownMoments(matrix);
  if (!moments) return false;
  return moments.counts.every((count) => count === matrix.rows) && hasFiniteSum(moments.means);
}

/** No learner takes a missing value. A large matrix is checked as it is read, which spares a pass. */
export function complete(features: Features): Features {
  const { columns, matrix } = features;
  const check = (cells: Float64Array) => {
    const column = hasFiniteSum(cells) ? -1 : cells.findIndex((cell) => !Number.isFinite(cell));
    if (column < 0) return;
    throw new InputError({
      place: `modality "${columns[column].modality}", column "${columns[column].name}"`,
      problem: 'A value is missing, and no step of the model fills it in.',
      fix: 'Add `impute` to the `steps` of the model, or fill in the value.',
    });
  };
  if (isPlainlyComplete(matrix)) return features;
  if (isSmall(matrix)) {
    forEachRow(matrix, check);
    return features;
  }
  const view = checked.get(features) ?? { columns, matrix: withRowsChanged(matrix, check) };
  checked.set(features, view);
  return view;
}
