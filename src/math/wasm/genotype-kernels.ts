import { type Address, Kept, kernels, viewAs } from './kernels.ts';

/** kernels/genetics/genotypes.ts. */
interface GenotypeKernels {
  newBytes(count: number): Address;
  newPlanes(rows: number, columns: number): Address;
  useColumn(planes: Address, column: number): void;
  countsOfPlanes(planes: Address): Address;
  setPlanes(planes: Address, first: number, rows: number, calls: Address, stride: number): void;
  prune(planes: Address, rows: Address, count: number, window: number, step: number, threshold: number): void;
  tallyCode(
    calls: Address,
    rows: number,
    stride: number,
    mask: Address,
    code: number,
    weights: Address,
    totals: Address,
  ): void;
  countCode(calls: Address, rows: number, stride: number, code: number, weights: Address, totals: Address): void;
  sumByCode(
    calls: Address,
    rows: number,
    stride: number,
    mask: Address,
    skipped: Address,
    values: Address,
    sums: Address,
  ): void;
  newPeople(count: number, windows: number, samples: Address, stride: number): Address;
  setWindow(people: Address, window: number, calls: Address): void;
  comparePeople(people: Address, first: number, second: number, counts: Address): void;
  planesOfPeople(people: Address, windows: number): Address;
  roughCounts(planes: Address, person: number, count: number, counts: Address): void;
  newSimilarity(people: Address, count: number): Address;
  prepareSimilarities(similarity: Address, window: number, features: Address): void;
  addSimilarities(similarity: Address, window: number, first: number, sums: Address): void;
  leadingAxes(matrix: Address, start: Address, count: number, values: Address): Address;
}

export const genotypeKernels = () => kernels() as unknown as GenotypeKernels;

type Numbers = Uint8Array | Int32Array | Float32Array | Float64Array;

/** Kernel memory for arrays that cross again and again. */
export class Buffers extends Kept {
  private readonly slots = new Map<string, { address: Address; size: number }>();

  /** At least `size` bytes. They are zeros at first, and may be the same bytes when the name is used again. */
  room(name: string, size: number): Address {
    let slot = this.slots.get(name);
    if (!slot || slot.size < size) slot = { address: this.keep(genotypeKernels().newBytes(size)), size };
    this.slots.set(name, slot);
    return slot.address;
  }

  put(name: string, { buffer, byteOffset, byteLength }: Numbers): Address {
    const address = this.room(name, byteLength);
    viewAs(Uint8Array, address, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
    return address;
  }
}
