import { LinearMap, Products } from '../algebra/linear-map';
import { addScaled, Doubles, dot, doubles, largestMagnitude, mean, multiply, weightedSquares } from '../algebra/vector';
import { Loss } from './loss';
import { LONGEST_ON_TRAIL, Trail } from './trail';

/** Coefficients on their way to the minimum of loss + penalty × ‖slopes‖² / 2. A solver chooses the directions. */
export class RidgeModel {
  readonly size: i32;
  /** The slopes, then the intercept. */
  readonly coefficients: Doubles;
  /** 1 for each slope, 0 for the intercept. */
  readonly penalised: Doubles;
  readonly direction: Doubles;
  /** How many directions the last step went. */
  stepLength: f64 = 0;
  /** The columns, or a rounded copy. */
  products: Products;
  private readonly slopes: Doubles;
  private readonly scoreChange: Doubles;
  private readonly coefficientTrail: Trail;
  private readonly scoreTrail: Trail;

  /** `columns` has a row for each coefficient. */
  constructor(
    readonly columns: LinearMap,
    readonly scores: Doubles,
  ) {
    const size = columns.rows;
    const penalised = doubles(size);
    for (let column = 0; column < size - 1; column++) penalised[column] = 1;
    this.products = columns;
    this.size = size;
    this.penalised = penalised;
    this.coefficients = doubles(size);
    this.direction = doubles(size);
    this.slopes = doubles(size);
    this.scoreChange = doubles(columns.columns);
    this.coefficientTrail = new Trail(size);
    this.scoreTrail = new Trail(columns.columns);
  }

  /** Goes back to the exact columns, and the scores that they give. */
  stopRounding(): void {
    if (this.products === this.columns) return;
    this.products = this.columns;
    this.columns.transposeTimes(this.coefficients, this.scores);
  }

  /** downhill = Xᵀ residuals − penalty × slopes. */
  negativeGradient(loss: Loss, penalty: f64, downhill: Doubles): void {
    this.products.times(loss.residuals, downhill);
    multiply(this.slopes, this.coefficients, this.penalised, this.size);
    addScaled(downhill, -penalty, this.slopes, this.size);
  }

  /** Steps along `direction`, from the latest gradient. Returns the largest move of a score, a whole step's at least. */
  step(loss: Loss, penalty: f64, shrink: f64): f64 {
    this.products.transposeTimes(this.direction, this.scoreChange);
    this.descend(loss, penalty, Infinity, shrink);
    return max(1, this.stepLength) * largestMagnitude(this.scoreChange, loss.people);
  }

  /** Moves from zero to the best model without slopes, which takes no pass over the rows. */
  fitIntercept(loss: Loss): void {
    const sign = Math.sign(mean(loss.residuals, loss.people));
    this.direction[this.size - 1] = sign;
    this.scoreChange.fill(sign, 0, loss.people);
    this.descend(loss, 0, Infinity, 1e-6);
    this.markSolution();
  }

  /** Goes on along the line through the last two solutions. */
  extrapolate(loss: Loss, penalty: f64): void {
    this.markSolution();
    multiply(this.slopes, this.coefficients, this.penalised, this.size);
    this.descend(loss, penalty, LONGEST_ON_TRAIL, 0.1);
  }

  /** The direction becomes the way here from the solution before. */
  private markSolution(): void {
    this.coefficientTrail.advance(this.coefficients, this.direction);
    this.scoreTrail.advance(this.scores, this.scoreChange);
  }

  private descend(loss: Loss, penalty: f64, longest: f64, shrink: f64): void {
    const slope = penalty * dot(this.slopes, this.direction, this.size);
    const bend = penalty * weightedSquares(this.direction, this.penalised, this.size);
    this.stepLength = loss.descend(this.scores, this.scoreChange, slope, bend, longest, shrink);
    addScaled(this.coefficients, this.stepLength, this.direction, this.size);
  }
}
