import { Floats, fourAt, fourSum, setFour } from '../algebra/floats';
import { Places, Products } from '../algebra/linear-map';
import { Dense } from '../algebra/matrix';
import { addScaled, clear, Doubles, doubles, padded, pairAt, setPair } from '../algebra/vector';
import { Design } from './design';
import { Loss } from './loss';
import { Penalties } from './penalties';
import { Solver } from './solver';
import { Trend } from './trend';

const SWEEPS = 2;

/**
 * Follows a path of evenly falling penalties loosely, for a fixed effort at each: one Newton step, by two sweeps of
 * coordinate descent in single precision, from where the last two solutions point. It is good for ranking penalties.
 */
export class LassoSketch extends Solver {
  private readonly columns: Dense<f32>;
  private products: Products;
  private readonly trend: Trend;
  /** By column of the design, so the intercept is last. */
  private readonly values: Doubles;
  private readonly downhill: Doubles;
  /** The columns that move, and by how much. */
  private readonly members: Places;
  private readonly changes: Doubles;
  /** 1 / Σ curvature × x², for each member. */
  private readonly softnesses: Doubles;
  /** The residuals of the quadratic model, and its curvatures. */
  private readonly residuals: Floats;
  private readonly curvatures: Floats;
  private readonly scoreChange: Doubles;

  constructor(
    private readonly design: Design,
    private readonly loss: Loss,
    private readonly penalties: Penalties,
  ) {
    super(doubles(loss.people));
    const size = design.features + 1;
    this.columns = design.floatColumns();
    this.products = design.columns;
    this.trend = new Trend(size, loss.people);
    this.values = doubles(size);
    this.downhill = doubles(size);
    this.members = new StaticArray<i32>(padded(size));
    this.changes = doubles(size);
    this.softnesses = doubles(size);
    this.residuals = new StaticArray<f32>(padded(loss.people));
    this.curvatures = new StaticArray<f32>(padded(loss.people));
    this.scoreChange = doubles(loss.people);
  }

  solve(cost: f64, _tolerance: f64): bool {
    this.products = this.productsFor(true, this.design, this.design.columns);
    this.extrapolate(cost);
    const count = this.gather(1 / cost);
    for (let sweep = 0; sweep < SWEEPS; sweep++) this.sweep(count, 1 / cost);
    this.advance(count, 1 / cost);
    return true;
  }

  coefficients(): Doubles {
    return this.design.uncentre(this.values, this.values[this.design.features]);
  }

  protected roundsColumns(design: Design): bool {
    return design.hasRoomForRounded;
  }

  private extrapolate(cost: f64): void {
    this.trend.advance(cost, this.scores);
    let count = 0;
    for (let column = 0; column < this.columns.rows; column++) {
      this.members[count] = column;
      this.changes[count] = this.trend.follow(this.values, column);
      count += <i32>(this.changes[count] !== 0);
    }
    this.findScoreChange(count);
    addScaled(this.scores, 1, this.scoreChange, this.loss.people);
    this.loss.evaluate(this.scores);
  }

  /** Starts a quadratic model among the features that are in, or pull harder than the penalty. Returns how many. */
  private gather(penalty: f64): i32 {
    for (let person = 0; person < this.loss.people; person += 2) {
      setPair(this.residuals, person, pairAt(this.loss.residuals, person));
      setPair(this.curvatures, person, pairAt(this.loss.curvatures, person));
    }
    this.products.times(this.loss.residuals, this.downhill);
    let count = 0;
    for (let column = this.columns.rows - 1; column >= 0; column--) {
      this.members[count] = column;
      count +=
        <i32>(this.values[column] !== 0) | <i32>(abs(this.downhill[column]) > penalty * this.penalties.lasso[column]);
    }
    for (let place = 0; place < count; place++) {
      const stiffness = weightedSquare(this.columns.row(this.members[place]), this.curvatures);
      this.softnesses[place] = stiffness > 0 ? 1 / stiffness : 0;
    }
    clear(this.changes, count);
    return count;
  }

  private sweep(count: i32, penalty: f64): void {
    let moved = this.columns.row(0);
    let change = 0.0;
    for (let place = 0; place < count; place++) {
      const member = this.members[place];
      const column = this.columns.row(member);
      const value = this.values[member] + this.changes[place];
      const reach = this.softnesses[place] * penalty * this.penalties.lasso[member];
      const unshrunken = value + this.softnesses[place] * this.productAfter(moved, change, column);
      const wanted = shrunken(unshrunken, reach);
      change = wanted - value;
      moved = column;
      this.changes[place] = wanted - this.values[member];
    }
    this.productAfter(moved, change, moved);
  }

  /** One pass takes the `change` in the `moved` column's value out of the residuals, and multiplies them by the `next`. */
  private productAfter(moved: Floats, change: f64, next: Floats): f64 {
    const residuals = this.residuals;
    const curvatures = this.curvatures;
    const changes = f32x4.splat(<f32>change);
    let total = f32x4.splat(0);
    for (let person = 0, people = residuals.length; person < people; person += 4) {
      const explained = f32x4.mul(changes, f32x4.mul(fourAt(curvatures, person), fourAt(moved, person)));
      const left = f32x4.sub(fourAt(residuals, person), explained);
      setFour(residuals, person, left);
      total = f32x4.add(total, f32x4.mul(left, fourAt(next, person)));
    }
    return fourSum(total);
  }

  /** Makes as much of the changes as the true loss bears out. */
  private advance(count: i32, penalty: f64): void {
    let slope = 0.0;
    for (let place = 0; place < count; place++) {
      const value = this.values[this.members[place]];
      slope += penalty * this.penalties.lasso[this.members[place]] * (abs(value + this.changes[place]) - abs(value));
    }
    this.findScoreChange(count);
    const length = this.loss.descend(this.scores, this.scoreChange, slope, 0, 1, 1);
    for (let place = 0; place < count; place++) this.values[this.members[place]] += length * this.changes[place];
  }

  private findScoreChange(count: i32): void {
    for (let spare = count; spare < padded(count); spare++) this.changes[spare] = 0;
    this.products.chosenTransposeTimes(this.members, count, this.changes, this.scoreChange);
  }
}

/** `value`, brought up to `reach` nearer to zero. Lanes have a minimum and maximum that need no branch. */
function shrunken(value: f64, reach: f64): f64 {
  const bounded = f64x2.pmin(f64x2.pmax(f64x2.splat(value), f64x2.splat(-reach)), f64x2.splat(reach));
  return value - f64x2.extract_lane(bounded, 0);
}

function weightedSquare(values: Floats, weights: Floats): f64 {
  let total = f32x4.splat(0);
  for (let index = 0, count = weights.length; index < count; index += 4) {
    const four = fourAt(values, index);
    total = f32x4.add(total, f32x4.mul(f32x4.mul(four, four), fourAt(weights, index)));
  }
  return fourSum(total);
}
