import { groupBy } from '../base/arrays.ts';
import { columnKey } from '../data/features.ts';
import type { Rows } from '../data/rows.ts';
import { forEachRow, withRowsChanged } from '../math/matrix-view.ts';

/**
 * Two labels make one indicator, and three make three. Where the training rows have only two of a column's labels, this
 * blanks the spare indicator, so that the model is the same whatever other labels held-out people have.
 */
export function blankSpareIndicators(training: Rows): Rows {
  const { columns, matrix } = training.features;
  const indicators = [...columns.keys()].filter((column) => columns[column].kind === 'indicator');
  if (indicators.length === 0) return training;
  const used = new Set<number>();
  forEachRow(matrix, (cells) => {
    for (const column of indicators) if (cells[column] === 1) used.add(column);
  });

  const bySource = groupBy(
    indicators.filter((column) => used.has(column)),
    (column) => columnKey(columns[column]),
  );
  const spare = [...bySource.values()].flatMap((siblings) => (siblings.length === 2 ? siblings[0] : []));
  if (spare.length === 0) return training;
  const blanked = withRowsChanged(matrix, (cells) => {
    for (const column of spare) cells[column] = 0;
  });
  return { ...training, features: { columns, matrix: blanked } };
}
