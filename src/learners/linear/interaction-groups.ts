import { dot, indices } from '../../base/arrays.ts';
import { type Features, isOfColumn } from '../../data/features.ts';
import { columnMoments } from '../../math/column-moments.ts';
import { type Matrix, rowOf, zeros } from '../../math/matrix.ts';
import { forEachRow } from '../../math/matrix-view.ts';
import { type Address, vectorToKernel } from '../../math/wasm/kernels.ts';
import type { Modifier } from './interaction-terms.ts';
import { linearKernels } from './linear-kernels.ts';
import type { LinearState } from './linear-model.ts';

export interface InteractionGroups {
  /** People × terms, in the order of `termsOf`, but with contrasts that are orthonormal. */
  readonly matrix: Matrix;
  readonly centres: number[];
  newGroups(): Address;
  /** The slopes of those columns as the weights of `termsOf`. */
  collapse(solution: LinearState): LinearState;
}

/**
 * Lim and Hastie's overlapping groups. With z a feature centred and scaled to norm 1, and D the indicators of the levels:
 * z; D/√n; and [D/√(2n), D∘z/√2], which holds both main effects, so that an interaction never comes without them.
 * For a continuous modifier m, scaled as z is, the last two are m and [z, m, z∘m at norm 1]/√3.
 *
 * Rotating a group changes no penalty. So D is turned into orthonormal contrasts and a constant, which the intercept takes
 * over, and whose product with z is z itself. All groups then share the columns of a plain model with interactions.
 */
export function interactionGroups(
  { matrix, columns }: Features,
  { name, levels: { length: levels } }: Modifier,
  byLevel: Matrix,
): InteractionGroups {
  const rotation = levels === 0 ? [[1]] : helmertContrasts(levels);
  const [features, contrasts] = [columns.length, rotation.length];
  const { means } = columnMoments(matrix);
  const terms = withProducts(matrix, means, byLevel, rotation);

  const { sds } = columnMoments(terms);
  const atNormOne = (term: number) => (sds[term] > 0 ? 1 / (sds[term] * Math.sqrt(terms.rows)) : 0);
  const ofFeatures = columns.map((column, feature) => (isOfColumn(column, name) ? 0 : atNormOne(feature)));
  const ofContrasts = rotation.map(() => (levels === 0 ? atNormOne(features) : 1 / Math.sqrt(terms.rows)));
  const shares: [number, number] = levels === 0 ? [3 ** -0.5, 3 ** -0.5] : [(2 * levels) ** -0.5, 2 ** -0.5];
  const ofProducts = ofFeatures.flatMap((scale, feature) =>
    rotation.map(() => shares[1] * (levels > 0 ? scale : scale && atNormOne(features + 1 + feature))),
  );
  const scales = [...ofFeatures, ...ofContrasts, ...ofProducts];

  return {
    matrix: terms,
    centres: Array.from(means),
    newGroups: () => linearKernels().hierarchicalGroups(features, contrasts, vectorToKernel(scales), ...shares),
    collapse: ({ intercept, weights }) => ({
      intercept,
      weights: weights.map((slope, term) => {
        if (term < features) return slope;
        const level = (term - features) % contrasts;
        return rotation.reduce((effect, row, contrast) => effect + row[level] * weights[term - level + contrast], 0);
      }),
    }),
  };
}

/** Each level but the first against the mean of those before it, at norm 1. */
function helmertContrasts(levels: number): number[][] {
  return Array.from(indices(levels).subarray(1), (own) =>
    Array.from(indices(levels), (level) => (level === own ? -own : Number(level < own)) / Math.sqrt(own * (own + 1))),
  );
}

function withProducts(matrix: Matrix, centres: Float64Array, byLevel: Matrix, rotation: number[][]): Matrix {
  const [features, contrasts] = [matrix.columns, rotation.length];
  const terms = zeros(matrix.rows, features + (1 + features) * contrasts);
  forEachRow(matrix, (cells, row) => {
    const own = rowOf(terms, row);
    own.set(cells);
    for (let contrast = 0; contrast < contrasts; contrast++) {
      const value = dot(rotation[contrast], rowOf(byLevel, row));
      own[features + contrast] = value;
      for (let feature = 0; feature < features; feature++)
        own[features + (1 + feature) * contrasts + contrast] = value * (cells[feature] - centres[feature]);
    }
  });
  return terms;
}
