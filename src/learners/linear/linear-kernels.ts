import { indices, keepIf } from '../../base/arrays.ts';
import type { Training } from '../../data/learner.ts';
import type { Matrix } from '../../math/matrix.ts';
import { type Address, kernels, vectorToKernel, viewOf } from '../../math/wasm/kernels.ts';
import type { LinearState } from './linear-model.ts';

/** kernels/linear/exports.ts. */
interface LinearKernels {
  newRidgeFactors(design: Address): Address;
  newFeatureSpace(design: Address): Address;
  newLogisticLoss(people: number, labels: Address, weights: Address): Address;
  newSquaredLoss(people: number, targets: Address, weights: Address): Address;
  newSoftmaxLoss(people: number, levels: number, labels: Address, weights: Address): Address;
  devianceOf(sparseSolver: Address): number;
  newRidge(factors: Address, loss: Address): Address;
  newLasso(design: Address, loss: Address): Address;
  newElasticNet(design: Address, loss: Address, shares: Address, alpha: number, isByGram: boolean): Address;
  newStandardRidge(design: Address, weights: Address): Address;
  newWideRidge(standard: Address, loss: Address): Address;
  newLassoSketch(design: Address, loss: Address, shares: Address): Address;
  strongestPull(sparseSolver: Address): number;
  hierarchicalGroups(features: number, contrasts: number, scales: Address, ...shares: [number, number]): Address;
  newGroupLasso(design: Address, loss: Address, groups: Address): Address;
  newSvm(space: Address, labels: Address, weights: Address): Address;
  newSvr(space: Address, targets: Address, weights: Address, tube: number): Address;
  solve(solver: Address, cost: number, tolerance: number): 0 | 1;
  scoresOf(solver: Address): Address;
  coefficientsOf(solver: Address): Address;
}

export const linearKernels = () => kernels() as unknown as LinearKernels;

/** A target and a weight for every prepared row. Rows outside the training set get weight zero and no target. */
export function targetsToKernel(
  people: number,
  { rows }: Training,
  values: Float64Array,
  classWeights?: readonly number[],
) {
  const targets = new Float64Array(people);
  const weights = new Float64Array(people);
  for (let place = 0; place < rows.length; place++) {
    targets[rows[place]] = values[place];
    weights[rows[place]] += classWeights?.[values[place]] ?? 1;
  }
  return [vectorToKernel(targets), vectorToKernel(weights)] as const;
}

/** The prepared rows whose scores will be read: all for a final fit, and for tuning those that are not trained on. */
export function scoredRows(people: number, { rows, purpose }: Training): Int32Array {
  const isSkipped = new Uint8Array(people);
  if (purpose === 'tuning') for (let place = 0; place < rows.length; place++) isSkipped[rows[place]] = 1;
  return keepIf(indices(people), (row) => isSkipped[row] === 0);
}

export function scoresFromKernel(solver: Address, people: number): Matrix {
  return { rows: people, columns: 1, values: viewOf(linearKernels().scoresOf(solver), people).slice() };
}

export function stateFromKernel(solver: Address, features: number): LinearState {
  const coefficients = viewOf(linearKernels().coefficientsOf(solver), features + 1);
  return { intercept: coefficients[features], weights: [...coefficients.subarray(0, features)] };
}
