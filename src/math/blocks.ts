import { indices, keepIf, sharedArray } from '../base/arrays.ts';

export type Line = Float32Array | Float64Array;

/** Some columns of a matrix, in an array for each row. A row without one is missing. */
export interface Block {
  readonly first: number;
  readonly columns: number;
  readonly lines: readonly (Line | undefined)[];
}

const holds = ({ first, columns }: Block, column: number) => column >= first && column < first + columns;

/** Threads read a line in shared memory without copying it. */
export function sharedLine(line: Line): Line {
  if (line.buffer instanceof SharedArrayBuffer) return line;
  const copy = sharedArray<Line>(line instanceof Float32Array ? Float32Array : Float64Array, line.length);
  copy.set(line);
  return copy;
}

export function readBlocks(blocks: readonly Block[], row: number, into: Float64Array): void {
  for (const { first, columns, lines } of blocks) {
    const line = lines[row];
    if (line) into.set(line, first);
    else into.fill(Number.NaN, first, first + columns);
  }
}

export function columnOfBlocks(blocks: readonly Block[], column: number): Float64Array {
  const [{ first, lines }] = blocks.filter((block) => holds(block, column));
  const cells = new Float64Array(lines.length);
  for (let row = 0; row < cells.length; row++) cells[row] = lines[row]?.[column - first] ?? Number.NaN;
  return cells;
}

/** Reads the given columns of a row, and no others. */
export function gathererOf(blocks: readonly Block[], places: Int32Array): (row: number, into: Float64Array) => void {
  const parts = blocks.map((block) => {
    const own = keepIf(indices(places.length), (at) => holds(block, places[at]));
    return { lines: block.lines, own, sources: own.map((at) => places[at] - block.first) };
  });
  return (row, into) => {
    for (const { lines, own, sources } of parts) {
      const line = lines[row];
      for (let at = 0; at < own.length; at++) into[own[at]] = line ? line[sources[at]] : Number.NaN;
    }
  };
}
