import { addScaled, copy, Doubles, dot, doubles, multiply } from '../algebra/vector';
import { Design } from './design';
import { Fold } from './fold';
import { Likelihood } from './likelihoods';
import { Penalties } from './penalties';
import { QuadraticLasso } from './quadratic-lasso';
import { SparseSolver } from './solver';
import { Trend } from './trend';

/** Descent ends when a sweep moves the typical score by this share of the tolerance. */
const LAST_SWEEP = 0.03;

/**
 * A least-squares net on an inner fold of many people. Its squared error is yᵀWy − 2 bᵀw + wᵀHw, with H = XᵀWX and b = XᵀWy,
 * so a penalty costs no pass over those who are trained on. Only the others get scores.
 */
export class GramLasso extends SparseSolver {
  private readonly quadratic: QuadraticLasso;
  private readonly trend: Trend;
  /** b and yᵀWy. */
  private readonly products: Doubles;
  private readonly squares: f64;

  constructor(
    private readonly design: Design,
    private readonly fold: Fold,
    loss: Likelihood,
    private readonly penalties: Penalties,
  ) {
    super(doubles(loss.people));
    const size = design.columns.rows;
    this.quadratic = new QuadraticLasso(size);
    this.trend = new Trend(size, size);
    this.products = doubles(size);
    const weighted = doubles(loss.people);
    multiply(weighted, loss.weights, loss.targets, loss.people);
    this.squares = dot(weighted, loss.targets, loss.people);
    design.columns.times(weighted, this.products);
    addScaled(this.products, -this.products[design.features], fold.means, size);
    copy(this.quadratic.downhill, this.products, size);
    for (let feature = 0; feature < design.features; feature++) penalties.scale(feature, fold.varianceOf(feature));
  }

  solve(cost: f64, tolerance: f64): bool {
    const quadratic = this.quadratic;
    const gram = this.fold.gram;
    this.trend.advance(cost, quadratic.downhill);
    for (let column = 0; column < gram.rows; column++) {
      const heldBack = this.trend.follow(quadratic.values, column);
      if (heldBack !== 0) addScaled(quadratic.downhill, -heldBack, gram.row(column), gram.rows);
      quadratic.thresholds[column] = this.penalties.lasso[column] / cost;
      quadratic.ridges[column] = this.penalties.ridge[column] / cost;
    }
    quadratic.negligible = this.fold.weight * (LAST_SWEEP * tolerance) * (LAST_SWEEP * tolerance);
    quadratic.solve(gram, gram.rows, 0);
    this.fold.scoreHeldOut(quadratic.values, this.scores);
    return quadratic.hasConverged;
  }

  /** The quadratic's gradient is b − Hw. */
  deviance(): f64 {
    const size = this.design.columns.rows;
    const values = this.quadratic.values;
    return this.squares - dot(values, this.products, size) - dot(values, this.quadratic.downhill, size);
  }

  coefficients(): Doubles {
    const values = this.quadratic.values;
    return this.design.uncentre(
      values,
      values[this.design.features] - dot(values, this.fold.means, this.design.features),
    );
  }

  strongestPull(): f64 {
    return this.penalties.strongestPull(this.quadratic.downhill);
  }
}
