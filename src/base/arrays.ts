/** 0, 1, …, count − 1. */
export function indices(count: number): Int32Array {
  const all = new Int32Array(count);
  for (let index = 0; index < count; index++) all[index] = index;
  return all;
}

/** A copy of `values` at the given positions. */
export function take<Values extends Float64Array | Float32Array | Int32Array>(
  values: Values,
  positions: ArrayLike<number>,
): Values {
  const taken = new (values.constructor as new (length: number) => Values)(positions.length);
  for (let index = 0; index < positions.length; index++) taken[index] = values[positions[index]];
  return taken;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

/** NaN when there are no values. */
export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

export function dot(first: ArrayLike<number>, second: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < first.length; index++) total += first[index] * second[index];
  return total;
}

/** `Map.groupBy`, which Node 20 lacks. Keys are in order of first appearance. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Of the items with the same key, the first. */
export function distinctBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

/** How often each item occurs, in order of first appearance. */
export function tally<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The parts, end to end. */
export const joined = (parts: readonly Float64Array[]): Float64Array => joinedAs(Float64Array, parts);
export const joinedIntegers = (parts: readonly Int32Array[]): Int32Array => joinedAs(Int32Array, parts);

function joinedAs<Values extends Float64Array | Int32Array>(
  Type: new (length: number) => Values,
  parts: readonly ArrayLike<number>[],
): Values {
  const all = new Type(sum(parts.map((part) => part.length)));
  let start = 0;
  for (const part of parts) {
    all.set(part, start);
    start += part.length;
  }
  return all;
}

/** `filter`, which on a typed array is slow and goes through an ordinary one. */
export function keepIf(values: Int32Array, isKept: (value: number) => boolean): Int32Array {
  const kept = new Int32Array(values.length);
  let count = 0;
  for (let index = 0; index < values.length; index++) if (isKept(values[index])) kept[count++] = values[index];
  return kept.subarray(0, count);
}

/** Zeros that threads see without a copy. */
export function sharedArray<Values>(
  Type: { new (buffer: SharedArrayBuffer): Values; readonly BYTES_PER_ELEMENT: number },
  length: number,
): Values {
  return new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT));
}

/** (0, 1), (0, 2), (1, 2), (0, 3), … */
export function pairsOf(count: number): [number, number][] {
  return [...indices(count)].flatMap((second) =>
    [...indices(second)].map((first): [number, number] => [first, second]),
  );
}

export function haveLength(length: number, lists: readonly ArrayLike<unknown>[]): boolean {
  return lists.every((list) => list.length === length);
}
