import { Products } from '../algebra/linear-map';
import { addScaled, copy, Doubles, dot, doubles } from '../algebra/vector';
import { Likelihood, SquaredLoss } from './likelihoods';
import { Penalties } from './penalties';
import { QuadraticLasso } from './quadratic-lasso';
import { SparseSolver } from './solver';
import { Trend } from './trend';
import { WorkingSet } from './working-set';

/** A grid whose costs grow by more than this factor has no trend to follow. */
export const COARSE = 1.6;
const LONGEST_STRETCH = 4;
/** The parabola of least squares is the loss itself, so it is worth solving closely. */
const LOOSENESS_OF_SQUARES = 1e-5;

/**
 * The ways in which a sparse fit moves within its working set, towards the minimum of the penalties + cost × loss.
 * Gradients are never old, so an old Hessian slows the steps but cannot change where they end.
 */
export abstract class ProximalNewton extends SparseSolver {
  protected readonly quadratic: QuadraticLasso;
  /** By term, so each level's intercept follows its slopes. */
  readonly values: Doubles;
  /** Xᵀ residuals. Outside the working set it is as of the last survey. */
  protected readonly downhill: Doubles;
  /** Whether that survey was of all features, at the present scores. */
  protected isSurveyed: bool = true;
  protected readonly trend: Trend;
  /** A step's sweeps end when one gains this share of the first. */
  protected looseness: f64;
  protected sinceRefresh: f64 = 0;
  /** The true curvature over that of the working set's Hessian, along the last step. */
  private stiffness: f64 = 1;
  private readonly scoreChange: Doubles;
  /** By place in the working set. */
  private readonly changes: Doubles;

  constructor(
    readonly loss: Likelihood,
    protected readonly penalties: Penalties,
    protected readonly set: WorkingSet,
  ) {
    super(doubles(loss.people));
    const size = set.isMember.length;
    this.quadratic = new QuadraticLasso(size);
    this.values = doubles(size);
    this.downhill = doubles(size);
    this.trend = new Trend(size, loss.people, COARSE);
    this.looseness = loss instanceof SquaredLoss ? LOOSENESS_OF_SQUARES : 1e-3;
    this.changes = doubles(size);
    this.scoreChange = doubles(loss.people);
    loss.evaluate(this.scores);
    if (set.levels === 1) this.stiffness = dot(loss.curvatures, set.curvatures, loss.people) / loss.people;
  }

  deviance(): f64 {
    return this.loss.deviance();
  }

  /** Moves to where the path is heading. Returns whether the grid is fine enough for that. */
  protected extrapolate(cost: f64): bool {
    const set = this.set;
    this.trend.advance(cost, this.scores);
    for (let place = 0; place < set.count; place++) {
      this.changes[place] = this.trend.follow(this.values, set.members[place]);
    }
    if (this.trend.pace === 0) return false;
    set.findScoreChange(this.changes, this.scoreChange);
    addScaled(this.scores, 1, this.scoreChange, this.loss.people);
    this.loss.evaluate(this.scores);
    this.isSurveyed = false;
    return true;
  }

  /** Once classes come apart, a weaker penalty mostly scales the whole model up, which needs no pass over the features. */
  protected stretch(penalty: f64): void {
    const set = this.set;
    let slope = 0.0;
    let bend = 0.0;
    for (let place = set.levels; place < set.count; place++) {
      const value = this.values[set.members[place]];
      if (value === 0) continue;
      slope += penalty * this.penalties.lasso[set.features[place]] * abs(value);
      bend += penalty * this.penalties.ridge[set.features[place]] * value * value;
    }
    if (slope === 0) return;
    copy(this.scoreChange, this.scores, this.loss.people);
    const length = this.loss.descend(this.scores, this.scoreChange, slope + bend, bend, LONGEST_STRETCH, 0.1);
    for (let place = 0; place < set.count; place++) this.values[set.members[place]] *= 1 + length;
    this.isSurveyed = false;
  }

