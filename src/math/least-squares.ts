import { indices, keepIf, take } from '../base/arrays.ts';
import { mapColumns } from './bands.ts';
import { columnOf, type Matrix, rowOf, zeros } from './matrix.ts';
import { isSmall, withRowsChanged } from './matrix-view.ts';
import { multiply } from './multiply.ts';
import { addScaled, denseDot } from './row-loops.ts';

/** A column is aliased when the earlier ones leave less than this share of its length. R's lm uses the same. */
const ALIASED = 1e-7;

/**
 * Regresses every column of `targets` on a narrow design: a row of coefficients for each design column.
 * An aliased design column gets zeros. A target with missing cells is fitted on the rows that it has.
 */
export function leastSquares(design: Matrix, targets: Matrix): Matrix {
  const coefficients = multiply(leftInverse(design), targets);
  const incomplete = keepIf(indices(targets.columns), (column) => Number.isNaN(coefficients.values[column]));
  if (incomplete.length === 0) return coefficients;
  const terms = columnsOf(design);
  const refitted = mapColumns(targets, (cells) => fittedOnKnown(terms, cells), incomplete);
  for (const [place, own] of refitted.entries()) {
    for (const [term, value] of own.entries()) coefficients.values[term * targets.columns + incomplete[place]] = value;
  }
  return coefficients;
}

/** Solves R b = Qᵀ y. */
function fittedOnKnown(terms: readonly Float64Array[], target: Float64Array): Float64Array {
  const known = knownRows(target);
  const values = take(target, known);
  const basis = basisOf(terms.map((term) => take(term, known)));
  const coefficients = new Float64Array(terms.length);
  for (const { term, direction, length, overlaps } of basis.toReversed()) {
    coefficients[term] = (coefficients[term] + denseDot(direction, values)) / length;
    for (const [index, overlap] of overlaps.entries()) coefficients[basis[index].term] -= overlap * coefficients[term];
  }
  return coefficients;
}

/** Without a branch, which cells that are missing at random would keep mispredicting. */
function knownRows(cells: Float64Array): Int32Array {
  const rows = new Int32Array(cells.length);
  let count = 0;
  for (let row = 0; row < cells.length; row++) {
    rows[count] = row;
    count += Number(!Number.isNaN(cells[row]));
  }
  return rows.subarray(0, count);
}

export function residualsOf(targets: Matrix, design: Matrix, coefficients: Matrix): Matrix {
  const fittedAt = fittedRows(design, coefficients);
  return withRowsChanged(targets, (cells, row) => addScaled(cells, -1, fittedAt(row)));
}

/** Gives rows of design × coefficients, each of which holds until the next is asked for. */
export function fittedRows(design: Matrix, coefficients: Matrix): (row: number) => Float64Array {
  if (isSmall({ rows: design.rows, columns: coefficients.columns })) {
    const whole = multiply(design, coefficients);
    return (row) => rowOf(whole, row);
  }
  const fitted = new Float64Array(coefficients.columns);
  return (row) => {
    fitted.fill(0);
    for (const [term, value] of rowOf(design, row).entries()) {
      if (value !== 0) addScaled(fitted, value, rowOf(coefficients, term));
    }
    return fitted;
  };
}

export const rankOf = (design: Matrix) => basisOf(columnsOf(design)).length;

const columnsOf = (design: Matrix) => Array.from({ length: design.columns }, (_, term) => columnOf(design, term));

/** A Gram–Schmidt QR that passes over aliased columns. It overwrites the columns. */
function basisOf(columns: readonly Float64Array[]) {
  const basis: { term: number; direction: Float64Array; length: number; overlaps: Float64Array }[] = [];
  for (const [term, direction] of columns.entries()) {
    const fullLength = Math.sqrt(denseDot(direction, direction));
    const overlaps = new Float64Array(basis.length);
    // A second pass restores the orthogonality that cancellation took from the first.
    for (let pass = 0; pass < 2; pass++) {
      for (const [index, earlier] of basis.entries()) {
        const overlap = denseDot(earlier.direction, direction);
        overlaps[index] += overlap;
        addScaled(direction, -overlap, earlier.direction);
      }
    }
    const length = Math.sqrt(denseDot(direction, direction));
    if (length > ALIASED * fullLength) {
      for (let row = 0; row < direction.length; row++) direction[row] /= length;
      basis.push({ term, direction, length, overlaps });
    }
  }
  return basis;
}

/** R⁻¹Qᵀ. */
function leftInverse(design: Matrix): Matrix {
  const inverse = zeros(design.columns, design.rows);
  const basis = basisOf(columnsOf(design));
  for (const { term, direction, length, overlaps } of basis.toReversed()) {
    const solved = rowOf(inverse, term);
    for (let row = 0; row < design.rows; row++) solved[row] = (solved[row] + direction[row]) / length;
    for (const [index, overlap] of overlaps.entries()) addScaled(rowOf(inverse, basis[index].term), -overlap, solved);
  }
  return inverse;
}
