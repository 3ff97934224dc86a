import { sum } from '../../base/arrays.ts';
import { type Block, sharedLine } from '../../math/blocks.ts';
import { copyTransposed, type Matrix, rowOf, sharedZeros } from '../../math/matrix.ts';
import { fromBlocks, isSmall } from '../../math/matrix-view.ts';
import type { Extraction } from '../modalities/modality.ts';

/** A modality's values, and each person's position among them. Reading at −1 gives a missing value. */
export interface Placed extends Pick<Extraction, 'features' | 'rows'> {
  readonly at: Int32Array;
}

/** The modalities side by side, in shared memory. Scans of a large cohort stay where they are. */
export function featureMatrix(people: number, modalities: readonly Placed[]): Matrix {
  const widths = modalities.map(({ features }) => features.length);
  const firsts = widths.map((_, modality) => sum(widths.slice(0, modality)));
  if (modalities.some(({ rows, features }) => rows && !isSmall({ rows: people, columns: features.length }))) {
    const blocks = modalities.map(
      (own, at): Block => ({ first: firsts[at], columns: widths[at], lines: linesOf(own) }),
    );
    return fromBlocks(people, sum(widths), blocks);
  }
  const matrix = sharedZeros(people, sum(widths));
  for (const [at, own] of modalities.entries()) copyFeatures(own, matrix, firsts[at]);
  return matrix;
}

function linesOf(modality: Placed): Block['lines'] {
  const { features, rows, at } = modality;
  if (rows) return Array.from(at, (position) => rows[position] && sharedLine(rows[position]));
  const matrix = sharedZeros(at.length, features.length);
  copyFeatures(modality, matrix, 0);
  return Array.from(at, (_, row) => rowOf(matrix, row));
}

function copyFeatures({ features, rows, at }: Placed, target: Matrix, first: number): void {
  if (!rows) {
    const columns = features.map(({ values }) => values);
    copyTransposed(columns, at, target, first);
    return;
  }
  for (const [row, position] of at.entries()) {
    const cells = rowOf(target, row).subarray(first, first + features.length);
    const own = rows[position];
    if (own) cells.set(own);
    else cells.fill(Number.NaN);
  }
}
