/**
 * Every vector is padded with zeros to a multiple of four, so that no SIMD loop needs a tail.
 * A vector may be a view into a matrix, so lengths are passed beside it.
 */
export type Doubles = StaticArray<f64>;

export function padded(count: i32): i32 {
  return (count + 3) & ~3;
}

export function doubles(count: i32): Doubles {
  return new StaticArray<f64>(padded(count));
}

/** The two numbers from `index` on, as doubles, from a vector of either precision. */
export function pairAt<T>(vector: StaticArray<T>, index: i32): v128 {
  const address = changetype<usize>(from<T>(vector, index));
  return sizeof<T>() === 8 ? v128.load(address) : f64x2.promote_low_f32x4(v128.load64_zero(address));
}

export function setPair<T>(vector: StaticArray<T>, index: i32, pair: v128): void {
  const address = changetype<usize>(from<T>(vector, index));
  if (sizeof<T>() === 8) v128.store(address, pair);
  else v128.store64_lane(address, f32x4.demote_f64x2_zero(pair), 0);
}

/** Two doubles, or four floats. */
export function lanesAt<T>(vector: StaticArray<T>, index: i32): v128 {
  return v128.load(changetype<usize>(from<T>(vector, index)));
}

export function setLanes<T>(vector: StaticArray<T>, index: i32, lanes: v128): void {
  v128.store(changetype<usize>(from<T>(vector, index)), lanes);
}

/** The rest of a vector from `start` on, as a view. Never keep one in a field: the collector would follow it. */
export function from<T>(vector: StaticArray<T>, start: i32): StaticArray<T> {
  return changetype<StaticArray<T>>(changetype<usize>(vector) + ((<usize>start) << alignof<T>()));
}

export function pairSum(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** total + first × second, lane by lane. */
export function plusProduct(total: v128, first: v128, second: v128): v128 {
  return f64x2.add(total, f64x2.mul(first, second));
}

export function dot(first: Doubles, second: Doubles, count: i32): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  for (let index = 0; index < count; index += 4) {
    even = plusProduct(even, pairAt(first, index), pairAt(second, index));
    odd = plusProduct(odd, pairAt(first, index + 2), pairAt(second, index + 2));
  }
  return pairSum(f64x2.add(even, odd));
}

export function mean(values: Doubles, count: i32): f64 {
  let total = f64x2.splat(0);
  for (let index = 0; index < count; index += 2) total = f64x2.add(total, pairAt(values, index));
  return pairSum(total) / count;
}

/** Σ weight × value². */
export function weightedSquares(values: Doubles, weights: Doubles, count: i32): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  for (let index = 0; index < count; index += 4) {
    const first = pairAt(values, index);
    const second = pairAt(values, index + 2);
    even = plusProduct(even, f64x2.mul(first, first), pairAt(weights, index));
    odd = plusProduct(odd, f64x2.mul(second, second), pairAt(weights, index + 2));
  }
  return pairSum(f64x2.add(even, odd));
}

/** target += factor × source. */
export function addScaled(target: Doubles, factor: f64, source: Doubles, count: i32): void {
  const factors = f64x2.splat(factor);
  for (let index = 0; index < count; index += 4) {
    setPair(target, index, plusProduct(pairAt(target, index), factors, pairAt(source, index)));
    setPair(target, index + 2, plusProduct(pairAt(target, index + 2), factors, pairAt(source, index + 2)));
  }
}

export function scale(target: Doubles, factor: f64, count: i32): void {
  const factors = f64x2.splat(factor);
  for (let index = 0; index < count; index += 2) setPair(target, index, f64x2.mul(pairAt(target, index), factors));
}

/** target = first × second, element by element. */
export function multiply(target: Doubles, first: Doubles, second: Doubles, count: i32): void {
  for (let index = 0; index < count; index += 2) {
    setPair(target, index, f64x2.mul(pairAt(first, index), pairAt(second, index)));
  }
}

export function largestMagnitude(values: Doubles, count: i32): f64 {
  let largest = f64x2.splat(0);
  for (let index = 0; index < count; index += 2) largest = f64x2.pmax(largest, f64x2.abs(pairAt(values, index)));
  return max(f64x2.extract_lane(largest, 0), f64x2.extract_lane(largest, 1));
}

export function copy(target: Doubles, source: Doubles, count: i32): void {
  memory.copy(changetype<usize>(target), changetype<usize>(source), (<usize>count) << 3);
}

export function clear(target: Doubles, count: i32): void {
  memory.fill(changetype<usize>(target), 0, (<usize>padded(count)) << 3);
}
