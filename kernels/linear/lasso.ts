import { Doubles, doubles, from } from '../algebra/vector';
import { Admission } from './admission';
import { Design } from './design';
import { Likelihood } from './likelihoods';
import { Penalties } from './penalties';
import { COARSE, ProximalNewton } from './proximal-newton';
import { Shortlist } from './shortlist';
import { ROUGH_TOLERANCE } from './solver';
import { WorkingSet } from './working-set';

const MOST_ITERATIONS = 2000;
const FEWEST_ADMITTED = 16;
const LEAST_RATE = 0.1;
/** With so many features a person, few of them are ever close to coming in. */
const WIDE_FOR_SHORTLIST = 8;
/** A fit is delicate once a column has only this share of its curvature to itself, or a cost has taken so many steps. */
const LEAST_OWN_SHARE = 0.01;
const MOST_QUICK_STEPS = 25;
/** Where the path is heading, features join at this share of the penalty. */
const NEARLY_IN = 0.97;
/** Scores may then move by so many tolerances before the other features need another look. */
const UNSURVEYED_MOVE = 10;

/** Minimises the penalties + cost × loss. Between steps on a working set, it surveys the other features and admits some. */
export class Lasso extends ProximalNewton {
  /** The size of each term's gradient over its L1 penalty, as of the last survey. */
  protected readonly pulls: Doubles;
  private shortlist: Shortlist | null = null;
  private readonly admission: Admission;
  /** A delicate fit takes no short cuts: 16 bits would not do, and a short step may hide a long way to go. */
  private isDelicate: bool = false;
  private isExtrapolated: bool = false;
  /** A move over the one before it, when last there were two. */
  private rate: f64 = 1;

  constructor(
    protected readonly design: Design,
    loss: Likelihood,
    penalties: Penalties,
    set: WorkingSet,
  ) {
    super(loss, penalties, set);
    const pulls = doubles(set.isMember.length);
    this.pulls = pulls;
    this.admission = new Admission(set, pulls);
    if (set.levels === 1 && design.features >= WIDE_FOR_SHORTLIST * design.people)
      this.shortlist = new Shortlist(design.columns);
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
    this.multiplyBy(this.productsFor(isRough && !this.isDelicate && set.levels === 1, this.design, set.columns));
    if (this.start(cost, tolerance)) return true;
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      const patience = iteration > 0 && lastMove < 10 * tolerance ? 3.0 : 1.5;
      const move = this.advance(penalty, tolerance, patience);
      if (iteration === MOST_QUICK_STEPS || this.quadratic.factor.leastOwnShare < LEAST_OWN_SHARE) this.takeCare();
      if (lastMove > 0) this.rate = max(move / lastMove, LEAST_RATE);
      const isFollowing = isRough && this.isExtrapolated && !this.isDelicate;
      // Along a fine path, one step is often enough for a rough fit, and a new Hessian could not have spared it.
      if (iteration === 0 && this.isExtrapolated) {
        if (isFollowing) lastMove = move / this.rate;
        this.sinceRefresh -= this.stepWork();
      }
      const settled = this.hasSettled(move, lastMove, tolerance) || (isFollowing && set.isExact);
      lastMove = move;
      unsurveyed += move;
      if (settled && isFollowing && !this.admission.isCrowded && unsurveyed < UNSURVEYED_MOVE * tolerance) return true;
      sinceSurvey += this.stepWork();
      if (settled || sinceSurvey > 3 * surveyWork) {
        sinceSurvey = 0;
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

  protected roundsColumns(design: Design): bool {
    return design.hasRoomForRounded;
  }

  /** Readies the working set and its gradient for a new cost. Returns whether that has already solved it. */
  protected start(cost: f64, tolerance: f64): bool {
    this.isExtrapolated = this.extrapolate(cost);
    if (this.trend.ratio > COARSE) this.stretch(1 / cost);
    if (!this.isSurveyed) this.review(1 / cost, tolerance);
    this.admit((this.isExtrapolated ? NEARLY_IN : 1) / cost);
    return false;
  }

  private takeCare(): void {
    if (this.isDelicate) return;
    const set = this.set;
    this.isDelicate = true;
    if (set.products === set.columns) return;
    this.multiplyBy(this.productsFor(false, this.design, set.columns));
    set.isExact = false;
    this.sinceRefresh = Infinity;
  }

  private review(penalty: f64, tolerance: f64): void {
    const shortlist = this.shortlist;
    const residuals = this.loss.residuals;
    if (shortlist && tolerance >= ROUGH_TOLERANCE && shortlist.holds(residuals, penalty)) {
      shortlist.survey(this.set.products, residuals, this.downhill);
      this.set.findProducts(residuals, this.downhill);
      this.penalties.findPulls(this.downhill, this.pulls);
    } else {
      this.survey();
      this.isSurveyed = true;
      if (shortlist) shortlist.drawUp(this.pulls, residuals, penalty);
    }
  }

  protected survey(): void {
    const set = this.set;
    set.findAllProducts(this.loss.residuals, this.downhill);
    for (let level = 0; level < set.levels; level++) {
      this.penalties.findPulls(from(this.downhill, level * set.termStride), from(this.pulls, level * set.termStride));
    }
  }

  /** Drops idle members, and adds features that pull harder than the penalty. Returns how many were added. */
  protected admit(penalty: f64): i32 {
    const set = this.set;
    for (let place = set.count - 1; place >= set.levels; place--) {
      const term = set.members[place];
      if (this.values[term] !== 0 || this.trend.earlier[term] !== 0 || this.pulls[term] >= 0.8 * penalty) continue;
      set.remove(place);
      this.quadratic.factor.replace(place, set.count);
    }
    const before = set.count;
    this.admission.admit(penalty, max(FEWEST_ADMITTED, this.design.isWide ? before / 4 : before));
    return set.count - before;
  }
}
