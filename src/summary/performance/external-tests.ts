import { groupBy, take } from '../../base/arrays.ts';
import { BASELINE } from '../../evaluate/analysis.ts';
import type { Evaluation } from '../../evaluate/evaluation.ts';
import { tCritical, tTail } from '../../math/distributions.ts';
import { generalAbilityOf, learnGeneralAbility } from '../../model/general-ability.ts';
import { holm } from '../../stats/hypotheses/holm.ts';
import { mixedModel } from '../../stats/hypotheses/mixed-model.ts';
import type { AnalysisContext } from '../context.ts';
import { keyOf } from '../model-key.ts';
import type { RowKey } from '../rows.ts';

/** target ~ prediction + (1 | family), by REML. */
export interface SlopeTest {
  /** The outcome itself, or the first component of the other outcomes. */
  readonly target: 'outcome' | 'general-ability';
  readonly n: number;
  readonly families: number;
  /** 1 for well calibrated predictions of the outcome. */
  readonly slope: number;
  readonly ci_low: number;
  readonly ci_high: number;
  readonly t: number;
  /** Satterthwaite's. */
  readonly df: number;
  /** One-tailed, for a positive slope. */
  readonly p_value: number;
  readonly family_sd: number;
  readonly residual_sd: number;
}

export interface ExternalTestRow extends RowKey, SlopeTest {
  readonly cohort: string;
  /** Holm's correction over the outcomes of the analysis. */
  readonly p_holm: number;
}

/** None for a target that too few people have, or when everyone has the same prediction. */
export function slopeTests(
  predicted: Float64Array,
  family: Int32Array,
  observed: Float64Array,
  general?: Float64Array,
): SlopeTest[] {
  return (['outcome', 'general-ability'] as const).flatMap((target) => {
    const values = target === 'outcome' ? observed : general;
    const fit = values && mixedModel(values, predicted, family);
    if (!fit) return [];
    const { slope, standardError, df } = fit;
    const [t, reach] = [slope / standardError, tCritical(df) * standardError];
    return {
      target,
      n: fit.people,
      families: fit.families,
      slope,
      ci_low: slope - reach,
      ci_high: slope + reach,
      t,
      df,
      p_value: tTail(t, df),
      family_sd: fit.familySd,
      residual_sd: fit.residualSd,
    };
  });
}

/** Of every continuous outcome of one analysis. */
export function externalTests(evaluations: readonly Evaluation[], context: AnalysisContext): ExternalTestRow[] {
  const rows = evaluations.flatMap((evaluation) => testsOfOutcome(evaluation, context));
  const adjusted = new Map<object, number>();
  for (const family of groupBy(rows, (row) =>
    JSON.stringify([row.feature_set, row.model, row.cohort, row.target]),
  ).values()) {
    // An outcome that could not be tested was still tried.
    const untested = new Array(evaluations.filter(isContinuous).length - family.length).fill(1);
    const pValues = holm([...family.map((row) => row.p_value), ...untested]);
    for (const [place, row] of family.entries()) adjusted.set(row, pValues[place]);
  }
  return rows.map((row) => ({ ...row, p_holm: adjusted.get(row) ?? 1 }));
}

const isContinuous = ({ analysis, outcome }: Evaluation) => analysis.main.outcomes[outcome].type === 'continuous';

function testsOfOutcome(evaluation: Evaluation, { analysis, generalAbility }: AnalysisContext) {
  const { main, external, outcomeSteps = [] } = analysis;
  const outcome = main.outcomes[evaluation.outcome];
  if (!isContinuous(evaluation) || external.length === 0) return [];
  const learned = generalAbility ? learnGeneralAbility(main, outcome, outcomeSteps) : undefined;
  return external.flatMap((cohort, place) => {
    const general = learned && generalAbilityOf(learned, cohort);
    return evaluation.models
      .filter(({ model }) => model !== BASELINE)
      .flatMap((model) => {
        // Beside a late fusion, a model covers only some of the cohort.
        const { people, predictions, observed } = model.external[place];
        const family = take(cohort.rows.family, people);
        const key = { analysis: analysis.name, outcome: outcome.name, ...keyOf(model), cohort: cohort.name };
        return slopeTests(predictions.score.values, family, observed, general && take(general, people)).map((test) => ({
          ...key,
          ...test,
        }));
      });
  });
}
