// What src/math/wasm/genotype-kernels.ts can call.

import { Floats } from '../algebra/floats';
import { addressOf, Bytes } from './bits';
import { People } from './people';
import { Planes } from './planes';
import { Similarity } from './similarity';

export { countCode, sumByCode, tallyCode } from './by-code';
export { leadingAxes } from './lanczos';
export { prune } from './linkage';
export { planesOfPeople, roughCounts } from './screen';

/** With room for a vector loop to read past the end. */
export function newBytes(count: i32): Bytes {
  return new StaticArray<u8>(count + 32);
}

export function newPlanes(rows: i32, columns: i32): Planes {
  return new Planes(rows, columns);
}

export function useColumn(planes: Planes, column: i32): void {
  planes.use(column);
}

export function countsOfPlanes(planes: Planes): StaticArray<i32> {
  return planes.counts;
}

export function setPlanes(planes: Planes, first: i32, rows: i32, calls: Bytes, stride: i32): void {
  for (let row = 0; row < rows; row++) planes.set(first + row, addressOf(calls, row * stride));
}

export function newPeople(count: i32, windows: i32, samples: StaticArray<i32>, stride: i32): People {
  return new People(count, windows, samples, stride);
}

export function setWindow(people: People, window: i32, calls: Bytes): void {
  people.setWindow(window, calls);
}

export function comparePeople(people: People, first: i32, second: i32, counts: StaticArray<i32>): void {
  people.compare(first, second, counts);
}

export function newSimilarity(people: People, count: i32): Similarity {
  return new Similarity(people, count);
}

export function prepareSimilarities(similarity: Similarity, window: i32, features: Floats): void {
  similarity.prepareWindow(window, features);
}

export function addSimilarities(similarity: Similarity, window: i32, first: i32, sums: Floats): void {
  similarity.addWindow(window, first, sums);
}
