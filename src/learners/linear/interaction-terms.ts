import * as z from 'zod';
import { mean } from '../../base/arrays.ts';
import { type Feature, type Features, isOfColumn } from '../../data/features.ts';
import type { Variable } from '../../data/variable.ts';
import { type Matrix, zeros } from '../../math/matrix.ts';
import { forEachRow } from '../../math/matrix-view.ts';

/** The variable that every feature may interact with. */
export const modifierSchema = z.strictObject({
  name: z.string(),
  /** None for a variable that is continuous. */
  levels: z.array(z.string()),
  /** The mean of a continuous variable. */
  centre: z.number(),
});

export type Modifier = z.infer<typeof modifierSchema>;

/** Numbers with two values, such as sex coded 0 and 1, are labels. */
export function modifierOf(name: string, variable: Variable): Modifier {
  const labels = [...new Set(labelsOf(variable))].filter((label) => label !== undefined).sort();
  if (variable.kind === 'factor' || labels.length <= 2)
    return { name, levels: labels.length > 0 ? labels : [''], centre: 0 };
  return { name, levels: [], centre: mean(variable.values.filter(Number.isFinite)) };
}

/**
 * A row for each person: an indicator for each level, or the centred value. Someone whose value is missing or new
 * has an equal share of every level, or the mean, and so gets the average effect.
 */
export function modifierColumns({ levels, centre }: Modifier, variable: Variable): Matrix {
  const labels = labelsOf(variable);
  const columns = zeros(labels.length, levels.length || 1);
  for (const [row, label] of labels.entries()) {
    const level = levels.indexOf(label ?? '');
    if (levels.length === 0) columns.values[row] = Number(label) - centre || 0;
    else if (level >= 0) columns.values[row * levels.length + level] = 1;
    else columns.values.fill(1 / levels.length, row * levels.length, (row + 1) * levels.length);
  }
  return columns;
}

/** Each level but the last against the last, so that effects sum to zero over levels; or the centred value. */
export function contrastsOf({ levels }: Modifier, columns: Matrix): Matrix {
  if (levels.length === 0) return columns;
  const count = levels.length - 1;
  const contrasts = zeros(columns.rows, count);
  for (let row = 0; row < columns.rows; row++) {
    const cells = columns.values.subarray(row * levels.length);
    for (let level = 0; level < count; level++) contrasts.values[row * count + level] = cells[level] - cells[count];
  }
  return contrasts;
}

/** The features, then the contrasts, then each feature's product with each contrast. */
export function termsOf({ name, levels }: Modifier, features: readonly Feature[]): Feature[] {
  const names = levels.length === 0 ? [name] : levels.slice(0, -1).map((level) => `${name}=${level}`);
  const own = features.find((feature) => isOfColumn(feature, name));
  return [
    ...features.map((feature) =>
      isOfColumn(feature, name) ? { ...feature, name: `${feature.name} (unused)` } : feature,
    ),
    ...names.map((contrast): Feature => ({ name: contrast, modality: own?.modality ?? name, kind: 'numeric' })),
    ...features.flatMap((feature) =>
      names.map((contrast): Feature => {
        const interaction = { feature: feature.name, variable: name };
        return { name: `${feature.name} × ${contrast}`, modality: feature.modality, kind: 'numeric', interaction };
      }),
    ),
  ];
}

/** The scores from weights in the order of `termsOf`. Features enter a product less their `centres`. */
export function interactionScores(
  weights: readonly number[],
  centres: readonly number[],
  { matrix }: Features,
  contrasts: Matrix,
): Matrix {
  const { rows, columns } = matrix;
  const count = contrasts.columns;
  const scores = zeros(rows, 1);
  forEachRow(matrix, (cells, row) => {
    for (let column = 0; column < columns; column++) scores.values[row] += weights[column] * cells[column];
    for (let contrast = 0; contrast < count; contrast++) {
      let effect = weights[columns + contrast];
      for (let column = 0; column < columns; column++) {
        effect += weights[columns + (1 + column) * count + contrast] * (cells[column] - centres[column]);
      }
      scores.values[row] += effect * contrasts.values[row * count + contrast];
    }
  });
  return scores;
}

function labelsOf(variable: Variable): (string | undefined)[] {
  if (variable.kind === 'factor') return Array.from(variable.codes, (code) => variable.levels[code]);
  return Array.from(variable.values, (value) => (Number.isNaN(value) ? undefined : String(value)));
}
