import { groupBy, indices, sum, tally } from '../../base/arrays.ts';
import { randomFrom } from '../../base/random.ts';
import { columnOf, type Matrix } from '../../math/matrix.ts';
import { forEachRow, viewOfPart } from '../../math/matrix-view.ts';

/** Columns are far from independent, so a match must be much rarer than their product says is needed. */
const MARGIN = 1.5;
/** People who differ in other columns are less likely to be one person. */
const MARGIN_FOR_A_PART = 3;
const LOG_OF_MOST_CHANCE = Math.log(0.01);

const pairsAmong = (count: number) => (count * (count - 1)) / 2;

/** Groups of rows that agree in all these columns, in values too uncommon for chance. Relatives may agree. */
export function copiedRows(matrix: Matrix, columns: readonly number[], family: Int32Array): number[][] {
  const { rows } = matrix;
  const random = randomFrom([columns.length]);
  const weights = Float64Array.from(columns, () => random.normal());
  const fingerprints = new Float64Array(rows);
  forEachRow(viewOfPart(matrix, indices(rows), columns), (cells, row) => {
    for (let at = 0; at < cells.length; at++) fingerprints[row] += (cells[at] || 0) * weights[at];
  });
  const candidates = [...groupBy(indices(rows), (row) => fingerprints[row]).values()].filter((group) =>
    group.some((row) => family[row] !== family[group[0]]),
  );
  const margin = columns.length < matrix.columns ? MARGIN_FOR_A_PART : MARGIN;
  const needed = margin * Math.log(pairsAmong(rows)) - LOG_OF_MOST_CHANCE;
  const surprises = new Float64Array(candidates.length);
  for (const column of columns) {
    if (surprises.every((surprise) => surprise > needed)) break;
    const cells = columnOf(matrix, column);
    const counts = tally(cells);
    const agreement = sum([...counts.values()].map(pairsAmong)) / pairsAmong(rows);
    for (const [at, group] of candidates.entries()) {
      const count = counts.get(cells[group[0]]) ?? 0;
      // A value that nobody else has is at least as rare as agreement in this column is.
      const chance = Math.min(Math.max(1, count - 1) / rows, count <= group.length ? agreement : 1);
      if (!Number.isNaN(cells[group[0]])) surprises[at] -= Math.log(chance || 1);
    }
  }
  return candidates.filter((_, at) => surprises[at] > needed);
}
