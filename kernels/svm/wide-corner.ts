import { addScaled, copy, Doubles, dot, doubles, mean } from '../algebra/vector';
import { Ridge } from '../linear/ridge';
import { RidgeFactors } from '../linear/ridge-factors';
import { RidgeModel } from '../linear/ridge-model';
import { Dual } from './dual';
import { RoundedHinge } from './rounded-hinge';

const MOST_ROUNDS = 30;
/** The width of the corner, and how little scores must move in a round for it to be the last, in SDs of the scores. */
const WIDTH = 0.5;
const SETTLED = 0.02;

/**
 * The method of multipliers with a corner that stays wide. Where people far outnumber features, so many are in it that
 * the factors which all folds share stand in for the Hessian. It comes close to the optimum in a few passes over the data.
 */
export class WideCorner {
  /** Of the last round. */
  width: f64 = WIDTH;
  private readonly hinge: RoundedHinge;
  private readonly ridge: Ridge;
  private readonly move: Doubles;

  constructor(
    private readonly dual: Dual,
    factors: RidgeFactors,
    private readonly model: RidgeModel,
  ) {
    const hinge = new RoundedHinge(dual);
    this.hinge = hinge;
    this.ridge = new Ridge(factors, hinge, model);
    this.move = doubles(dual.people);
  }

  solve(): bool {
    const people = this.dual.people;
    const scores = this.model.scores;
    this.width = WIDTH;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      this.hinge.stiffness = this.dual.cost / this.width;
      this.hinge.evaluate(scores);
      const curvature = max(this.hinge.meanCurvature(), 0.02 * this.hinge.stiffness);
      copy(this.move, scores, people);
      // The largest of many moves is some five times the usual one.
      this.ridge.approach(curvature, (10 * SETTLED * this.width) / WIDTH);
      copy(this.dual.values, this.hinge.residuals, people);
      addScaled(this.move, -1, scores, people);
      // At a tiny cost all scores are tiny, and so must the corner be.
      const spread = min(1, max(spreadOf(scores, people), 1e-9));
      const wasNarrowEnough = this.width < 1.5 * WIDTH * spread;
      this.width = WIDTH * spread;
      if (round > 0 && wasNarrowEnough && spreadOf(this.move, people) < SETTLED * spread) return true;
    }
    return false;
  }
}

function spreadOf(values: Doubles, count: i32): f64 {
  const centre = mean(values, count);
  return sqrt(max(0, dot(values, values, count) / count - centre * centre));
}
