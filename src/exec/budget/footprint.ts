import { groupBy, sum } from '../../base/arrays.ts';
import { InputError } from '../../base/errors.ts';
import { inWords } from '../../base/memory.ts';
import { lookUp } from '../../data/component.ts';
import type { Plan } from '../../evaluate/plan.ts';
import type { Task } from '../../evaluate/task.ts';
import { MOST_CELLS_IN_BAND } from '../../math/bands.ts';
import { penalisedCellBytes } from '../../math/design.ts';
import { KERNEL_ROOM } from '../../math/wasm/kernel-memory.ts';
import { withBases } from '../../model/ensembles/base-learner.ts';
import { isLateFusion } from '../../model/ensembles/late-fusion.ts';
import { learnerTypes } from '../../model/registry.ts';
import type { ModelSpec } from '../../model/spec.ts';
import { stepFor } from '../../steps/registry.ts';
import { bytesForPairs } from './pairs.ts';

const DOUBLE = Float64Array.BYTES_PER_ELEMENT;
/** A learner that does not read row by row also holds the rows as they come and as they leave the steps. */
const OUTER_COPIES = 2;
/** A linear solver's Gram matrix and a few factors, each the square of the shorter side. */
const SQUARES = 4;
/** What steps, weights and their names take for each feature. */
const BYTES_A_FEATURE = 1000;

/** The features as one learner holds them, in bytes. Those with the same `key` are one copy. */
interface Holding {
  readonly model: string;
  readonly key: string;
  readonly largest: number;
  readonly inKernels: number;
  readonly outside: number;
}

/**
 * About the memory that one thread needs for the plan's largest fit, besides the features that all threads share.
 * It refuses a plan that cannot fit in the kernels, however much memory there is.
 */
export function bytesForFitting(plan: Plan): number {
  return Math.max(...plan.tasks.map((task) => bytesForTask(task, plan.labellingOf(task).present.length)));
}

function bytesForTask(task: Task, people: number): number {
  const all = task.models.flatMap((model) => holdingOf(model, task, people) ?? []);
  const holdings = [...groupBy(all, ({ key }) => key).values()].map(([first]) => first);
  const inKernels = sum(holdings.map((holding) => holding.inKernels));
  const size = `${people} people by ${task.features.length} features`;
  const tooLarge = holdings.find(({ largest }) => largest > KERNEL_ROOM.object);
  if (tooLarge) {
    throw new InputError({
      place: `models.${tooLarge.model}`,
      problem: `With ${size} it needs a matrix of ${inWords(tooLarge.largest)}, and one can take ${inWords(KERNEL_ROOM.object)}.`,
      fix: 'Use fewer features or people. Penalised linear learners take twice the cells that most others do.',
    });
  }
  if (inKernels > KERNEL_ROOM.total) {
    throw new InputError({
      place: 'models',
      problem: `With ${size} they need ${inWords(inKernels)} in one thread's solver, which can hold ${inWords(KERNEL_ROOM.total)}.`,
      fix: 'Give linear models the same `steps`, so that they share their features, or put them in separate studies.',
    });
  }
  const forPairs = bytesForPairs(task, people, KERNEL_ROOM.total - inKernels);
  const band = DOUBLE * Math.min(MOST_CELLS_IN_BAND, people * task.features.length);
  return (
    inKernels + forPairs + sum(holdings.map(({ outside }) => outside)) + band + BYTES_A_FEATURE * task.features.length
  );
}

/** None for a model that only combines others. */
function holdingOf(model: ModelSpec, task: Task, people: number): Holding | undefined {
  const { name, steps: specs, learner } = model;
  if ('of' in learner) return undefined;
  const base = withBases(learner).at(-1) ?? learner;
  const outcome = task.analysis.main.outcomes[task.outcome].name;
  const steps = specs.map((spec) => stepFor(spec, outcome));
  const [cells, square] = [people * task.features.length, DOUBLE * Math.min(people, task.features.length) ** 2];
  // How many features such a step leaves is known only once it has run.
  const narrowing = steps.findIndex((step) => step.narrows || 'selects' in step);
  if (narrowing >= 0) {
    const problem = steps[narrowing].tooLarge?.(specs[narrowing], people, widestFit(model, task));
    if (problem) throw new InputError({ place: `models.${name}`, ...problem });
    return { model: name, key: 'narrowed', largest: 0, inKernels: 0, outside: cells * penalisedCellBytes(cells) };
  }
  const { type, cellBytes, mostFeatures } = lookUp(learnerTypes, base.type);
  const most = mostFeatures?.(base) ?? Number.POSITIVE_INFINITY;
  if (task.features.length > most) {
    throw new InputError({
      place: `models.${name}`,
      problem: `With these options, ${type} compares every pair of features. It has memory for ${most}, and there are ${task.features.length}.`,
      fix: 'Give it an `alpha` above 0, or remove the effects of the unpenalised columns with the step `regress-out`.',
    });
  }
  const matrix = cells * (cellBytes?.(cells) ?? DOUBLE);
  const isPenalised = cellBytes === penalisedCellBytes;
  const rounded = people >= task.features.length ? Int16Array.BYTES_PER_ELEMENT * cells : 0;
  return {
    model: name,
    key: JSON.stringify([specs, isPenalised || type]),
    largest: Math.max(matrix, isPenalised ? square : 0),
    // After a step that reads the outcome, every inner fold has features of its own.
    inKernels:
      (matrix + (isPenalised ? rounded + SQUARES * square : 0)) *
      (steps.some(({ readsOutcome }) => readsOutcome) ? 1 + Number(task.analysis.validation.inner.folds ?? 1) : 1),
    outside: cellBytes ? 0 : OUTER_COPIES * DOUBLE * cells,
  };
}

/** The most features that reach a model's steps together. */
function widestFit(model: ModelSpec, { features }: Task): number {
  if (!isLateFusion(model)) return features.length;
  return Math.max(...[...groupBy(features, ({ modality }) => modality).values()].map(({ length }) => length));
}
