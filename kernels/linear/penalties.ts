import { Doubles, dot, doubles, pairAt, setPair, weightedSquares } from '../algebra/vector';
import { Design } from './design';

/** Σ (lassoⱼ |wⱼ| + ridgeⱼ wⱼ² / 2) over the columns of a design. The last, the intercept, has none. */
export class Penalties {
  readonly lasso: Doubles;
  readonly ridge: Doubles;
  /** Each column's SD times its share of the penalty. */
  private readonly spreads: Doubles;

  /** The plain L1 norm, until it is scaled. */
  constructor(
    private readonly features: i32,
    private readonly shares: Doubles = doubles(0),
    private readonly alpha: f64 = 1,
  ) {
    this.lasso = doubles(features + 1).fill(1, 0, features);
    this.ridge = doubles(features + 1);
    this.spreads = doubles(features + 1);
  }

  /** The elastic net on a feature divided by its SD. Scaling a penalty does that without touching the data. */
  scale(feature: i32, variance: f64): void {
    this.spreads[feature] = this.shares[feature] * sqrt(variance);
    this.lasso[feature] = variance > 0 ? this.alpha * this.spreads[feature] : Infinity;
    this.ridge[feature] = (1 - this.alpha) * this.shares[feature] * variance;
  }

  /** Scales each feature by its weighted variance. */
  standardise(design: Design, weights: Doubles): Penalties {
    const columns = design.columns;
    const people = columns.columns;
    const total = dot(weights, columns.read(this.features), people);
    for (let feature = 0; feature < this.features; feature++) {
      this.scale(feature, varianceOf(columns.read(feature), weights, total, people));
    }
    return this;
  }

  /** The size of each feature's gradient over its L1 penalty, which may be 0. */
  findPulls(downhill: Doubles, pulls: Doubles): void {
    const tiny = f64x2.splat(1e-200);
    for (let feature = 0; feature < this.features; feature += 2) {
      setPair(
        pulls,
        feature,
        f64x2.div(f64x2.abs(pairAt(downhill, feature)), f64x2.add(pairAt(this.lasso, feature), tiny)),
      );
    }
    pulls[this.features] = 0;
  }

  /** The highest penalty at which a feature with this gradient would come in, for α = 1. */
  strongestPull(downhill: Doubles): f64 {
    let strongest = 0.0;
    for (let feature = 0; feature < this.features; feature++) {
      if (this.spreads[feature] > 0) strongest = max(strongest, abs(downhill[feature]) / this.spreads[feature]);
    }
    return strongest;
  }
}

function varianceOf(column: Doubles, weights: Doubles, total: f64, people: i32): f64 {
  const mean = dot(column, weights, people) / total;
  const meanSquare = weightedSquares(column, weights, people) / total;
  const variance = meanSquare - mean * mean;
  return variance > 1e-12 * meanSquare ? variance : 0;
}
