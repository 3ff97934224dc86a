import { Products } from '../algebra/linear-map';
import { addScaled, Doubles, dot, doubles, from } from '../algebra/vector';
import { admissionBar } from './admission';
import { Design } from './design';
import { Likelihood, SquaredLoss } from './likelihoods';
import { Penalties } from './penalties';
import { QuadraticLasso } from './quadratic-lasso';
import { pullOf, Shortlist } from './shortlist';
import { ROUGH_TOLERANCE, SparseSolver } from './solver';
import { Trend } from './trend';
import { WorkingSet } from './working-set';

const MOST_ITERATIONS = 2000;
const FEWEST_ADMITTED = 16;
const LEAST_RATE = 0.1;
/** The parabola of least squares is the loss itself, so it is worth solving closely. */
const LOOSENESS_OF_SQUARES = 1e-5;
/** A step has stalled when it is this share of the last, and within so many tolerances. */
const STALLED = 0.9;
const STALLED_WITHIN = 1000;
const MOST_STALLS = 2;
/** Where the path is heading, features join at this share of the penalty. */
const NEARLY_IN = 0.97;
/** Scores may then move by so many tolerances before the other features need another look. */
const UNSURVEYED_MOVE = 25;

/**
 * Minimises the penalties + cost × loss by proximal Newton steps on a working set.
 * Gradients are exact, so an old Hessian slows the steps but cannot change where they end.
 */
export class Lasso extends SparseSolver {
  protected quadratic: QuadraticLasso;
  /** By term, so each level's intercept follows its slopes. */
  readonly values: Doubles;
  /** Xᵀ residuals. Outside the working set it is as of the last survey. */
  protected readonly downhill: Doubles;
  /** Its size over each column's L1 penalty, as of the last survey. */
  protected readonly pulls: Doubles;
  private readonly scoreChange: Doubles;
  /** By place in the working set. */
  private readonly changes: Doubles;
  /** A step's sweeps end when one gains this share of the first. */
  protected looseness: f64 = 1e-3;
  /** The true curvature over that of the working set's Hessian, along the last step. */
  private stiffness: f64 = 1;
  protected sinceRefresh: f64 = 0;
  private readonly trend: Trend;
  private isExtrapolated: bool = false;
  /** A move over the one before it, when last there were two. */
  private rate: f64 = 1;
  protected shortlist: Shortlist | null = null;
  /** Whether the last survey was of all features, at the present scores. */
  private isSurveyed: bool = true;
  /** Whether the last admission left out features that wanted to join. */
  private isCrowded: bool = false;

  constructor(
    protected readonly design: Design,
    readonly loss: Likelihood,
    private readonly penalties: Penalties,
    protected readonly set: WorkingSet,
  ) {
    super(doubles(loss.people));
    const size = set.isMember.length;
    this.quadratic = new QuadraticLasso(size);
    this.values = doubles(size);
    this.downhill = doubles(size);
    this.pulls = doubles(size);
    this.trend = new Trend(size, loss.people);
    this.changes = doubles(size);
    this.scoreChange = doubles(loss.people);
    loss.evaluate(this.scores);
    if (set.levels === 1) this.stiffness = dot(loss.curvatures, set.curvatures, loss.people) / loss.people;
    if (set.levels === 1 && design.isVast) this.shortlist = new Shortlist(design.columns);
    this.survey();
  }

