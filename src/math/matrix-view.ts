import { type Block, gathererOf, readBlocks } from './blocks.ts';
import type { Matrix } from './matrix.ts';

/** Writes a row into an array of its length. */
type Reader = (row: number, into: Float64Array) => void;
type RowChange = (cells: Float64Array, row: number) => void;

/** Up to this many cells, making a changed matrix once is quicker than changing each row whenever it is read. */
const MOST_CELLS_COPIED = 2 ** 22;

const readers = new WeakMap<Matrix, Reader>();

/**
 * A matrix whose rows are made when they are read, so that threads share a large cohort and none copies it.
 * `readRow` and `forEachRow` cost no memory. `values` still works, and makes the whole matrix the first time.
 */
class MatrixView implements Matrix {
  readonly rows: number;
  readonly columns: number;
  #made?: Float64Array;

  constructor(rows: number, columns: number, read: Reader) {
    this.rows = rows;
    this.columns = columns;
    readers.set(this, read);
  }

  get values(): Float64Array {
    this.#made ??= copyOf(this).values;
    return this.#made;
  }
}

/**
 * A cohort whose scans stay where they were extracted, since a copy in double precision would take twice their memory
 * again. It reaches another thread as plain data without `values`, so there it is read only through this file.
 */
export function fromBlocks(rows: number, columns: number, blocks: readonly Block[]): Matrix {
  return Object.assign(new MatrixView(rows, columns, (row, into) => readBlocks(blocks, row, into)), { blocks });
}

export const blocksOf = (matrix: Matrix & { readonly blocks?: readonly Block[] }) => matrix.blocks;

function readerOf(matrix: Matrix): Reader {
  const { columns } = matrix;
  const blocks = blocksOf(matrix);
  if (blocks) return (row, into) => readBlocks(blocks, row, into);
  return readers.get(matrix) ?? ((row, into) => into.set(matrix.values.subarray(row * columns, (row + 1) * columns)));
}

export function copyOf(matrix: Matrix): Matrix {
  const { rows, columns } = matrix;
  const values = new Float64Array(rows * columns);
  const read = readerOf(matrix);
  for (let row = 0; row < rows; row++) read(row, values.subarray(row * columns, (row + 1) * columns));
  return { rows, columns, values };
}

/** Copies a row into an array of its length, and returns that. */
export function readRow(matrix: Matrix, row: number, into: Float64Array): Float64Array {
  readerOf(matrix)(row, into);
  return into;
}

/** Shows each row in turn, in one array that the next row overwrites. */
export function forEachRow(matrix: Matrix, visit: (cells: Float64Array, row: number) => void): void {
  const cells = new Float64Array(matrix.columns);
  const read = readerOf(matrix);
  for (let row = 0; row < matrix.rows; row++) {
    read(row, cells);
    visit(cells, row);
  }
}

/** The given rows, and the given columns or all of them, with no way back to the rest. */
export function viewOfPart(matrix: Matrix, rows: ArrayLike<number>, columns?: ArrayLike<number>): Matrix {
  const read = readerOf(matrix);
  if (!columns) return new MatrixView(rows.length, matrix.columns, (row, into) => read(rows[row], into));
  const places = Int32Array.from(columns);
  if (places.length === 0) return { rows: rows.length, columns: 0, values: new Float64Array(0) };
  const blocks = blocksOf(matrix);
  if (blocks) {
    const gatherRow = gathererOf(blocks, places);
    return new MatrixView(rows.length, places.length, (row, into) => gatherRow(rows[row], into));
  }
  if (!readers.has(matrix)) {
    return new MatrixView(rows.length, places.length, (row, into) =>
      gather(matrix.values, rows[row] * matrix.columns, places, into),
    );
  }
  const whole = new Float64Array(matrix.columns);
  return new MatrixView(rows.length, places.length, (row, into) => {
    read(rows[row], whole);
    gather(whole, 0, places, into);
  });
}

function gather(source: Float64Array, start: number, places: Int32Array, into: Float64Array): void {
  for (let place = 0; place < places.length; place++) into[place] = source[start + places[place]];
}

/**
 * `change` rewrites one row in place, from that row alone. The matrix itself stays as it is.
 * The row may lie in kernel memory, so `change` must not make kernel objects.
 */
export function viewWithRowsChanged(matrix: Matrix, change: RowChange): Matrix {
  const read = readerOf(matrix);
  return new MatrixView(matrix.rows, matrix.columns, (row, into) => {
    read(row, into);
    change(into, row);
  });
}

/** The same for a matrix that will be read again and again. */
export const withRowsChanged = (matrix: Matrix, change: RowChange) => copyIfSmall(viewWithRowsChanged(matrix, change));

/** Whether its rows are made when they are read. */
export const isView = (matrix: Matrix) => readers.has(matrix) || blocksOf(matrix) !== undefined;

export const isSmall = ({ rows, columns }: Pick<Matrix, 'rows' | 'columns'>) => rows * columns <= MOST_CELLS_COPIED;

export function copyIfSmall(view: Matrix): Matrix {
  return isSmall(view) ? copyOf(view) : view;
}
