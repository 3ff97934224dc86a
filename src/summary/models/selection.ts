import { groupBy, indices, mean, take } from '../../base/arrays.ts';
import type { Feature } from '../../data/features.ts';
import { asFactor } from '../../data/variable.ts';
import type { Evaluation, ModelEvaluation } from '../../evaluate/evaluation.ts';
import { columnOf } from '../../math/matrix.ts';
import type { Averaging, TuningCurve } from '../../model/fitted.ts';
import { meanWithInterval } from '../../stats/intervals/mean.ts';
import { variance } from '../../stats/moments.ts';
import { estimateOf, orNull } from '../numbers.ts';
import type { Estimate } from '../rows.ts';

/** How the final model, fitted on the whole main cohort, came by its features. */
export interface Selection {
  readonly tuning_curves: readonly CurveSummary[];
  readonly averaging: AveragingSummary | null;
  /** The strongest interactions with a variable of a few levels, for an outcome with classes. */
  readonly interactions: readonly InteractionSummary[];
}

export interface CurveSummary extends Omit<TuningCurve, 'points'> {
  readonly points: readonly {
    readonly settings: TuningCurve['points'][number]['settings'];
    readonly score: number | null;
    readonly standard_error: number | null;
  }[];
}

export interface AveragingSummary extends Omit<Averaging, 'models'> {
  readonly models: readonly (Omit<Averaging['models'][number], 'aicc' | 'apparent'> & {
    readonly aicc: number | null;
    readonly apparent: number | null;
  })[];
}

export interface InteractionSummary {
  readonly feature: string;
  readonly variable: string;
  /** The feature's mean in SDs from that of the cohort. Null in a cell so small that it would tell of individuals. */
  readonly cells: readonly (Estimate & { readonly level: string; readonly group: string; readonly n: number })[];
}

const MOST_INTERACTIONS = 8;
const MOST_LEVELS = 5;
const FEWEST_IN_CELL = 3;

export function selectionOf({ final: { fit } }: ModelEvaluation, evaluation: Evaluation): Selection {
  const { curves = [], averaging } = fit.details ?? {};
  const { features = [], values = [] } = fit.weights ?? {};
  const interacting = [...features.keys()]
    .filter((term) => features[term].interaction && values[term] !== 0)
    .sort((first, second) => Math.abs(values[second]) - Math.abs(values[first]))
    .map((term) => features[term]);
  const byFeature = groupBy(interacting, ({ modality, interaction }) => JSON.stringify([modality, interaction]));
  return {
    tuning_curves: curves.map(({ points, ...curve }) => ({
      ...curve,
      points: points.map(({ settings, score, standardError }) => ({
        settings,
        score: orNull(score),
        standard_error: orNull(standardError),
      })),
    })),
    averaging: averaging
      ? {
          ...averaging,
          models: averaging.models.map((one) => ({ ...one, aicc: orNull(one.aicc), apparent: orNull(one.apparent) })),
        }
      : null,
    interactions: [...byFeature.values()].slice(0, MOST_INTERACTIONS).flatMap(([term]) => cellsOf(term, evaluation)),
  };
}

function cellsOf({ modality, interaction }: Feature, { analysis, outcome: index }: Evaluation): InteractionSummary[] {
  const { rows, outcomes } = analysis.main;
  const outcome = outcomes[index];
  const variable = interaction && rows.variables.get(interaction.variable);
  const column = rows.features.columns.findIndex(
    (one) => one.modality === modality && one.name === interaction?.feature,
  );
  if (!variable || column < 0 || outcome.type === 'continuous') return [];
  const { levels, codes } = asFactor(variable);
  if (levels.length > MOST_LEVELS) return [];

  const values = columnOf(rows.features.matrix, column);
  const known = indices(rows.count).filter((row) => !Number.isNaN(values[row] + outcome.values[row]));
  const [centre, sd] = [mean(take(values, known)), Math.sqrt(variance(take(values, known)))];
  const cells = levels.flatMap((level, code) =>
    outcome.levels.map((group, label) => {
      const members = known.filter((row) => codes[row] === code && outcome.values[row] === label);
      const inSds = take(values, members).map((value) => (value - centre) / sd);
      return {
        level,
        group,
        n: inSds.length,
        ...(inSds.length < FEWEST_IN_CELL ? estimateOf() : meanWithInterval(inSds)),
      };
    }),
  );
  return [{ ...interaction, cells }];
}
