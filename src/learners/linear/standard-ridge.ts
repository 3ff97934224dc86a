import { once } from '../../base/memo.ts';
import type { Training } from '../../data/learner.ts';
import type { Matrix } from '../../math/matrix.ts';
import { type Address, type Kept, vectorToKernel } from '../../math/wasm/kernels.ts';
import { linearKernels } from './linear-kernels.ts';

/** People² × features. A Gram matrix then takes about half a second. */
const MOST_PRODUCTS_A_FOLD = 2e10;

/**
 * For a ridge in the row space: the products of all pairs of people, on features that are divided by their SDs in a
 * training set. In a large study those products are most of the work, so its inner folds take the SDs of all their rows,
 * as they do from the step `standardize`.
 */
export function standardRidges(matrix: Matrix, design: Address, kept: Kept): (training: Training) => Address {
  const weighted = (weights: Float64Array) => linearKernels().newStandardRidge(design, vectorToKernel(weights));
  const ofEveryone = once(() => kept.keep(weighted(new Float64Array(matrix.rows).fill(1))));
  const isCostly = matrix.rows ** 2 * matrix.columns > MOST_PRODUCTS_A_FOLD;
  return ({ rows, purpose }) => {
    const weights = new Float64Array(matrix.rows);
    for (const row of rows) weights[row]++;
    const isShared = weights.every((weight) => weight === 1) || (purpose === 'tuning' && isCostly);
    return isShared ? ofEveryone() : weighted(weights);
  };
}
