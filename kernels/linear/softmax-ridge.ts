import { Cholesky, Inverse } from '../algebra/cholesky';
import { LinearMap } from '../algebra/linear-map';
import {
  addScaled,
  clear,
  copy,
  Doubles,
  dot,
  doubles,
  from,
  multiply,
  padded,
  weightedSquares,
} from '../algebra/vector';
import { UpdatedGram } from '../algebra/weighted-gram';
import { RidgeFactors } from './ridge-factors';
import { Secants } from './secants';
import { balance, SoftmaxLoss } from './softmax-loss';
import { Solver } from './solver';
import { LONGEST_ON_TRAIL, Trail } from './trail';

const MOST_ITERATIONS = 2000;
/** A person's curvature in a usual fit, as a share of that at equal probabilities, which is 1 / levels. */
const USUAL_DOUBT = 0.8;

/** A Hessian without the terms between levels, for vectors whose levels sum to zero. */
class LevelFactors implements Inverse {
  readonly factors: StaticArray<Cholesky>;
  private readonly total: Doubles;

  constructor(
    levels: i32,
    private readonly stride: i32,
  ) {
    this.factors = new StaticArray<Cholesky>(levels);
    this.total = doubles(stride);
  }

  solve(vector: Doubles): void {
    const levels = this.factors.length;
    const stride = this.stride;
    if (this.factors[0] === this.factors[1]) {
      for (let level = 0; level < levels - 1; level++) this.factors[0].solve(from(vector, level * stride));
      balance(vector, levels, stride);
      return;
    }
    clear(this.total, stride);
    for (let level = 0; level < levels; level++) {
      this.factors[level].solve(from(vector, level * stride));
      addScaled(this.total, 1, from(vector, level * stride), stride);
    }
    for (let level = 0; level < levels; level++)
      addScaled(from(vector, level * stride), -1.0 / levels, this.total, stride);
  }
}

/**
 * Minimises ‖slopes‖² / 2 + cost × the softmax loss, by L-BFGS around a shared factor and then, if that is slow, around
 * each level's own Hessian. The levels' coefficients sum to zero throughout, so the last level needs no pass over the rows.
 */
export class SoftmaxRidge extends Solver {
  private readonly columns: LinearMap;
  private readonly stride: i32;
  private readonly size: i32;
  /** These run level after level, each level taking `stride` places. */
  private readonly values: Doubles;
  private readonly penalised: Doubles;
  private readonly slopes: Doubles;
  private readonly direction: Doubles;
  private readonly scoreChange: Doubles;
  private readonly coefficientTrail: Trail;
  private readonly scoreTrail: Trail;
  private readonly secants: Secants;
  private readonly approximation: LevelFactors;
  private readonly hessians: Array<UpdatedGram> = [];
  private readonly ownFactors: Array<Cholesky> = [];
  private lastPenalty: f64 = 0;

  constructor(
    private readonly shared: RidgeFactors,
    private readonly loss: SoftmaxLoss,
  ) {
    super(doubles(loss.people));
    const columns = shared.design.compact();
    const stride = padded(columns.rows);
    const size = loss.levels * stride;
    const penalised = doubles(size);
    for (let place = 0; place < size; place++) penalised[place] = place % stride < columns.rows - 1 ? 1 : 0;
    this.columns = columns;
    this.stride = stride;
    this.size = size;
    this.penalised = penalised;
    this.values = doubles(size);
    this.slopes = doubles(size);
    this.direction = doubles(size);
    this.scoreChange = doubles(loss.people);
    this.coefficientTrail = new Trail(size);
    this.scoreTrail = new Trail(loss.people);
    this.secants = new Secants(size);
    this.approximation = new LevelFactors(loss.levels, stride);
    loss.evaluate(this.scores);
  }

