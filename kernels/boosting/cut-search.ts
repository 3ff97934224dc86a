import { Floats, fourAt, largestLane, setFour } from '../algebra/floats';
import { Random } from '../algebra/random';
import { padded } from '../algebra/vector';
import { Derivatives } from './derivatives';
import { Node } from './node';
import { Settings } from './settings';
import { COUNT, GRADIENT, HESSIAN, LEAST_HESSIAN, MOST_BINS, Totals } from './sums';

/**
 * Finds one node's best cut. With G and H the sums of gradients and hessians, a = H_left + λ, b = H_right + λ and S = a + b,
 *   gain = G_left² / a + G_right² / b − G² / (H + λ) = S × merit + G² / S − G² / (H + λ),
 *   merit = (G_left − a G / S)² / (a b).
 * Only the merit depends on the cut, and it loses few digits in single precision.
 */
export class CutSearch {
  private node: Node = new Node();
  /** λ, in the units of the whole numbers. */
  private penalty: f64 = 0;
  // The same in every lane. As fields they are worked out once: V8 would move a formula into the loop that uses it.
  private penalties: v128 = f32x4.splat(0);
  private totalHessian: v128 = f32x4.splat(0);
  private slope: v128 = f32x4.splat(0);
  private leastProduct: v128 = f32x4.splat(0);
  private countShift: v128 = i32x4.splat(0);
  private countLimit: v128 = i32x4.splat(0);
  private readonly merits: Floats = new StaticArray<f32>(4 * MOST_BINS);
  /** 1 for each feature that the node tries, else 0. */
  private readonly tried: Floats;
  private readonly candidates: StaticArray<i32>;

  constructor(private readonly features: i32) {
    this.tried = new StaticArray<f32>(padded(features) + 4);
    this.candidates = new StaticArray<i32>(features);
  }

  start(node: Node, settings: Settings, derivatives: Derivatives, random: Random): void {
    const penalty = settings.penalty * derivatives.hessianScale;
    const total = max(1, <f64>i32x4.extract_lane(node.sums, HESSIAN) + 2 * penalty);
    const fewest = settings.fewestInLeaf;
    this.node = node;
    this.penalty = penalty;
    this.penalties = f32x4.splat(<f32>penalty);
    this.totalHessian = f32x4.splat(<f32>total);
    this.slope = f32x4.splat(<f32>(<f64>i32x4.extract_lane(node.sums, GRADIENT) / total));
    this.leastProduct = f32x4.splat(<f32>(LEAST_HESSIAN * derivatives.hessianScale * total));
    // Shifted so that too few on the left wrap round to the top, and one comparison checks both sides.
    this.countShift = i32x4.splat(i32.MIN_VALUE - fewest);
    this.countLimit = i32x4.splat(i32.MIN_VALUE + i32x4.extract_lane(node.sums, COUNT) - 2 * fewest + 1);
    this.drawFeatures(settings.tried, random);
  }

  /** Tries every cut of the four features from `first` on, given their running totals. */
  search(first: i32, totals: Totals, bins: i32): void {
    const merits = this.merits;
    const penalties = this.penalties;
    const totalHessian = this.totalHessian;
    const slope = this.slope;
    const leastProduct = this.leastProduct;
    const countShift = this.countShift;
    const countLimit = this.countLimit;
    let best = f32x4.splat(0);
    for (let place = 0, upTo = totals, end = 4 * (bins - 1); place < end; place += 4, upTo = upTo.after(1)) {
      const left = f32x4.add(f32x4.convert_i32x4_s(upTo.hessians), penalties);
      const excess = f32x4.sub(f32x4.convert_i32x4_s(upTo.gradients), f32x4.mul(left, slope));
      const product = f32x4.pmax(f32x4.mul(left, f32x4.sub(totalHessian, left)), leastProduct);
      const isAllowed = i32x4.gt_s(countLimit, i32x4.add(upTo.counts, countShift));
      const merit = v128.and(f32x4.div(f32x4.mul(excess, excess), product), isAllowed);
      setFour(merits, place, merit);
      // Floats above zero are in the same order as their bits.
      best = i32x4.max_s(best, merit);
    }
    this.keepIfBetter(first, f32x4.mul(best, fourAt(this.tried, first)));
  }

  /** Turns the best merit into a gain, in the units of the loss. */
  finish(derivatives: Derivatives): void {
    const node = this.node;
    const gradient = <f64>i32x4.extract_lane(node.sums, GRADIENT);
    const own = max(1, <f64>i32x4.extract_lane(node.sums, HESSIAN) + this.penalty);
    const total = own + this.penalty;
    const unsplit = (gradient * gradient) / own;
    const gain = total * node.merit + (gradient * gradient) / total - unsplit;
    // Where all have the same gradient, rounding alone gives a merit.
    const isReal = node.merit > 0 && gain > 1e-9 * unsplit;
    node.gain = isReal ? (gain * derivatives.hessianScale) / derivatives.gradientScale / derivatives.gradientScale : 0;
  }

  /** A tie goes to the first feature, and then to its lowest bin. */
  private keepIfBetter(first: i32, bestOfEach: v128): void {
    const node = this.node;
    const largest = largestLane(bestOfEach);
    if (f32x4.extract_lane(largest, 0) <= node.merit) return;
    const lane = ctz(i32x4.bitmask(f32x4.eq(bestOfEach, largest)));
    node.merit = f32x4.extract_lane(largest, 0);
    node.feature = first + lane;
    node.bin = 0;
    while (this.merits[4 * node.bin + lane] !== node.merit) node.bin++;
  }

  private drawFeatures(count: i32, random: Random): void {
    const features = this.features;
    this.tried.fill(<f32>(count === features), 0, features);
    if (count === features) return;
    for (let feature = 0; feature < features; feature++) this.candidates[feature] = feature;
    random.drawToFront(this.candidates, features, count);
    for (let place = 0; place < count; place++) this.tried[this.candidates[place]] = 1;
  }
}
