// Plain decimal numbers, rounded exactly as JavaScript's Number() rounds them. Whatever is rare is left to the host.

import { digitsOf, eightDigits, inEachByte, lanesOf, nonDigitLanes, sixteenDigits, ZERO } from './digits';

const MINUS = 45;
const PLUS = 43;
const POINT = 46;
const COMMA = 44;
const LOWER_E = 101;
const LOWER_CASE = 32;

/** So many digits fit in 64 bits. */
const MOST_DIGITS = 19;
/** Whole numbers up to here, and powers of ten up to 10²², are exact as doubles. */
const LARGEST_EXACT: u64 = (1 << 53) - 1;
const LARGEST_EXACT_POWER = 22;

const WHOLE_TENS: StaticArray<u64> = [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000];
const TENS: StaticArray<f64> = [
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
  1e21, 1e22,
];

/** The ways to write a decimal mark that tell the host something: a point or a comma, as in `1.234` or otherwise. */
export const SHAPES = 4;
export const NO_MARK = -1;

export class DecimalReader {
  value: f64 = 0;
  shape: i32 = NO_MARK;
  private digits: u64 = 0;
  /** For each k, the leading 64 bits of 5⁻ᵏ. */
  private readonly fifths: StaticArray<u64>;

  constructor(fifths: StaticArray<u64>) {
    this.fifths = fifths;
  }

  /** Where the number at `start` ends, or 0 if there is none that can be vouched for. */
  @inline
  read(start: usize, takesPoint: bool, takesComma: bool): usize {
    const isNegative = load<u8>(start) === MINUS;
    const first = start + <usize>isNegative;
    this.digits = 0;
    let at = this.readDigits(first);
    const wholes = <i32>(at - first);
    const startsWithZero = load<u8>(first) === ZERO;
    // Conditions that vary from cell to cell are joined without branches.
    if (<i32>(wholes > 1) & <i32>startsWithZero) return 0;

    const mark = load<u8>(at);
    let decimals = 0;
    this.shape = NO_MARK;
    if ((mark === POINT && takesPoint) || (mark === COMMA && takesComma)) {
      const fraction = at + 1;
      at = this.readDigits(fraction);
      decimals = <i32>(at - fraction);
      this.shape = 2 * <i32>(mark === COMMA) + (isGroup(wholes, decimals, startsWithZero) & <i32>!isExponent(at));
    }
    const count = wholes + decimals;
    if (count === 0 || (count > MOST_DIGITS && count - leadingZeros(first) > MOST_DIGITS)) return 0;

    const digits = this.digits;
    let power = -decimals;
    if (isExponent(at)) {
      const sign = load<u8>(at, 1);
      const exponent = at + 1 + <usize>(sign === MINUS || sign === PLUS);
      this.digits = 0;
      at = this.readDigits(exponent);
      if (at === exponent || at > exponent + 3) return 0;
      power += sign === MINUS ? -(<i32>this.digits) : <i32>this.digits;
    }
    const size = this.scaled(digits, power);
    this.value = signed(size, <i32>isNegative);
    return size <= <f64>LARGEST_EXACT ? at : 0;
  }

  /**
   * The same for the commonest cell, all at once: up to 15 bytes of a minus, digits and a point, and then `delimiter`.
   * So few digits are exact as a double.
   */
  @inline
  readShort(start: usize, delimiter: i32): usize {
    const bytes = v128.load(start);
    const length = ctz(lanesOf(bytes, delimiter));
    if (length > 15) return 0;
    const inCell = (1 << length) - 1;
    const sign = <i32>(load<u8>(start) === MINUS);
    const points = lanesOf(bytes, POINT) & inCell;
    if ((nonDigitLanes(bytes) & inCell) !== (sign | points) || points & (points - 1)) return 0;

    const hasPoint = <i32>(points !== 0);
    const point = ctz(points | (1 << length));
    const wholes = point - sign;
    const decimals = length - point - hasPoint;
    const startsWithZero = load<u8>(start + sign) === ZERO;
    if (<i32>(wholes === 0) | (<i32>(wholes > 1) & <i32>startsWithZero)) return 0;
    this.shape = hasPoint ? isGroup(wholes, decimals, startsWithZero) : NO_MARK;
    this.value = signed(<f64>sixteenDigits(digitsOf(bytes, length, hasPoint ? point : -1)) / TENS[decimals], sign);
    return start + length;
  }

  /** Appends the digits at `at` to `digits`, eight at a time, and gives their end. */
  @inline
  private readDigits(at: usize): usize {
    for (let count = 8; count === 8; at += count) {
      const bytes = load<u64>(at) ^ inEachByte(ZERO);
      const aboveNine = ((bytes + inEachByte(127 - 9)) | bytes) & inEachByte(128);
      count = <i32>ctz(aboveNine) >> 3;
      if (count > 0) this.digits = this.digits * WHOLE_TENS[count] + eightDigits(bytes << (64 - 8 * count));
    }
    return at;
  }

  /** digits × 10^power, or NaN where its rounding is in doubt. */
  @inline
  private scaled(digits: u64, power: i32): f64 {
    // One operation on exact operands rounds correctly (Clinger 1990).
    if (digits <= LARGEST_EXACT && abs(power) <= LARGEST_EXACT_POWER) {
      return power > 0 ? <f64>(<i64>digits) * TENS[power] : <f64>(<i64>digits) / TENS[-power];
    }
    if (power >= 0 || -power >= this.fifths.length || digits === 0) return NaN;
    // 10⁻ᵏ = 5⁻ᵏ 2⁻ᵏ. The true product is under two units above this one, so if both round alike, so does it.
    const shift = <i32>clz(digits);
    const product = highProduct(digits << shift, this.fifths[-power]);
    if (<f64>product !== <f64>(product + 2)) return NaN;
    return <f64>product * powerOfTwo(power - shift - log2OfPowerOfFive(-power));
  }
}

/** 1 if a mark between these could also separate thousands. */
function isGroup(wholes: i32, decimals: i32, startsWithZero: bool): i32 {
  return <i32>(decimals === 3) & <i32>(<u32>(wholes - 1) < 3) & <i32>!startsWithZero;
}

function signed(size: f64, signBit: i32): f64 {
  return reinterpret<f64>(reinterpret<u64>(size) | ((<u64>signBit) << 63));
}

function isExponent(at: usize): bool {
  return (load<u8>(at) | LOWER_CASE) === LOWER_E;
}

/** In `0.00123`, three. */
function leadingZeros(first: usize): i32 {
  if (load<u8>(first) !== ZERO) return 0;
  let count = 1;
  while (load<u8>(first + count + 1) === ZERO) count++;
  return count;
}

/** The upper half of a product of 128 bits. */
function highProduct(left: u64, right: u64): u64 {
  const leftLow = <u64>(<u32>left);
  const rightLow = <u64>(<u32>right);
  const middle = (left >> 32) * rightLow + ((leftLow * rightLow) >> 32);
  const carry = leftLow * (right >> 32) + <u64>(<u32>middle);
  return (left >> 32) * (right >> 32) + (middle >> 32) + (carry >> 32);
}

/** ⌊log₂ 5ᵏ⌋, since log₂ 5 ≈ 152170 / 2¹⁶. */
function log2OfPowerOfFive(k: i32): i32 {
  return (k * 152170) >> 16;
}

function powerOfTwo(exponent: i32): f64 {
  return reinterpret<f64>((<u64>(exponent + 1023)) << 52);
}