  solve(cost: f64, tolerance: f64): bool {
    const size = this.size;
    const penalty = 1 / cost;
    const iterationsPerHessian = 4 + this.columns.rows / 6;
    const downhill = doubles(size);
    const previous = doubles(size);
    let stretch = this.startApproximation(penalty);
    let lastMove = 0.0;
    this.extrapolate(penalty);
    this.negativeGradient(penalty, downhill);
    for (let iteration = 1; iteration <= MOST_ITERATIONS; iteration++) {
      if (iteration % iterationsPerHessian === 0) {
        this.updateHessians();
        this.factorLevels(penalty);
        stretch = 1;
        this.secants.forget();
      }
      copy(this.direction, downhill, size);
      this.secants.solve(this.direction, this.approximation, stretch);
      this.findScoreChange();
      const length = this.step(penalty, Infinity);
      const move = max(1, length) * this.loss.largestMove(this.scoreChange);
      if (this.hasSettled(move, lastMove, tolerance)) return true;
      lastMove = move;
      copy(previous, downhill, size);
      this.negativeGradient(penalty, downhill);
      this.secants.remember(this.direction, length, previous, downhill);
      if (length > 0) stretch *= sqrt(length);
    }
    return false;
  }

  /** Level after level. */
  coefficients(): Doubles {
    const design = this.shared.design;
    const count = design.features + 1;
    const all = doubles(this.loss.levels * count);
    for (let level = 0; level < this.loss.levels; level++) {
      copy(from(all, level * count), design.expand(this.ofLevel(this.values, level)), count);
    }
    return all;
  }

  private ofLevel(vector: Doubles, level: i32): Doubles {
    return from(vector, level * this.stride);
  }

  private negativeGradient(penalty: f64, downhill: Doubles): void {
    const loss = this.loss;
    this.columns.timesEach(loss.residuals, loss.levels - 1, downhill);
    multiply(this.slopes, this.values, this.penalised, this.size);
    addScaled(downhill, -penalty, this.slopes, this.size);
    balance(downhill, loss.levels, this.stride);
  }

  /** Goes on along the line through the last two solutions. */
  private extrapolate(penalty: f64): void {
    this.coefficientTrail.advance(this.values, this.direction);
    this.scoreTrail.advance(this.scores, this.scoreChange);
    multiply(this.slopes, this.values, this.penalised, this.size);
    this.step(penalty, LONGEST_ON_TRAIL);
  }

  private findScoreChange(): void {
    const loss = this.loss;
    balance(this.direction, loss.levels, this.stride);
    this.columns.transposeTimesEach(this.direction, loss.levels - 1, this.scoreChange);
    balance(this.scoreChange, loss.levels, loss.stride);
  }

  /** Steps along `direction`, and returns how many of them it went. */
  private step(penalty: f64, longest: f64): f64 {
    const slope = penalty * dot(this.slopes, this.direction, this.size);
    const bend = penalty * weightedSquares(this.direction, this.penalised, this.size);
    const length = this.loss.descend(this.scores, this.scoreChange, slope, bend, longest, 0.1);
    addScaled(this.values, length, this.direction, this.size);
    return length;
  }

  /** A cost goes on with the last one's secants, and with the levels' own Hessians if any. Returns the factors' stretch. */
  private startApproximation(penalty: f64): f64 {
    this.secants.adapt(1, penalty - this.lastPenalty, this.penalised);
    this.lastPenalty = penalty;
    if (this.hessians.length > 0) {
      this.factorLevels(penalty);
      return 1;
    }
    const stretch = this.loss.levels / USUAL_DOUBT;
    this.approximation.factors.fill(this.shared.near(penalty * stretch, this.penalised));
    return stretch;
  }

  private updateHessians(): void {
    const loss = this.loss;
    for (let level = 0; level < loss.levels; level++) {
      if (level === this.hessians.length) {
        this.hessians.push(new UpdatedGram(this.columns));
        this.ownFactors.push(new Cholesky(this.columns.rows));
      }
      this.hessians[level].update(loss.ofLevel(loss.curvatures, level));
    }
  }

  private factorLevels(penalty: f64): void {
    for (let level = 0; level < this.loss.levels; level++) {
      this.ownFactors[level].factor(this.hessians[level].sum, penalty, this.penalised);
      this.approximation.factors[level] = this.ownFactors[level];
    }
  }
}
