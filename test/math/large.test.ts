import { expect, test } from 'vitest';
import { indices } from '../../src/base/arrays.ts';
import { mapColumns } from '../../src/math/bands.ts';
import { columnMoments, knownMoments } from '../../src/math/column-moments.ts';
import { leastSquares, residualsOf } from '../../src/math/least-squares.ts';
import { columnOf, fromLists, submatrix, toLists, zeros } from '../../src/math/matrix.ts';
import { fromBlocks, readRow, viewOfPart, withRowsChanged } from '../../src/math/matrix-view.ts';
import { multiply } from '../../src/math/multiply.ts';
import { impute } from '../../src/steps/impute.ts';
import { standardize } from '../../src/steps/standardize.ts';

const [ROWS, COLUMNS] = [170, 100_000];

/** Larger than one band. The cell at (row, column) is column + 2 × row, and asking for `values` is an error. */
function large() {
  const first = fromLists([indices(COLUMNS)], COLUMNS);
  const view = withRowsChanged(viewOfPart(first, new Int32Array(ROWS)), (cells, row) => {
    for (let column = 0; column < COLUMNS; column++) cells[column] += 2 * row;
  });
  return Object.defineProperty(view, 'values', { get: () => expect.fail('The whole matrix was copied.') });
}

test('columns come whole and in order across bands', () => {
  const ends = mapColumns(large(), (cells, column) => cells[0] + cells[ROWS - 1] - 2 * column);
  expect([ends.length, ...new Set(ends)]).toEqual([COLUMNS, 2 * (ROWS - 1)]);
});

test('a large view is regressed on covariates without a copy', () => {
  const design = fromLists(
    Array.from(indices(ROWS), (row) => [1, row]),
    2,
  );
  const coefficients = leastSquares(design, large());
  const [intercepts, slopes] = toLists(coefficients);
  expect(intercepts.at(-1)).toBeCloseTo(COLUMNS - 1, 6);
  expect(slopes.at(-1)).toBeCloseTo(2, 6);
  const residuals = readRow(residualsOf(large(), design, coefficients), ROWS - 1, new Float64Array(COLUMNS));
  expect(residuals.every((residual) => Math.abs(residual) < 1e-6)).toBe(true);
});

test('a large view is multiplied from the right without a copy', () => {
  const last = zeros(COLUMNS, 1);
  last.values[COLUMNS - 1] = 1;
  expect([...multiply(large(), last).values]).toEqual(Array.from(indices(ROWS), (row) => COLUMNS - 1 + 2 * row));
});

test.each([
  ['as made', (matrix) => matrix],
  ['on another thread', structuredClone],
])('blocks read as one matrix, %s', (_, sent) => {
  const matrix = sent(
    fromBlocks(2, 3, [
      { first: 0, columns: 1, lines: [Float64Array.of(0.1), Float64Array.of(0.2)] },
      { first: 1, columns: 2, lines: [undefined, Float32Array.of(3, 4)] },
    ]),
  );
  expect(toLists(submatrix(matrix, [1, 0]))).toEqual([
    [0.2, 3, 4],
    [0.1, Number.NaN, Number.NaN],
  ]);
  expect([...submatrix(matrix, [1, 0], [2, 0]).values]).toEqual([4, 0.2, Number.NaN, 0.1]);
  expect([...columnOf(matrix, 2)]).toEqual([Number.NaN, 4]);
});

test('the moments that imputing and standardising pass on are those of their cells', () => {
  const matrix = withRowsChanged(viewOfPart(large(), indices(50)), (cells, row) => {
    cells.set([row % 7 ? row ** 2 : Number.NaN, Number.NaN, row % 2 ? 0.1 : Number.NaN, 1e6 + Math.sin(row)]);
  });
  const fills = Array.from(columnMoments(matrix).means).with(0, -40).with(1, 5);
  const filled = impute.apply({ fills }, { features: { matrix } });
  const scaled = standardize.apply(standardize.learn({ features: filled }), { features: filled });
  for (const made of [filled.matrix, scaled.matrix]) {
    const measured = columnMoments(viewOfPart(made, indices(50), indices(5)));
    for (const [name, values] of Object.entries(measured)) {
      expect([...knownMoments(made)[name].subarray(0, 5)]).toEqual([...values].map((one) => expect.closeTo(one, 6)));
    }
  }
  expect([...knownMoments(scaled.matrix).sds.subarray(1, 3)]).toEqual([0, 0]);
});
