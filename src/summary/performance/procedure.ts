import { mean, take } from '../../base/arrays.ts';
import type { Analysis } from '../../evaluate/analysis.ts';
import type { Evaluation, ModelEvaluation } from '../../evaluate/evaluation.ts';
import { measuredIn } from '../../evaluate/fit-split.ts';
import { CHOSEN } from '../../model/ensembles/best-of.ts';
import { isBalanced, modalitiesOf } from '../../model/ensembles/members.ts';
import { prepared } from '../../model/preparation.ts';
import type { Procedure } from '../../stats/intervals/training.ts';

export function procedureOf(model: ModelEvaluation, { analysis, outcome }: Evaluation): Procedure {
  const { rows } = analysis.main;
  const { fit, preparation, people } = model.final;
  const modalities = modalitiesRead(model, analysis);
  const offered = rows.features.columns.filter(({ modality }) => modalities.includes(modality));
  const { values } = prepared(preparation, measuredIn(analysis.main, outcome), people);
  const known = new Float64Array(rows.count).fill(Number.NaN);
  for (const [place, row] of people.entries()) known[row] = values[place];
  return {
    outcome: known,
    trainCount: mean(model.folds.map((fold) => fold.trainCount)),
    features: modalities.length > 0 ? offered.length : (fit.weights?.features.length ?? 0),
    balanced: weighsEvenly(model, analysis),
    isLinearRegression: analysis.main.outcomes[outcome].type === 'continuous' && Boolean(fit.weights) && !fit.unsigned,
  };
}

/** None for a baseline. */
function modalitiesRead({ model, featureSet }: ModelEvaluation, { models, featureSets }: Analysis): string[] {
  const spec = models.find(({ name }) => name === model);
  const offered = featureSets.find(({ name }) => name === featureSet)?.modalities ?? [];
  return spec ? modalitiesOf(spec, models, offered) : [];
}

/** The share of cases that a binary model's probabilities assume. */
export function assumedPrevalence(model: ModelEvaluation, { analysis, outcome }: Evaluation): number {
  return weighsEvenly(model, analysis) ? 0.5 : mean(take(analysis.main.outcomes[outcome].values, model.final.people));
}

function weighsEvenly({ model, final }: ModelEvaluation, { models }: Analysis): boolean {
  const { class_weight, [CHOSEN]: chosen = model } = final.fit.settings;
  const spec = models.find(({ name }) => name === chosen);
  return class_weight === 'balanced' || (spec !== undefined && isBalanced(spec, models));
}
