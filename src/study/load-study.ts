import { InputError } from '../base/errors.ts';
import type { BatchRunner } from '../data/extractor.ts';
import { pluginFiles } from '../data/plugged.ts';
import type { Analysis } from '../evaluate/analysis.ts';
import type { Provenance } from '../summary/context.ts';
import { unknownColumns } from './checks/check-names.ts';
import { planFindings } from './checks/check-plan.ts';
import { throwFindings } from './checks/findings.ts';
import type { MainCohort } from './cohorts/main-cohort.ts';
import type { AuditSettings } from './definition/audit-settings.ts';
import { openStudy, type StudySource } from './definition/open-study.ts';
import type { Variant } from './definition/resolve.ts';
import { findClash } from './file-names.ts';
import { cohortKeysOf, type LoadedAnalysis, loadAnalysis } from './load-analysis.ts';
import { studyPlanOf } from './study-plan.ts';

export interface LoadedStudy {
  /** `main` comes first. */
  readonly analyses: readonly LoadedAnalysis[];
  readonly provenance: Provenance;
  /** Not part of the provenance, since it changes nothing in a run. */
  readonly audit: AuditSettings;
  /** The files that were read, which no output may replace. */
  readonly inputPaths: readonly string[];
}

/** Reads, joins and checks everything that a study names. Bad input throws an `InputError`. */
export async function loadStudy(source: StudySource, runner: BatchRunner): Promise<LoadedStudy> {
  const study = await openStudy(source, runner);
  const { title, simulated, variants, inputs } = study;
  const clash = findClash(variants.map(({ name }) => name));
  if (clash) {
    const problem = `The analysis "${clash[1]}" has the name of the analysis "${clash[0]}".`;
    throw new InputError({ place: variants[0].locate(['analyses', clash[1]]), problem, fix: 'Rename it.' });
  }
  for (const variant of variants) throwFindings(variant, planFindings(variant, studyPlanOf(variant.settings)));

  const mainCohorts = new Map<string, MainCohort>();
  const analyses: LoadedAnalysis[] = [];
  for (const variant of variants) analyses.push(await loadAnalysis(variant, study, mainCohorts));
  // Some columns, such as a batch or a site, may come from no table.
  const variables = analyses.flatMap(({ analysis, columns }) => [
    ...analysis.main.rows.variables.keys(),
    columns.site ?? [],
  ]);
  const columns = [...inputs.columnNames, ...variables.flat()];
  for (const variant of variants) throwFindings(variant, unknownColumns(variant.settings, columns));

  const [main, ...others] = variants.map((variant, place) => resolvedForm(variant, analyses[place].analysis));
  const resolved = {
    ...main,
    analyses: Object.fromEntries(others.map((one, place) => [variants[place + 1].name, one])),
  };
  const read = [...pluginFiles().map(({ file, sha256 }) => ({ file, sha256 })), ...inputs.record];
  const provenance = { study: resolved, title, simulated, inputs: read, seed: variants[0].settings.seed };
  return { analyses, provenance: JSON.parse(JSON.stringify(provenance)), audit: study.audit, inputPaths: inputs.paths };
}

/** An analysis as a study file would give it with every default written out. */
function resolvedForm({ settings, external }: Variant, { main }: Analysis): Record<string, unknown> {
  const { featureSets, models, outer, confounders } = studyPlanOf(settings, main.outcomes);
  return {
    ...settings,
    confounders,
    feature_sets: Object.fromEntries(featureSets.map(({ name, modalities }) => [name, modalities])),
    models: Object.fromEntries(models.map(({ name, ...model }) => [name, model])),
    validation: { outer, ...settings.validation },
    external: Object.fromEntries(external.map(({ name, settings: own }) => [name, cohortKeysOf(own)])),
  };
}
