import * as z from 'zod';
import { series } from '../../base/series.ts';
import { component } from '../../data/component-schema.ts';
import { OUTCOME_TYPES } from '../../data/outcome.ts';
import { whoHasAll } from '../../data/rows.ts';
import { learners } from '../../learners/registry.ts';
import { defaultLearner } from '../default-learner.ts';
import type { ModelSpec } from '../spec.ts';
import { bagging } from './bagging.ts';
import { overBase } from './base-learner.ts';
import type { Ensemble, Workshop } from './ensemble.ts';
import { modalitiesOf, restrictedTo } from './members.ts';
import { modelAverage } from './model-average.ts';
import { COMBINER, fitStack } from './stack.ts';

const bases = [...learners, bagging, modelAverage];
const ofBase = overBase(bases);

const options = z.strictObject({
  base: component(bases)
    .optional()
    .describe("Fitted, with the steps, to each modality. By default, the study's default learner."),
  of: z.array(z.string()).min(2).optional().describe('In place of `base`: models that name their `modalities`.'),
});
type Options = z.infer<typeof options>;

export const lateFusion: Ensemble<Options> = {
  type: 'late-fusion',
  summary: 'A stack of one model for each modality, so that people who lack a modality still count.',
  options,
  outcomes: OUTCOME_TYPES,
  variables: ({ base }) => (base ? ofBase.variables({ base }) : []),
  features: ({ base }) => (base ? ofBase.features({ base }) : []),

  describe({ base, of }) {
    const each = base ? ofBase.describe({ base }) : 'a tuned penalised regression';
    const members = of ? series(of) : `one model a modality, namely ${each}`;
    return `a late fusion of ${members}, each fitted to everyone who had its data. They were combined as ${COMBINER}; a missing modality added nothing to a person’s score`;
  },

  fit(given, context, workshop) {
    const { rows, models } = workshop;
    const { type, values } = context.outcome;
    const offered = [...new Set(rows.features.columns.map(({ modality }) => modality))];
    const members = membersFor(given, offered, type === 'continuous', workshop).flatMap((member) => {
      const needs = modalitiesOf(member, models, offered);
      const people = whoHasAll(rows, needs);
      // A modality that only the cases have could show nothing but who has it.
      const varies = people.some((row) => values[row] !== values[people[0]]);
      const fit = varies && workshop.fitAmong(people, member);
      return fit ? { name: member.name, fit, needs } : [];
    });
    return fitStack(members, context, workshop);
  },
};

export const isLateFusion = ({ learner }: ModelSpec): boolean => learner.type === lateFusion.type;

function membersFor({ base, of }: Options, offered: string[], isContinuous: boolean, workshop: Workshop): ModelSpec[] {
  const { model, models } = workshop;
  if (of) return of.map((member) => models.find(({ name }) => name === member) as ModelSpec);
  const learner = base ?? defaultLearner(isContinuous);
  return modalitiesOf(model, models, offered).map((name) => ({
    name,
    steps: restrictedTo([name], model.steps),
    learner,
  }));
}
