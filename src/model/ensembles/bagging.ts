import * as z from 'zod';
import { indices } from '../../base/arrays.ts';
import { component } from '../../data/component-schema.ts';
import { OUTCOME_TYPES } from '../../data/outcome.ts';
import { learners } from '../../learners/registry.ts';
import { bootstrapper } from '../../splits/bootstrap.ts';
import { overBase } from './base-learner.ts';
import type { Ensemble } from './ensemble.ts';
import { mixture } from './mixture.ts';
import { modelAverage } from './model-average.ts';

const bases = [...learners, modelAverage];
const ofBase = overBase(bases);

const options = z.strictObject({
  base: component(bases).describe('The learner to fit to each bag.'),
  bags: z.int().min(1).max(10_000).default(10).describe('How many samples to draw, each as large as the training set.'),
});

export const bagging: Ensemble<z.infer<typeof options>> = {
  type: 'bagging',
  summary: 'The mean of one learner fitted, with the steps, to many bootstrap samples of whole families.',
  options,
  outcomes: OUTCOME_TYPES,
  rounds: 'bags',
  variables: ofBase.variables,
  features: ofBase.features,
  describe: (given) => `the mean over ${given.bags} bootstrap samples of ${ofBase.describe(given)}`,

  fit({ base, bags }, { seed }, workshop) {
    const draw = bootstrapper(workshop.rows);
    const members = [...indices(bags)].map((bag) => {
      const bagSeed = [...seed, 'bag', bag];
      const fit = workshop.refit(base, draw(bagSeed), bagSeed);
      return { name: `bag ${bag + 1}`, weight: 1 / bags, fit };
    });
    return { ...mixture(members, { settings: { bags } }), outOfFold: workshop.outOfFold };
  },
};
