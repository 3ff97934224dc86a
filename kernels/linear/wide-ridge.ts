import { Doubles, doubles, from, padded } from '../algebra/vector';
import { Design } from './design';
import { Likelihood } from './likelihoods';
import { Penalties } from './penalties';
import { RidgeFactors } from './ridge-factors';
import { Solver, SparseSolver } from './solver';

/** A wide design with its features divided by their weighted SDs, for every fit that standardises by those weights. */
export class StandardRidge {
  readonly penalties: Penalties;
  readonly factors: RidgeFactors;

  constructor(design: Design, weights: Doubles) {
    const penalties = new Penalties(design.features, doubles(design.features).fill(1), 0).standardise(design, weights);
    const scales = doubles(design.features + 1);
    for (let feature = 0; feature < design.features; feature++) {
      if (penalties.ridge[feature] > 0) scales[feature] = 1 / sqrt(penalties.ridge[feature]);
    }
    this.penalties = penalties;
    this.factors = new RidgeFactors(design.scaledBy(scales));
  }
}

/** The elastic net at α = 0 keeps every feature, so with more features than people it is solved in the row space. */
export class WideRidge extends SparseSolver {
  constructor(
    private readonly standard: StandardRidge,
    private readonly loss: Likelihood,
    private readonly ridge: Solver,
  ) {
    super(ridge.scores);
  }

  solve(cost: f64, tolerance: f64): bool {
    return this.ridge.solve(cost, tolerance);
  }

  coefficients(): Doubles {
    return this.ridge.coefficients();
  }

  strongestPull(): f64 {
    const design = this.standard.factors.design;
    const downhill = doubles(design.features + 1);
    let strongest = 0.0;
    // With several levels, residuals run level after level.
    for (let first = 0; first < this.loss.people; first += padded(design.people)) {
      design.columns.times(from(this.loss.residuals, first), downhill);
      strongest = max(strongest, this.standard.penalties.strongestPull(downhill));
    }
    return strongest;
  }

  deviance(): f64 {
    return this.loss.deviance();
  }
}
