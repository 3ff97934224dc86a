import { addressOf, Bytes, highBits, lowBits, sharedBits } from './bits';

/**
 * Rows of calls as three planes of bits: called, homozygous, and homozygous for the counted allele.
 * A row is a variant, or a person. Columns are shuffled, in the same way in every row.
 * With x = copies − 1, the second plane is x², and every sum of products is a count of bits.
 */
export class Planes {
  /** The bytes of one plane of one row. */
  readonly size: i32;
  readonly bits: Bytes;
  /** How many columns the mask uses. */
  used: i32 = 0;
  /** For each row, the set bits of its three planes. */
  readonly counts: StaticArray<i32>;
  /** For each row, the mean of x and the sum of its squared deviations. */
  readonly moments: StaticArray<f64>;
  /** Packed like calls: 3 for a column to use, 0 for one to treat as missing. */
  readonly mask: Bytes;

  constructor(rows: i32, columns: i32) {
    const size = ((columns + 127) >> 7) << 4;
    this.size = size;
    this.bits = new StaticArray<u8>(3 * size * rows);
    this.counts = new StaticArray<i32>(3 * rows);
    this.moments = new StaticArray<f64>(2 * rows);
    this.mask = new StaticArray<u8>(2 * size);
  }

  called(row: i32): usize {
    return addressOf(this.bits, 3 * this.size * row);
  }

  homozygous(row: i32): usize {
    return this.called(row) + this.size;
  }

  doubled(row: i32): usize {
    return this.called(row) + 2 * this.size;
  }

  use(column: i32): void {
    this.mask[column >> 2] |= (<u8>3) << (<u8>(2 * (column & 3)));
    this.used++;
  }

  /** Reads up to 31 bytes past the calls, which the mask then hides. */
  set(row: i32, calls: usize): void {
    const size = this.size;
    const target = this.called(row);
    const mask = addressOf(this.mask, 0);
    for (let at: usize = 0; at < <usize>size; at += 16) {
      const first = v128.load(calls + 2 * at);
      const second = v128.load(calls + 2 * at, 16);
      const used = lowBits(v128.load(mask + 2 * at), v128.load(mask + 2 * at, 16));
      const low = lowBits(first, second);
      const high = highBits(first, second);
      const homozygous = v128.andnot(used, v128.xor(low, high));
      v128.store(target + at, v128.andnot(used, v128.andnot(low, high)));
      v128.store(target + size + at, homozygous);
      v128.store(target + 2 * size + at, v128.andnot(homozygous, high));
    }
    for (let plane = 0; plane < 3; plane++) {
      this.counts[3 * row + plane] = sharedBits(target + plane * size, target + plane * size, size);
    }
    const squares = <f64>this.counts[3 * row + 1];
    const sum = 2 * <f64>this.counts[3 * row + 2] - squares;
    const mean = sum / max(1, this.counts[3 * row]);
    this.moments[2 * row] = mean;
    this.moments[2 * row + 1] = squares - mean * sum;
  }

  /** Σ x·y, which is the columns where both are homozygous, less twice those where they are opposite. */
  product(first: i32, second: i32): i32 {
    const shared = this.homozygousInBoth(first, second);
    return <i32>shared - 2 * <i32>(shared >> 32);
  }

  /** In the low half, at how many columns both rows are homozygous. In the high half, at how many of those they differ. */
  homozygousInBoth(first: i32, second: i32): u64 {
    const size = <usize>this.size;
    let left = this.homozygous(first);
    let right = this.homozygous(second);
    let both: u64 = 0;
    let opposite: u64 = 0;
    for (const end = left + size; left < end; left += 16, right += 16) {
      const low = load<u64>(left) & load<u64>(right);
      const high = load<u64>(left, 8) & load<u64>(right, 8);
      both += popcnt(low) + popcnt(high);
      opposite += popcnt(low & (load<u64>(left + size) ^ load<u64>(right + size)));
      opposite += popcnt(high & (load<u64>(left + size, 8) ^ load<u64>(right + size, 8)));
    }
    return both | (opposite << 32);
  }
}
