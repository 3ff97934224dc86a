import { Dense } from './matrix';
import { from, lanesAt, setLanes } from './vector';

/** So many rows fill whole cache lines of the target. */
const STRIP = 32;

/**
 * Writes `count` rows of `source`, from `firstRow` on, as the columns of `target` from `firstColumn` on.
 * It turns squares as wide as a vector, and what is left over at the edges a cell at a time.
 */
export function transpose<T>(source: Dense<T>, firstRow: i32, count: i32, target: Dense<T>, firstColumn: i32): void {
  const side = <i32>(16 / sizeof<T>());
  const down = source.stride;
  const across = target.stride;
  const width = source.columns;
  const evenWidth = width - (width % side);
  for (let start = 0; start < count; start += STRIP) {
    const height = min(STRIP, count - start);
    const evenHeight = height - (height % side);
    const rows = source.row(firstRow + start);
    const columns = from<T>(target.cells, firstColumn + start);
    for (let column = 0; column < evenWidth; column += side) {
      for (let row = 0; row < evenHeight; row += side) {
        turnSquare<T>(from<T>(rows, row * down + column), down, from<T>(columns, column * across + row), across);
      }
    }
    for (let column = evenHeight < height ? 0 : evenWidth; column < width; column++) {
      for (let row = column < evenWidth ? evenHeight : 0; row < height; row++) {
        columns[column * across + row] = rows[row * down + column];
      }
    }
  }
}

/** Two by two doubles, or four by four floats. `down` and `across` are the strides of source and target. */
function turnSquare<T>(source: StaticArray<T>, down: i32, target: StaticArray<T>, across: i32): void {
  const first = lanesAt<T>(source, 0);
  const second = lanesAt<T>(source, down);
  if (sizeof<T>() === 8) {
    setHalves<T>(target, across, first, second);
    return;
  }
  const third = lanesAt<T>(source, 2 * down);
  const fourth = lanesAt<T>(source, 3 * down);
  setHalves<T>(
    target,
    across,
    v128.shuffle<f32>(first, second, 0, 4, 1, 5),
    v128.shuffle<f32>(third, fourth, 0, 4, 1, 5),
  );
  setHalves<T>(
    from<T>(target, 2 * across),
    across,
    v128.shuffle<f32>(first, second, 2, 6, 3, 7),
    v128.shuffle<f32>(third, fourth, 2, 6, 3, 7),
  );
}

/** The two vectors' lower halves make one row, and their upper halves the next. */
function setHalves<T>(target: StaticArray<T>, across: i32, left: v128, right: v128): void {
  setLanes<T>(target, 0, v128.shuffle<f64>(left, right, 0, 2));
  setLanes<T>(target, across, v128.shuffle<f64>(left, right, 1, 3));
}
