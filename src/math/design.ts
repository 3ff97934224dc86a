import type { Matrix } from './matrix.ts';
import { readRow } from './matrix-view.ts';
import { scalingOf } from './scaling.ts';
import { type Address, type Kept, kernels, vectorToKernel, viewOf } from './wasm/kernels.ts';

/** Of kernels/linear/exports.ts. */
interface DesignKernels {
  newDesignLoader(people: number, features: number, centres: Address, factors: Address, isSingle: boolean): Address;
  cellsToLoad(loader: Address): Address;
  loadPerson(loader: Address): void;
  loadedDesign(loader: Address): Address;
}

/**
 * Past this many cells, features are stored in single precision. Sums stay double. A penalised fit then waits half as long
 * on memory. Least squares has no penalty to damp the rounding, so it holds out for as long as doubles fit.
 */
const MOST_DOUBLES = { penalised: 2 ** 23, exact: 1e8 };

export const penalisedCellBytes = (cells: number) => (cells > MOST_DOUBLES.penalised ? 4 : 8);
export const exactCellBytes = (cells: number) => (cells > MOST_DOUBLES.exact ? 4 : 8);

/** The features as penalised linear solvers take them. Learners on the same features share the copy and its Gram matrix. */
export function designOf(matrix: Matrix, kept: Kept): Address {
  return kept.share(matrix, () => load(matrix, penalisedCellBytes));
}

/** A design for least squares, which may change it. */
export function exactDesignOf(matrix: Matrix): Address {
  return load(matrix, exactCellBytes);
}

function load(matrix: Matrix, cellBytes: (cells: number) => number): Address {
  const { newDesignLoader, cellsToLoad, loadPerson, loadedDesign } = kernels() as unknown as DesignKernels;
  const { rows, columns } = matrix;
  const { source, centres, factors } = scalingOf(matrix);
  const isSingle = cellBytes(rows * columns) === 4;
  const loader = newDesignLoader(rows, columns, vectorToKernel(centres), vectorToKernel(factors), isSingle);
  const cells = viewOf(cellsToLoad(loader), columns);
  for (let row = 0; row < rows; row++) {
    readRow(source, row, cells);
    loadPerson(loader);
  }
  return loadedDesign(loader);
}
