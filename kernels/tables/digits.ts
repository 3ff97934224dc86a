// Digits, several at a time.

export const ZERO: i8 = 48;

export function inEachByte(byte: u64): u64 {
  return byte * (~(<u64>0) / 255);
}

/** A digit in each byte, the first lowest, as one number: pairs are joined, then fours, then all eight. */
export function eightDigits(bytes: u64): u64 {
  const pairs = (bytes * 10 + (bytes >> 8)) & (((<u64>0x00ff00ff) << 32) | 0x00ff00ff);
  const fours = (pairs * 100 + (pairs >> 16)) & (((<u64>0xffff) << 32) | 0xffff);
  return <u32>(fours * 10000 + (fours >> 32));
}

/** A bit for each of the sixteen bytes that is the one sought. */
export function lanesOf(bytes: v128, sought: i32): i32 {
  return i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8>sought)));
}

export function nonDigitLanes(bytes: v128): i32 {
  return i8x16.bitmask(i8x16.gt_u(i8x16.sub(bytes, i8x16.splat(ZERO)), i8x16.splat(9)));
}

/** The digits of the first `length` bytes, in the last lanes and without the byte at `gap`. A minus becomes a zero. */
export function digitsOf(bytes: v128, length: i32, gap: i32): v128 {
  const fromEnd = i8x16(-16, -15, -14, -13, -12, -11, -10, -9, -8, -7, -6, -5, -4, -3, -2, -1);
  const places = i8x16.add(fromEnd, i8x16.splat(<i8>length));
  // A true comparison is −1, and a negative place gives a zero.
  const pastGap = i8x16.add(places, i8x16.le_s(places, i8x16.splat(<i8>gap)));
  return i8x16.swizzle(i8x16.sub_sat_u(bytes, i8x16.splat(ZERO)), pastGap);
}

/** As `eightDigits`, for a digit in each lane. */
export function sixteenDigits(digits: v128): i64 {
  const pairs = i16x8.shr_u(i16x8.mul(digits, i16x8.splat(10 * 256 + 1)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, i32x4.splat(100 | (1 << 16)));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), i32x4.splat(10000 | (1 << 16)));
  return <i64>i32x4.extract_lane(eights, 0) * 100000000 + i32x4.extract_lane(eights, 1);
}
