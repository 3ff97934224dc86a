// Loops that pass over every cell of a study in each fit. V8 checks an array once a turn, so they take four cells a turn.

/** Quicker than looking for a gap. It may also be false of finite cells, if their sum overflows. */
export function hasFiniteSum(cells: Float64Array): boolean {
  const { length } = cells;
  let total = 0;
  let at = 0;
  for (; at + 3 < length; at += 4) total += cells[at] + cells[at + 1] + (cells[at + 2] + cells[at + 3]);
  for (; at < length; at++) total += cells[at];
  return Number.isFinite(total);
}

/** cells = (cells − centres) × factors. */
export function rescale(cells: Float64Array, centres: Float64Array, factors: Float64Array): void {
  const { length } = cells;
  let at = 0;
  for (; at + 3 < length; at += 4) {
    cells[at] = (cells[at] - centres[at]) * factors[at];
    cells[at + 1] = (cells[at + 1] - centres[at + 1]) * factors[at + 1];
    cells[at + 2] = (cells[at + 2] - centres[at + 2]) * factors[at + 2];
    cells[at + 3] = (cells[at + 3] - centres[at + 3]) * factors[at + 3];
  }
  for (; at < length; at++) cells[at] = (cells[at] - centres[at]) * factors[at];
}

/** totals += factor × cells. */
export function addScaled(totals: Float64Array, factor: number, cells: Float64Array): void {
  const { length } = cells;
  let at = 0;
  for (; at + 3 < length; at += 4) {
    totals[at] += factor * cells[at];
    totals[at + 1] += factor * cells[at + 1];
    totals[at + 2] += factor * cells[at + 2];
    totals[at + 3] += factor * cells[at + 3];
  }
  for (; at < length; at++) totals[at] += factor * cells[at];
}

/** `dot` for hot loops. It sees one type of array only, and so is compiled to far quicker code. */
export function denseDot(first: Float64Array, second: Float64Array): number {
  const { length } = first;
  let total = 0;
  let at = 0;
  for (; at + 3 < length; at += 4) {
    const lower = first[at] * second[at] + first[at + 1] * second[at + 1];
    total += lower + (first[at + 2] * second[at + 2] + first[at + 3] * second[at + 3]);
  }
  for (; at < length; at++) total += first[at] * second[at];
  return total;
}
