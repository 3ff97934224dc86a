import { indices } from '../../base/arrays.ts';
import { VERSION } from '../../base/version.ts';
import type { Evaluation, ModelEvaluation } from '../../evaluate/evaluation.ts';
import { columnMoments } from '../../math/column-moments.ts';
import { viewOfPart } from '../../math/matrix-view.ts';
import { descendantsOf, modalitiesOf } from '../../model/ensembles/members.ts';
import { learnGeneralAbility } from '../../model/general-ability.ts';
import { assumedPrevalence } from '../../summary/performance/procedure.ts';
import type { LoadedAnalysis } from '../load-analysis.ts';
import type { LoadedStudy } from '../load-study.ts';
import { outcomeVariablesOf, variablesOf } from '../study-plan.ts';
import { pluginsUsedBy } from './model-plugins.ts';
import { checksumOf, contentSchema, FORMAT, FORMAT_VERSION, type SavedModel } from './saved-model.ts';

/** Not for a baseline, which has no modalities. */
export function savedModel(study: LoadedStudy, evaluation: Evaluation, model: ModelEvaluation): SavedModel {
  const { analysis, outcome } = evaluation;
  const loaded = study.analyses.find((one) => one.analysis.name === analysis.name);
  const featureSet = analysis.featureSets.find(({ name }) => name === model.featureSet);
  const spec = analysis.models.find(({ name }) => name === model.model);
  if (!loaded || !featureSet || !spec) throw new Error(`The study has no model ${model.featureSet}.${model.model}.`);

  const { values, ...kind } = analysis.main.outcomes[outcome];
  const { columns, matrix } = analysis.main.rows.features;
  const { people } = model.final;
  const read = modalitiesOf(spec, analysis.models, featureSet.modalities);
  const used = indices(matrix.columns).filter((column) => read.includes(columns[column].modality));
  // The moments of a large cohort are measured once for all of its models.
  const { means, sds } = columnMoments(people.length < matrix.rows ? viewOfPart(matrix, people) : matrix);
  const variables = [spec, ...descendantsOf(spec, analysis.models)].flatMap(variablesOf);
  const { blueprint } = loaded;
  const content = contentSchema.parse({
    format: FORMAT,
    version: FORMAT_VERSION,
    psymark: VERSION,
    outcome: kind,
    preparation: preparationOf(loaded, outcome, model),
    assumed_prevalence: kind.type === 'binary' ? assumedPrevalence(model, evaluation) : undefined,
    feature_set: model.featureSet,
    model: model.model,
    columns: loaded.columns,
    missing_codes: loaded.missingCodes ?? undefined,
    sites: blueprint.sites,
    variables: blueprint.variables.filter((coding) => variables.includes(coding.name)),
    modalities: blueprint.modalities.filter((modality) => read.includes(modality.name)),
    features: Array.from(used, (column) => ({
      modality: columns[column].modality,
      name: columns[column].name,
      mean: means[column],
      sd: sds[column],
    })),
    plugins: pluginsUsedBy([spec, ...descendantsOf(spec, analysis.models)]),
    fitted: model.final.fitted,
  });
  return { ...content, checksum: checksumOf(content) };
}

function preparationOf(
  { analysis, blueprint, generalAbility }: LoadedAnalysis,
  index: number,
  { final }: ModelEvaluation,
) {
  const { main, outcomeSteps = [] } = analysis;
  const own = main.outcomes[index];
  if (own.type !== 'continuous' || (outcomeSteps.length === 0 && !generalAbility)) return undefined;
  const general = generalAbility ? learnGeneralAbility(main, own, outcomeSteps) : undefined;
  const outcomes = blueprint.outcomes.filter(({ name }) => general?.tests.some((test) => test.name === name));
  return {
    variables: blueprint.variables.filter(({ name }) => outcomeVariablesOf(outcomeSteps).includes(name)),
    steps: final.preparation,
    general_ability: general && { ...general, outcomes },
  };
}
