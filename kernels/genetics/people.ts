import { addressOf, Bytes, highBits, lowBits, TALLY_BYTES, tally, totalOf } from './bits';

/** A window holds 128 variants, in groups of four that take a byte a person. */
export const GROUPS = 32;

/** Calls turned on their side: window by window, each person's codes together. */
export class People {
  readonly codes: Bytes;
  private readonly everyone: Bytes;

  /** `samples` are the people's places in a row of calls, which takes `stride` bytes. */
  constructor(
    readonly count: i32,
    readonly windows: i32,
    private readonly samples: StaticArray<i32>,
    private readonly stride: i32,
  ) {
    this.codes = new StaticArray<u8>(windows * count * GROUPS);
    this.everyone = new StaticArray<u8>(4 * (stride + 16) * GROUPS);
  }

  at(window: i32, person: i32): usize {
    return addressOf(this.codes, (window * this.count + person) * GROUPS);
  }

  /** From 128 rows of calls. */
  setWindow(window: i32, calls: Bytes): void {
    const stride = this.stride;
    const everyone = this.everyone;
    for (let group = 0; group < GROUPS; group += 4) {
      for (let byte = 0; byte < stride; byte += 16) {
        const rows = addressOf(calls, 4 * group * stride + byte);
        for (let place = 0; place < 4; place++) {
          const first = groupBytes(rows, stride, place);
          const second = groupBytes(rows + 4 * stride, stride, place);
          const third = groupBytes(rows + 8 * stride, stride, place);
          const fourth = groupBytes(rows + 12 * stride, stride, place);
          const target = addressOf(everyone, (4 * byte + place) * GROUPS + group);
          storeEight(target, zipLow(first, second), zipLow(third, fourth));
          storeEight(target + 32 * GROUPS, zipHigh(first, second), zipHigh(third, fourth));
        }
      }
    }
    for (let person = 0; person < this.count; person++) {
      const source = addressOf(everyone, this.samples[person] * GROUPS);
      v128.store(this.at(window, person), v128.load(source));
      v128.store(this.at(window, person), v128.load(source, 16), 16);
    }
  }

  /**
   * Where both people are called: how many variants there are, how many with opposite
   * homozygotes, and how many where the first, the second and both are heterozygous.
   */
  compare(first: i32, second: i32, counts: StaticArray<i32>): void {
    for (let kind = 0; kind < 5; kind++) counts[kind] = 0;
    const windows = this.windows;
    const step = <usize>(this.count * GROUPS);
    let left = this.at(0, first);
    let right = this.at(0, second);
    for (let window = 0; window < windows; ) {
      let called = i8x16.splat(0);
      let opposite = called;
      let leftAll = called;
      let rightAll = called;
      let both = called;
      for (const end = min(windows, window + TALLY_BYTES / 16); window < end; window++, left += step, right += step) {
        const leftLow = lowBits(v128.load(left), v128.load(left, 16));
        const leftHigh = highBits(v128.load(left), v128.load(left, 16));
        const rightLow = lowBits(v128.load(right), v128.load(right, 16));
        const rightHigh = highBits(v128.load(right), v128.load(right, 16));
        const missing = v128.or(v128.andnot(leftLow, leftHigh), v128.andnot(rightLow, rightHigh));
        const leftMixed = v128.andnot(v128.xor(leftLow, leftHigh), missing);
        const rightMixed = v128.andnot(v128.xor(rightLow, rightHigh), missing);
        called = tally(called, v128.not(missing));
        opposite = tally(
          opposite,
          v128.andnot(v128.and(v128.xor(leftLow, rightLow), v128.xor(leftHigh, rightHigh)), missing),
        );
        leftAll = tally(leftAll, leftMixed);
        rightAll = tally(rightAll, rightMixed);
        both = tally(both, v128.and(leftMixed, rightMixed));
      }
      counts[0] += totalOf(called);
      counts[1] += totalOf(opposite);
      counts[2] += totalOf(leftAll);
      counts[3] += totalOf(rightAll);
      counts[4] += totalOf(both);
    }
  }
}

/** From 16 bytes of four rows, a byte of four codes for each person who is at this `place` in a byte. */
function groupBytes(rows: usize, stride: i32, place: i32): v128 {
  const lower = pairOf(v128.load(rows), v128.load(rows + stride), place);
  const upper = pairOf(v128.load(rows + 2 * stride), v128.load(rows + 3 * stride), place);
  return v128.or(lower, i16x8.shl(upper, 4));
}

function pairOf(first: v128, second: v128, place: i32): v128 {
  const code = i8x16.splat(3);
  const upper = v128.and(i16x8.shr_u(second, 2 * place), code);
  return v128.or(v128.and(i16x8.shr_u(first, 2 * place), code), i16x8.shl(upper, 2));
}

function zipLow(first: v128, second: v128): v128 {
  return v128.shuffle<u8>(first, second, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

function zipHigh(first: v128, second: v128): v128 {
  return v128.shuffle<u8>(first, second, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** Two bytes from each vector go to each of eight people, who are four apart. */
function storeEight(target: usize, first: v128, second: v128): void {
  storeFour(target, v128.shuffle<u16>(first, second, 0, 8, 1, 9, 2, 10, 3, 11));
  storeFour(target + 16 * GROUPS, v128.shuffle<u16>(first, second, 4, 12, 5, 13, 6, 14, 7, 15));
}

function storeFour(target: usize, words: v128): void {
  store<i32>(target, i32x4.extract_lane(words, 0));
  store<i32>(target, i32x4.extract_lane(words, 1), 4 * GROUPS);
  store<i32>(target, i32x4.extract_lane(words, 2), 8 * GROUPS);
  store<i32>(target, i32x4.extract_lane(words, 3), 12 * GROUPS);
}
