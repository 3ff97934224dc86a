import { Cholesky } from '../algebra/cholesky';
import { copy, Doubles, doubles } from '../algebra/vector';
import { Loss } from './loss';
import { OwnHessian, RidgeFactors } from './ridge-factors';
import { RidgeModel } from './ridge-model';
import { Secants } from './secants';
import { ROUGH_TOLERANCE, Solver } from './solver';

const MOST_ITERATIONS = 2000;

/**
 * Minimises ‖slopes‖² / 2 + cost × loss by L-BFGS around a shared factor.
 * Once the iterations have cost as much as a true Hessian does, it builds one, and so ends as Newton's method at worst.
 */
export class Ridge extends Solver {
  private readonly model: RidgeModel;
  private readonly secants: Secants;
  private ownHessian: OwnHessian | null = null;
  /** The penalty and the people's mean curvature at the last solution. */
  private lastPenalty: f64 = 0;
  private lastCurvature: f64 = 1;

  constructor(
    private readonly shared: RidgeFactors,
    private readonly loss: Loss,
    model: RidgeModel,
  ) {
    super(model.scores);
    this.model = model;
    this.secants = new Secants(model.size);
    loss.evaluate(this.scores);
  }

  /** What earlier costs taught of the Hessian is kept, as if everyone's curvature had changed by the same factor. */
  solve(cost: f64, tolerance: f64): bool {
    const model = this.model;
    const penalty = 1 / cost;
    model.products = this.productsFor(tolerance >= ROUGH_TOLERANCE, this.shared.design, model.columns);
    if (this.lastPenalty === 0) model.fitIntercept(this.loss);
    else model.extrapolate(this.loss, penalty);
    const curvature = this.loss.meanCurvature();
    const change = curvature / this.lastCurvature;
    this.secants.adapt(change, penalty - change * this.lastPenalty, model.penalised);
    const own = this.ownHessian;
    const factor = own ? own.near(penalty / curvature) : this.shared.near(penalty / curvature, model.penalised);
    const converged = this.minimise(penalty, tolerance, factor, (own ? own.curvature : 1) / curvature);
    this.lastPenalty = penalty;
    this.lastCurvature = this.loss.meanCurvature();
    return converged;
  }

  /** Brings another solver close, at a cost of 1, after it has changed the loss. `curvature` is a usual person's. */
  approach(curvature: f64, tolerance: f64): void {
    const model = this.model;
    model.products = this.productsFor(true, this.shared.design, model.columns);
    this.secants.forget();
    this.minimise(1, tolerance, this.shared.near(1 / curvature, model.penalised), 1 / curvature);
  }

  coefficients(): Doubles {
    return this.shared.design.expand(this.model.coefficients);
  }

  /** The Hessian is at first taken to be `factor`'s matrix / `stretch`. */
  private minimise(penalty: f64, tolerance: f64, factor: Cholesky, stretch: f64): bool {
    const model = this.model;
    const iterationsPerHessian = 4 + model.size / 14;
    const downhill = doubles(model.size);
    const previous = doubles(model.size);
    let lastMove = 0.0;
    model.negativeGradient(this.loss, penalty, downhill);
    for (let iteration = 1; iteration <= MOST_ITERATIONS; iteration++) {
      if (iteration % iterationsPerHessian === 0) {
        if (!this.ownHessian) this.ownHessian = new OwnHessian(model);
        factor = (this.ownHessian as OwnHessian).update(this.loss, penalty);
        stretch = 1;
        this.secants.forget();
      }
      copy(model.direction, downhill, model.size);
      this.secants.solve(model.direction, factor, stretch);
      const move = model.step(this.loss, penalty, 0.1);
      if (this.hasSettled(move, lastMove, tolerance)) return true;
      lastMove = move;
      copy(previous, downhill, model.size);
      model.negativeGradient(this.loss, penalty, downhill);
      this.secants.remember(model.direction, model.stepLength, previous, downhill);
      if (model.stepLength > 0) stretch *= sqrt(model.stepLength);
    }
    return false;
  }
}
