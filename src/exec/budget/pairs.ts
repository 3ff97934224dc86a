import { sum } from '../../base/arrays.ts';
import { InputError } from '../../base/errors.ts';
import { lookUp } from '../../data/component.ts';
import { takeOutcome } from '../../data/outcome.ts';
import { takePeople } from '../../data/rows.ts';
import { labellingOf } from '../../evaluate/labels.ts';
import type { Task } from '../../evaluate/task.ts';
import { withBases } from '../../model/ensembles/base-learner.ts';
import { isLateFusion } from '../../model/ensembles/late-fusion.ts';
import { descendantsOf, modalitiesOf } from '../../model/ensembles/members.ts';
import { learnerTypes } from '../../model/registry.ts';
import type { ModelSpec } from '../../model/spec.ts';
import { splitters } from '../../splits/registry.ts';
import { stepFor } from '../../steps/registry.ts';

/** A non-linear kernel's products in double precision, its similarities in single, and the solver's part of those. */
const BYTES_A_PAIR = 16;

/** What the learners that compare every pair of people hold together. More than `room` is refused. */
export function bytesForPairs(task: Task, people: number, room: number): number {
  const kernelsOf = (model: ModelSpec) => kernelCount(model, task);
  const kernels = sum(task.models.map(kernelsOf));
  const bytes = kernels * BYTES_A_PAIR * people ** 2;
  if (bytes <= room) return bytes;
  const most = Math.floor(Math.sqrt(room / kernels / BYTES_A_PAIR));
  throw new InputError({
    place: `models.${task.models.find(kernelsOf)?.name}`,
    problem:
      `A non-linear kernel compares every pair of people, and the study needs ${kernels} at once: one for ` +
      'each such model, each modality of a late fusion, and each inner fold after a step that reads the outcome. ' +
      `There is memory for ${most} people, and there are ${people}.`,
    fix: 'Use fewer inner folds or such models, leave out that step, or use `gradient-boosting`.',
  });
}

function kernelCount(model: ModelSpec, task: Task): number {
  const { main, models } = task.analysis;
  const { steps, learner } = model;
  if (isLateFusion(model) && learner.of) {
    // Members that cover other people than it does are in tasks of their own, and it fits them again.
    const others = descendantsOf(model, models).filter((member) => !task.models.includes(member));
    return sum(others.map((member) => (member.learner.of ? 0 : kernelCount(member, task))));
  }
  const base = withBases(learner).at(-1) ?? learner;
  if (!Number.isFinite(lookUp(learnerTypes, base.type).mostPeople?.(base))) return 0;
  const offered = [...new Set(task.features.map(({ modality }) => modality))];
  const fits = isLateFusion(model) ? modalitiesOf(model, models, offered).length : 1;
  const readsOutcome = steps.some((spec) => stepFor(spec, main.outcomes[task.outcome].name).readsOutcome);
  return fits * (readsOutcome ? innerFoldsOf(task) : 1);
}

/** How many folds are tuned side by side. */
function innerFoldsOf({ analysis, outcome }: Task): number {
  const { present } = labellingOf(analysis, outcome);
  const { main, validation, seed } = analysis;
  const [people, labels] = [takePeople(main.rows, present), takeOutcome(main.outcomes[outcome], present)];
  return lookUp(splitters, validation.inner.type).split(people, labels, validation.inner, [seed]).length;
}
