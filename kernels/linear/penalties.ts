import { Doubles, dot, doubles, weightedSquares } from '../algebra/vector';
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
      const column = columns.read(feature);
      const mean = dot(column, weights, people) / total;
      const meanSquare = weightedSquares(column, weights, people) / total;
      const variance = meanSquare - mean * mean;
      this.scale(feature, variance > 1e-12 * meanSquare ? variance : 0);
    }
    return this;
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
