import { InputError } from '../../base/errors.ts';
import { lookUp, type Spec } from '../../data/component.ts';
import { MAIN_ANALYSIS } from '../../evaluate/analysis.ts';
import { steps } from '../../steps/registry.ts';
import { type KeyPath, type Locate, parseWith } from './parse.ts';
import { type OutcomeSpec, type Settings, type StudyKeys, settingsSchema } from './schema.ts';

/** An analysis with its overrides applied. */
export interface Variant {
  readonly name: string;
  readonly settings: Settings;
  readonly external: readonly { readonly name: string; readonly settings: Settings }[];
  readonly locate: Locate;
}

type Changes = NonNullable<StudyKeys['analyses']>[string];

export function outcomesOf({ outcome, outcomes }: Pick<Settings, 'outcome' | 'outcomes'>): OutcomeSpec[] {
  return outcomes ?? (outcome ? [outcome] : []);
}

/** The study has passed its schema. Overrides are merged as the user wrote them, so that no default overrides a key. */
export function resolveVariants(study: StudyKeys, locateInStudy: Locate): Variant[] {
  const { $schema, title, simulated, audit, external: sharedExternal, analyses = {}, ...keys } = study;
  // `init` writes `site: null` as a blank to fill in. Only an override's null sets the files' own sites aside.
  const base = { ...keys, site: keys.site ?? undefined };
  const all: [string, Changes][] = [[MAIN_ANALYSIS, {}], ...Object.entries(analyses)];
  return all.map(([name, { external: ownExternal, ...changes }]) => {
    const locate = locateOverride(changes, (path) => locateInStudy(['analyses', name, ...path]), locateInStudy);
    const merged = override(base, changes);
    const inherits = ownExternal === undefined;
    const external = Object.entries((inherits ? sharedExternal : ownExternal) ?? {}).map(([cohort, cohortChanges]) => {
      const prefix = [...(inherits ? [] : ['analyses', name]), 'external', cohort];
      const locateCohort = locateOverride(cohortChanges, (path) => locateInStudy([...prefix, ...path]), locate);
      if (inherits && givesOutcome(changes) && (cohortChanges.outcome || cohortChanges.outcomes)) {
        throw new InputError({
          place: locateInStudy(prefix),
          problem: `Both this cohort and the analysis "${name}" change the outcome.`,
          fix: "Match this cohort's columns and labels with `rename`, or give the analysis its own `external`.",
        });
      }
      // An analysis of women is of the women in every cohort, whatever filter that cohort has.
      const where = inherits &&
        changes.where &&
        'where' in cohortChanges && { ...cohortChanges.where, ...changes.where };
      return {
        name: cohort,
        settings: settle(override(merged, { ...cohortChanges, ...(where && { where }) }), locateCohort),
      };
    });
    return { name, settings: settle(merged, locate), external, locate };
  });
}

function givesOutcome(changes: Changes): boolean {
  return 'outcome' in changes || 'outcomes' in changes;
}

function override(base: Changes, changes: Changes): Changes {
  const { outcome, outcomes, ...withoutOutcome } = base;
  const modalities = new Map(Object.entries(base.modalities ?? {}));
  for (const [name, keys] of Object.entries(changes.modalities ?? {})) {
    const inherited = modalities.get(name);
    const keepsType = keys.type === undefined || keys.type === (inherited?.type ?? 'table');
    modalities.set(name, keepsType ? { ...inherited, ...keys } : keys);
  }
  return {
    ...(givesOutcome(changes) ? withoutOutcome : base),
    ...changes,
    modalities: Object.fromEntries(modalities),
    validation: { ...base.validation, ...changes.validation },
  };
}

/** A key is pointed at where it is overridden, else where it is inherited from. */
function locateOverride(changes: Changes, inOverride: Locate, inBase: Locate): Locate {
  const gives = ([key, part]: KeyPath) => {
    const isMerged = (key === 'validation' || key === 'modalities') && part !== undefined;
    return isMerged ? Object.hasOwn(changes[key] ?? {}, part) : Object.hasOwn(changes, key);
  };
  return (path) => (gives(path) ? inOverride(path) : inBase(path));
}

function settle(merged: Changes, locate: Locate): Settings {
  const study = { covariates: settingsSchema.shape.covariates.parse(merged.covariates) };
  const inherit = (step: string | Spec): Spec => {
    const spec = typeof step === 'string' ? { type: step } : step;
    return { ...lookUp(steps, spec.type).inherits?.(study), ...spec };
  };
  const entries = Object.entries(merged.models ?? {});
  const models = entries.map(([name, model]) => [name, { ...model, steps: model.steps?.map(inherit) }]);
  const settings = parseWith(
    settingsSchema,
    {
      ...merged,
      outcome_steps: merged.outcome_steps?.map(inherit),
      models: merged.models && Object.fromEntries(models),
    },
    locate,
  );
  if (settings.outcome && settings.outcomes) {
    const problem = 'There is both `outcome` and `outcomes`.';
    throw new InputError({ place: locate(['outcomes']), problem, fix: 'Keep one of them.' });
  }
  const filesGiveSites = settings.site === undefined && settings.participants.some((file) => file.site);
  return filesGiveSites ? { ...settings, site: 'site' } : settings;
}