  solve(cost: f64, tolerance: f64): bool {
    const penalty = 1 / cost;
    const set = this.set;
    const surveyWork = <f64>set.levels * set.columns.rows * set.columns.columns;
    // A new Hessian, or a survey of all features, is worth its work once the steps since the last have done as much.
    let sinceSurvey = 0.0;
    let lastMove = 0.0;
    const isRough = tolerance >= ROUGH_TOLERANCE;
    let unsurveyed = 0.0;
    let stalls = 0;
    this.multiplyBy(this.productsFor(isRough && set.levels === 1, this.design, set.columns));
    if (this.start(cost, tolerance)) return true;
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      const patience = iteration > 0 && lastMove < 10 * tolerance ? 3.0 : 1.5;
      const move = this.advance(penalty, tolerance, patience);
      // Steps that no longer shrink may be chasing the rounding.
      stalls += <i32>(iteration > 0 && move > STALLED * lastMove && move < STALLED_WITHIN * tolerance);
      if (stalls === MOST_STALLS) this.multiplyBy(this.productsFor(false, this.design, set.columns));
      if (lastMove > 0) this.rate = max(move / lastMove, LEAST_RATE);
      // Along a fine path, one step is often enough for a rough fit, and a new Hessian could not have spared it.
      if (iteration === 0 && this.isExtrapolated) this.sinceRefresh -= this.stepWork();
      const isFollowing = isRough && this.isExtrapolated;
      const settled =
        this.hasSettled(move, lastMove, tolerance) || (isFollowing && move * this.rate < tolerance * (1 - this.rate));
      lastMove = move;
      unsurveyed += move;
      if (move > 1e-12) this.isSurveyed = false;
      if (settled && isFollowing && !this.isCrowded && unsurveyed < UNSURVEYED_MOVE * tolerance) return true;
      sinceSurvey += this.stepWork();
      if (settled || sinceSurvey > 3 * surveyWork) {
        sinceSurvey = 0;
        // While the model is empty, the next penalty often moves nothing, and the last survey still holds.
        if (!this.isSurveyed) this.review(penalty, tolerance);
        unsurveyed = 0;
        if (this.admit(penalty) === 0 && settled) return true;
      } else {
        set.findProducts(this.loss.residuals, this.downhill);
      }
    }
    return false;
  }

  coefficients(): Doubles {
    return this.design.uncentre(this.values, this.values[this.design.features]);
  }

  strongestPull(): f64 {
    let strongest = 0.0;
    for (let level = 0; level < this.set.levels; level++) {
      strongest = max(strongest, this.penalties.strongestPull(from(this.downhill, level * this.set.termStride)));
    }
    return strongest;
  }

  deviance(): f64 {
    return this.loss.deviance();
  }

  protected roundsColumns(design: Design): bool {
    return design.hasRoomForRounded;
  }

  /** Readies the working set and its gradient for a new cost. Returns whether that has already solved it. */
  protected start(cost: f64, tolerance: f64): bool {
    this.isExtrapolated = this.extrapolate(cost);
    if (!this.isSurveyed) this.review(1 / cost, tolerance);
    this.admit((this.isExtrapolated ? NEARLY_IN : 1) / cost);
    return false;
  }

  /** Scores that rounded columns made are made anew for exact ones. */
  private multiplyBy(products: Products): void {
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
    return move;
  }

  private stepWork(): f64 {
    return this.quadratic.work + <f64>this.set.columns.columns * (3 * this.set.count + 30 * this.set.levels);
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

  private review(penalty: f64, tolerance: f64): void {
    const shortlist = this.shortlist;
    const residuals = this.loss.residuals;
    if (shortlist && tolerance >= ROUGH_TOLERANCE && shortlist.holds(residuals, penalty)) {
      shortlist.survey(residuals, this.penalties.lasso, this.downhill, this.pulls);
      this.set.findProducts(residuals, this.downhill);
    } else {
      this.survey();
      this.isSurveyed = true;
      if (shortlist) shortlist.drawUp(this.pulls, residuals, penalty);
    }
  }

  protected survey(): void {
    const columns = this.set.columns;
    const lasso = this.penalties.lasso;
    this.set.findAllProducts(this.loss.residuals, this.downhill);
    for (let level = 0; level < this.set.levels; level++) {
      const downhill = from(this.downhill, level * this.set.termStride);
      const pulls = from(this.pulls, level * this.set.termStride);
      for (let feature = 0; feature < columns.rows - 1; feature++) {
        pulls[feature] = pullOf(downhill[feature], lasso[feature]);
      }
    }
  }

  /**
   * Drops idle members, and adds features that pull harder than the penalty. Only the strongest come in at a time,
   * since correlated features all pull at first, and few of them stay. Returns how many were added.
   */
  protected admit(penalty: f64): i32 {
    const set = this.set;
    for (let place = set.count - 1; place >= set.levels; place--) {
      const term = set.members[place];
      if (this.values[term] !== 0 || this.trend.earlier[term] !== 0 || this.pulls[term] >= 0.8 * penalty) continue;
      set.remove(place);
      this.quadratic.factor.replace(place, set.count);
    }
    const before = set.count;
    const most = max(FEWEST_ADMITTED, this.design.isWide ? before / 4 : before);
    const bar = admissionBar(this.pulls, set.isMember, penalty, most);
    this.isCrowded = bar > penalty;
    for (let term = 0; term < set.isMember.length; term++) {
      if (this.pulls[term] > bar && !set.isMember[term]) set.add(term);
    }
    return set.count - before;
  }

  /** Returns how much the L1 penalty grows from the values to the parabola's minimum. */
  protected solveQuadratic(): f64 {
    const set = this.set;
    const wanted = this.quadratic.values;
    this.quadratic.solve(
      set.hessian,
      set.count,
      this.loss instanceof SquaredLoss ? LOOSENESS_OF_SQUARES : this.looseness,
    );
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