  /** Scores that rounded columns made are made anew for exact ones. */
  protected multiplyBy(products: Products): void {
    const set = this.set;
    const wasRounded = set.products !== set.columns;
    set.products = products;
    if (!wasRounded || products !== set.columns) return;
    for (let place = 0; place < set.count; place++) this.changes[place] = this.values[set.members[place]];
    set.findScoreChange(this.changes, this.scores);
    this.trend.interrupt();
    this.loss.evaluate(this.scores);
    this.isSurveyed = false;
  }

  /** One step, on a new Hessian if the steps since the last have done `patience` times its work. */
  protected advance(penalty: f64, tolerance: f64, patience: f64): f64 {
    const set = this.set;
    this.sinceRefresh += set.extendWork();
    if (!set.isExact && this.sinceRefresh > patience * set.refreshWork()) {
      set.refresh(this.scores, this.loss.curvatures);
      this.quadratic.factor.keepFirst(0);
      this.stiffness = 1;
      set.isExact = this.loss instanceof SquaredLoss;
      this.sinceRefresh = 0;
    }
    set.extend();
    const move = this.step(penalty, tolerance);
    this.sinceRefresh += this.stepWork();
    // While the model is empty, the next penalty often moves nothing, and the last survey still holds.
    if (move > 1e-12) this.isSurveyed = false;
    return move;
  }

  protected stepWork(): f64 {
    return this.quadratic.work + <f64>this.set.columns.columns * (3 * this.set.count + 30 * this.set.levels);
  }

  /** Returns how much the L1 penalty grows from the values to the parabola's minimum. */
  protected solveQuadratic(): f64 {
    const set = this.set;
    const wanted = this.quadratic.values;
    this.quadratic.solve(set.hessian, set.count, this.looseness);
    let growth = 0.0;
    for (let place = 0; place < set.count; place++) {
      const change = abs(wanted[place]) - abs(this.values[set.members[place]]);
      if (change !== 0) growth += this.penalties.lasso[set.features[place]] * change;
    }
    return growth;
  }

  /** Returns the largest move of a score that a whole step makes. */
  private step(penalty: f64, tolerance: f64): f64 {
    const set = this.set;
    const quadratic = this.quadratic;
    const lasso = this.penalties.lasso;
    const ridge = this.penalties.ridge;
    const softness = 1 / this.stiffness;
    for (let place = 0; place < set.count; place++) {
      const term = set.members[place];
      quadratic.values[place] = this.values[term];
      quadratic.downhill[place] = softness * this.downhill[term];
      quadratic.thresholds[place] = softness * penalty * lasso[set.features[place]];
      quadratic.ridges[place] = softness * penalty * ridge[set.features[place]];
    }

    // Along the step the L1 penalty is at most its chord, and the ridge is a parabola.
    let slope = penalty * this.solveQuadratic();
    let bend = 0.0;
    for (let place = 0; place < set.count; place++) {
      const column = set.features[place];
      const value = this.values[set.members[place]];
      const change = quadratic.values[place] - value;
      this.changes[place] = change;
      if (change === 0) continue;
      slope += penalty * ridge[column] * value * change;
      bend += penalty * ridge[column] * change * change;
    }
    set.findScoreChange(this.changes, this.scoreChange);
    const move = this.loss.largestMove(this.scoreChange);
    // A small step is taken whole, so that values end at exactly zero.
    const length = this.loss.descend(this.scores, this.scoreChange, slope, bend, 1, move < tolerance ? 1 : 0.3);
    // One that cannot even descend is lost in rounding.
    if (length === 0 && move < tolerance) return 0;
    for (let place = 0; place < set.count; place++) {
      const term = set.members[place];
      this.values[term] = (1 - length) * this.values[term] + length * quadratic.values[place];
    }
    const actual = this.loss.curvatureAlong(this.scoreChange);
    const assumed = set.curvatureAlong(this.scoreChange);
    if (actual > 0 && assumed > 0) this.stiffness = actual / assumed;
    return move;
  }
}
