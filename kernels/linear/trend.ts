import { addScaled, Doubles, dot, doubles } from '../algebra/vector';
import { Trail } from './trail';

const QUICKEST_PACE = 1.05;

/**
 * On a fine and even grid of costs, the next solution is close to the last plus its change from the one before.
 * Scores and the like are linear in the values, so such an `image` of them is carried along with no pass over the features.
 */
export class Trend {
  /** The values at the solution before the last. */
  readonly earlier: Doubles;
  /** The next change over the last, or 0 if the grid is not fine. */
  pace: f64 = 0;
  /** The cost over the one before. */
  ratio: f64 = 0;
  private readonly trail: Trail;
  private change: Doubles;
  private earlierChange: Doubles;
  private lastCost: f64 = 0;

  constructor(
    values: i32,
    private readonly size: i32,
    private readonly coarsestRatio: f64 = Infinity,
  ) {
    this.earlier = doubles(values);
    this.trail = new Trail(size);
    this.change = doubles(size);
    this.earlierChange = doubles(size);
  }

  /** To be called when the image has been made anew. */
  interrupt(): void {
    this.ratio = 0;
  }

  /** Moves the image on towards `cost`. */
  advance(cost: f64, image: Doubles): void {
    const ratio = cost / this.lastCost;
    const isFine = ratio > 1 && ratio < this.coarsestRatio && abs(ratio - this.ratio) < 1e-6;
    this.lastCost = cost;
    this.ratio = ratio;
    const change = this.earlierChange;
    const before = this.change;
    this.change = change;
    this.earlierChange = before;
    this.trail.advance(image, change);
    // Least squares moves in step with the penalty, and classes that come apart with its logarithm.
    const lastPace = dot(change, before, this.size) / (dot(before, before, this.size) + 1e-300);
    this.pace = isFine ? min(max(lastPace, 1 / ratio), QUICKEST_PACE) : 0;
    addScaled(image, this.pace, change, this.size);
  }

  /** Moves one value on likewise, but not through zero. Returns by how much it then differs from what the image assumes. */
  follow(values: Doubles, index: i32): f64 {
    const value = values[index];
    const onward = value + this.pace * (value - this.earlier[index]);
    this.earlier[index] = value;
    values[index] = onward * value > 0 ? onward : 0;
    return values[index] - onward;
  }
}
