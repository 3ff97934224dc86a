import { canAllocate, lackOfMemory } from '../base/memory.ts';
import { columnOfBlocks } from './blocks.ts';
import { blocksOf, copyOf, viewOfPart } from './matrix-view.ts';

/** Row-major: the cell at (row, column) is `values[row * columns + column]`. NaN marks a missing cell. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float64Array;
}

export function zeros(rows: number, columns: number): Matrix {
  return { rows, columns, values: new Float64Array(rows * columns) };
}

/** A matrix that threads read without copying it. */
export function sharedZeros(rows: number, columns: number): Matrix {
  const bytes = rows * columns * Float64Array.BYTES_PER_ELEMENT;
  if (!canAllocate(bytes)) throw lackOfMemory(`Joining ${rows} people by ${columns} features`, bytes);
  return { rows, columns, values: new Float64Array(new SharedArrayBuffer(bytes)) };
}

/** A view, not a copy. */
export function rowOf({ columns, values }: Matrix, row: number): Float64Array {
  return values.subarray(row * columns, (row + 1) * columns);
}

export function columnOf(matrix: Matrix, column: number): Float64Array {
  const blocks = blocksOf(matrix);
  if (blocks) return columnOfBlocks(blocks, column);
  const { rows, columns, values } = matrix;
  const cells = new Float64Array(rows);
  for (let row = 0; row < rows; row++) cells[row] = values[row * columns + column];
  return cells;
}

/** A copy of the given rows, and of the given columns or all of them. */
export function submatrix(matrix: Matrix, rows: ArrayLike<number>, columns?: ArrayLike<number>): Matrix {
  return copyOf(viewOfPart(matrix, rows, columns));
}

/** The rows as plain lists, for JSON. */
export function toLists(matrix: Matrix): number[][] {
  return Array.from({ length: matrix.rows }, (_, row) => Array.from(rowOf(matrix, row)));
}

export function fromLists(lists: readonly ArrayLike<number>[], columns: number): Matrix {
  const matrix = zeros(lists.length, columns);
  for (const [row, list] of lists.entries()) matrix.values.set(list, row * columns);
  return matrix;
}

export function transpose({ rows, columns, values }: Matrix): Matrix {
  const turned = zeros(columns, rows);
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, cell++) turned.values[column * rows + row] = values[cell];
  }
  return turned;
}

const TILE = 64;

/** Writes each line's cells at `places` down a column of `target`. Tiles keep a large matrix's writes in cache. */
export function copyTransposed(
  lines: readonly (ArrayLike<number> | undefined)[],
  places: Int32Array,
  target: Pick<Matrix, 'columns' | 'values'>,
  firstColumn: number,
): void {
  const { columns, values } = target;
  for (let left = 0; left < lines.length; left += TILE) {
    for (let top = 0; top < places.length; top += TILE) {
      const bottom = Math.min(top + TILE, places.length);
      for (let column = left; column < Math.min(left + TILE, lines.length); column++) {
        const line = lines[column];
        if (!line) continue;
        for (let row = top; row < bottom; row++) values[row * columns + firstColumn + column] = line[places[row]];
      }
    }
  }
}
