import { pluginFiles } from '../data/plugged.ts';
import type { Analysis } from '../evaluate/analysis.ts';
import { isLateFusion } from '../model/ensembles/late-fusion.ts';
import type { AnalysisContext } from '../summary/context.ts';
import { dataFindings, preparationFindings } from './checks/check-data.ts';
import { throwFindings } from './checks/findings.ts';
import { cohortWarnings, contextOf } from './cohorts/cohort-context.ts';
import { type Blueprint, type LoadedCohort, loadMainCohort, type MainCohort } from './cohorts/main-cohort.ts';
import { loadOtherCohort } from './cohorts/other-cohort.ts';
import { Roster } from './cohorts/roster.ts';
import { subgroupsOf } from './cohorts/subgroups.ts';
import type { OpenedStudy } from './definition/open-study.ts';
import type { Variant } from './definition/resolve.ts';
import { cohortKeys, type Settings } from './definition/schema.ts';
import type { Family } from './definition/schema-parts.ts';
import type { Inputs } from './joins/inputs.ts';
import { participantsOf } from './joins/join-tables.ts';
import { loadEnrichment } from './proteins.ts';
import {
  outcomeVariablesOf,
  rolesOf,
  type StudyPlan,
  studyPlanOf,
  trainingVariablesOf,
  variablesOf,
} from './study-plan.ts';

export interface LoadedAnalysis extends AnalysisContext {
  readonly blueprint: Blueprint;
  /** The names of the columns that had these parts. */
  readonly columns: { readonly id?: string; readonly site?: string; readonly family?: Family };
  /** Those of its warnings that are not about an external cohort. */
  readonly mainWarnings: readonly string[];
  readonly missingCodes: Settings['missing_codes'];
}

/** Analyses that differ only in what they fit share a cohort through `mainCohorts`. */
export async function loadAnalysis(
  variant: Variant,
  { variants, inputs }: OpenedStudy,
  mainCohorts: Map<string, MainCohort>,
): Promise<LoadedAnalysis> {
  const { settings } = variant;
  const plan = studyPlanOf(settings);
  const required = [
    ...settings.covariates,
    ...outcomeVariablesOf(settings.outcome_steps),
    ...plan.models.flatMap(variablesOf),
  ];
  const named = [...required, ...plan.confounders, ...trainingVariablesOf(plan, settings)];
  const subgroups = subgroupsOf(settings, await participantsOf(settings, inputs), named);
  const grouping = subgroups.map(({ column }) => column);
  const described = [...plan.confounders, ...grouping];
  const variables = [...new Set([...named, ...grouping])];
  // A column that nobody asked for may not stop a run, however another cohort spells its labels.
  const unasked = settings.subgroups ? [] : grouping.filter((name) => !named.includes(name));

  const used = withUsedModalities(settings, plan);
  const roles = rolesOf(settings, variants);
  const leeway = { openNames: unasked, keepsPartial: plan.models.some(isLateFusion) };
  const key = JSON.stringify([cohortKeysOf(used), [...roles.categorical], variables, leeway]);
  const main = mainCohorts.get(key) ?? (await loadMainCohort(used, variables, roles, inputs, leeway));
  mainCohorts.set(key, main);
  const mainWarnings = [...inputs.warnings, ...main.roster.warnings, ...cohortWarnings(contextOf(main, main))];
  const wanted = main.blueprint.variables.filter(({ name }) => required.includes(name) || described.includes(name));
  const external = await loadExternal(variant, { ...main.blueprint, variables: wanted }, required, inputs);

  const {
    inner,
    tune_by: tuneBy,
    early_stop: earlyStop,
    permutations,
    learning_curve: learningCurve,
  } = settings.validation;
  const analysis: Analysis = {
    name: variant.name,
    main: main.cohort,
    external: external.map(({ cohort }) => cohort),
    featureSets: plan.featureSets,
    models: studyPlanOf(settings, main.cohort.outcomes).models,
    outcomeSteps: settings.outcome_steps,
    covariates: [...new Set(settings.covariates)],
    validation: { outer: plan.outer, inner, tuneBy, earlyStop, permutations, learningCurve },
    importance: settings.importance,
    seed: settings.seed,
    plugins: pluginFiles(),
  };
  throwFindings(variant, [
    ...dataFindings(analysis, subgroups),
    ...preparationFindings(analysis, settings.general_ability),
  ]);

  const allowed = settings.save_training_rows ? 'all' : 'without-rows';
  const all = [main, ...external];
  const cohorts = all.map((one) => contextOf(one, main));
  return {
    analysis,
    cohorts,
    excluded: all.flatMap(({ roster }) => roster.excluded),
    partial: all.flatMap(({ roster }) => roster.partial),
    subgroups,
    confounders: plan.confounders,
    prevalence: settings.prevalence ?? undefined,
    population: settings.population,
    generalAbility: settings.general_ability,
    dosages: main.blueprint.modalities.filter(({ type }) => type === 'variants').map(({ name }) => name),
    saves: variant === variants[0] ? allowed : 'none',
    scans: main.roster.scans,
    enrichment: settings.enrichment
      ? loadEnrichment(settings.enrichment, main.blueprint.modalities, main.cohort.rows.features.columns, inputs)
      : undefined,
    warnings: [...inputs.warnings, ...all.flatMap(({ roster }) => roster.warnings), ...cohorts.flatMap(cohortWarnings)],
    mainWarnings,
    blueprint: main.blueprint,
    missingCodes: settings.missing_codes,
    columns: { id: main.roster.idColumn, site: settings.site ?? undefined, family: settings.family ?? undefined },
  };
}

/** Nobody is left out for lacking a modality that no feature set has. */
function withUsedModalities(settings: Settings, { featureSets }: StudyPlan): Settings {
  const isUsed = (name: string) => featureSets.some(({ modalities }) => modalities.includes(name));
  return {
    ...settings,
    modalities: Object.fromEntries(Object.entries(settings.modalities).filter(([name]) => isUsed(name))),
  };
}

async function loadExternal({ external }: Variant, blueprint: Blueprint, required: readonly string[], inputs: Inputs) {
  const cohorts: LoadedCohort[] = [];
  for (const { name, settings } of external) {
    const roster = new Roster(name, await participantsOf(settings, inputs), settings);
    cohorts.push(await loadOtherCohort(roster, settings, blueprint, required, inputs));
  }
  return cohorts;
}

export function cohortKeysOf(settings: Settings) {
  return Object.fromEntries(cohortKeys.keyof().options.map((key) => [key, settings[key]]));
}
