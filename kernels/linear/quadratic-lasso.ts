import { Places } from '../algebra/linear-map';
import { Matrix } from '../algebra/matrix';
import { Random } from '../algebra/random';
import { addScaled, copy, Doubles, doubles, largestMagnitude } from '../algebra/vector';
import { SupportFactor } from './support-factor';

const MOST_SWEEPS = 2000;
/** Shuffled sweeps can be a hundred times fewer on correlated columns. With so few columns, solving exactly is quicker. */
const MOST_IN_ORDER = 100;
/** One so small is always solved exactly, since sweeps can seem to be done while they crawl. */
const SMALL_SUPPORT = 40;

/**
 * Minimises wᵀ H w / 2 − bᵀ w + Σ (thresholdⱼ |wⱼ| + ridgeⱼ wⱼ² / 2), given `values` = w and `downhill` = b − H w, and updates both.
 * Coordinate descent finds the support. Where it crawls, as it does on correlated columns, the support is solved exactly.
 */
export class QuadraticLasso {
  readonly values: Doubles;
  readonly downhill: Doubles;
  readonly thresholds: Doubles;
  readonly ridges: Doubles;
  /** The multiplications of the last `solve`, roughly. */
  work: f64 = 0;
  crawled: bool = false;
  /** A gain that is not worth further sweeps. */
  negligible: f64 = 0;
  hasConverged: bool = true;
  private hessian: Matrix = new Matrix(0, 0);
  private count: i32 = 0;
  /** Whoever changes the Hessian tells this. */
  readonly factor: SupportFactor;
  private readonly direction: Doubles;
  private readonly reached: Doubles;
  private readonly order: Places;
  private readonly random: Random = new Random();

  constructor(capacity: i32) {
    this.values = doubles(capacity);
    this.downhill = doubles(capacity);
    this.thresholds = doubles(capacity);
    this.ridges = doubles(capacity);
    this.direction = doubles(capacity);
    this.reached = doubles(capacity);
    this.factor = new SupportFactor(capacity);
    this.order = new StaticArray<i32>(capacity);
  }

  /** Stops when a sweep gains only `share` of the first sweep's gain. */
  solve(hessian: Matrix, count: i32, share: f64): void {
    this.hessian = hessian;
    this.count = count;
    this.work = 0;
    for (let place = 0; place < count; place++) this.order[place] = place;
    let gain = this.sweep(0);
    // Sweeps that crawled on the last problem will crawl on this one, so they get less patience.
    const patience = this.crawled || this.supportSize() <= SMALL_SUPPORT ? 2 : 4 + count / 25;
    const enough = share * gain + this.negligible / 10 + 1e-24;
    this.hasConverged = true;
    for (let sweeps = 2; sweeps < MOST_SWEEPS; sweeps++) {
      if (sweeps >= patience && (sweeps - patience) % 2 === 0) {
        this.solveSupport();
        if (sweeps > 2) this.crawled = true;
      }
      const lastGain = gain;
      gain = this.sweep(enough / (2 * count));
      // Gains that shrink by a factor ρ add up to 1 / (1 − ρ) of this one.
      if (gain <= enough || gain * lastGain < this.negligible * (lastGain - gain)) return;
    }
    this.hasConverged = false;
  }

  /** Returns Σ Hⱼⱼ changeⱼ², which is at most twice the fall in the objective. Changes that gain under `least` are not made. */
  private sweep(least: f64): f64 {
    let gain = 0.0;
    if (!this.crawled && this.count > MOST_IN_ORDER) this.random.drawToFront(this.order, this.count, this.count);
    for (let turn = 0; turn < this.count; turn++) {
      const place = this.order[turn];
      const curvature = this.hessian.row(place)[place];
      if (curvature <= 0) continue;
      const pull = this.downhill[place] + curvature * this.values[place];
      const excess = abs(pull) - this.thresholds[place];
      const wanted = excess > 0 ? copysign(excess, pull) / (curvature + this.ridges[place]) : 0;
      const change = wanted - this.values[place];
      const own = curvature * change * change;
      gain += own;
      if (own > least || (wanted === 0 && change !== 0)) this.move(place, change);
    }
    return gain;
  }

  private supportSize(): i32 {
    let size = 0;
    for (let place = 0; place < this.count; place++) size += <i32>(this.values[place] !== 0);
    return size;
  }

  private move(place: i32, change: f64): void {
    this.values[place] += change;
    this.work += 2 * this.count;
    addScaled(this.downhill, -change, this.hessian.row(place), this.count);
  }

  /** Newton's step with the signs fixed. A value that reaches zero on the way leaves the support, and the step goes on. */
  private solveSupport(): void {
    const factor = this.factor;
    const places = factor.places;
    const direction = this.direction;
    const reached = this.reached;
    factor.work = 0;
    factor.update(this.hessian, this.count, this.values, this.ridges);
    copy(reached, this.values, this.count);
    // The share of the gradient that is left.
    for (let left = 1.0; left > 0; ) {
      for (let index = 0; index < factor.size; index++) direction[index] = left * this.netPull(places[index]);
      factor.solve(direction, this.ridges);
      let length = 1.0;
      let first = -1;
      for (let index = 0; index < factor.size; index++) {
        const value = reached[places[index]];
        if (value * (value + length * direction[index]) > 0 || this.thresholds[places[index]] === 0) continue;
        length = value === 0 ? 0 : -value / direction[index];
        first = index;
      }
      for (let index = 0; index < factor.size; index++) reached[places[index]] += length * direction[index];
      left *= 1 - length;
      if (first < 0) break;
      reached[places[first]] = 0;
      factor.drop(first);
    }
    this.moveTo(reached);
    this.work += factor.work;
  }

  /** Many moves at once, four rows of the Hessian at a time. */
  private moveTo(values: Doubles): void {
    const falls = this.direction;
    for (let first = 0; first < this.count; first += 4) {
      for (let at = 0; at < 4; at++)
        falls[at] = first + at < this.count ? this.values[first + at] - values[first + at] : 0;
      if (largestMagnitude(falls, 4) === 0) continue;
      this.hessian.addFourRows(first, falls, this.count, this.downhill);
      this.work += 4 * this.count;
    }
    copy(this.values, values, this.count);
  }

  /** Minus the objective's slope in a value that is not zero. */
  private netPull(place: i32): f64 {
    const value = this.values[place];
    return this.downhill[place] - copysign(this.thresholds[place], value) - this.ridges[place] * value;
  }
}
