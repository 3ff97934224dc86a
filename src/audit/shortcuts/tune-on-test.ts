import type { Spec } from '../../data/component.ts';
import { entriesOf } from '../../data/plugged.ts';
import { learners } from '../../learners/registry.ts';
import { bagging } from '../../model/ensembles/bagging.ts';
import { Pipeline } from '../../model/pipeline.ts';
import type { Shortcut } from '../shortcut.ts';

/** The learner whose grid is searched. A `model-average` has none: its many searches are the model. */
const searched = (learner: Spec): Spec => (learner.type === bagging.type ? (learner.base as Spec) : learner);

function hasGrid(learner: Spec): boolean {
  const points =
    entriesOf(learners)
      .find(({ type }) => type === learner.type)
      ?.grid(learner)
      .flat() ?? [];
  // A penalty that is not given stands for a whole path.
  return points.length > 1 || points.some((point) => 'lambda' in point && learner.lambda === undefined);
}

export const tuneOnTest: Shortcut = {
  title: 'Tuning on the test fold',
  summary: 'In each fold, the point of the grid is kept that does best on the very people who are then scored.',
  otherwise: 'No model chooses one point of a grid.',
  touches: ({ learner }) => hasGrid(searched(learner)),

  // Only the choice leaks. The engine then fits and calibrates that point on the training rows.
  settle(model, { split, onTest, rowsAfter }) {
    const learner = searched(model.learner);
    const isHeldOut = !split.train.includes(split.test[0]);
    if (!isHeldOut || !hasGrid(learner)) return model.learner;
    using pipeline = new Pipeline({ learned: [], rows: rowsAfter(model) }, [], learner);
    using ready = pipeline.ready(onTest);
    const fixed = { ...learner, ...pipeline.tune(ready.grid, onTest).point };
    return learner === model.learner ? fixed : { ...model.learner, base: fixed };
  },
};
