import { Cholesky } from '../algebra/cholesky';
import { Doubles, dot, doubles, scale } from '../algebra/vector';
import { UpdatedGram } from '../algebra/weighted-gram';
import { Design } from './design';
import { Loss } from './loss';
import { RidgeModel } from './ridge-model';

/** With so many people a feature, most ridges of a grid are lost beside the least eigenvalue: under this share of it. */
const TALL = 8;
const NEGLIGIBLE = 0.1;
/** The power of two that stands for no ridge. */
const NONE = -2000;

/** Factors of Xᵀ X + ridge × I. They see no labels, so every fold and permutation starts from the same ones. */
export class RidgeFactors {
  private readonly byRidge: Map<i32, Cholesky> = new Map<i32, Cholesky>();
  private leastEigenvalue: f64 = 0;

  constructor(readonly design: Design) {}

  /** The ridge is rounded to a power of two, or to none, so that a fine grid does not need a factor for each point. */
  near(ridge: f64, penalised: Doubles): Cholesky {
    if (this.byRidge.size === 0 && this.design.people >= TALL * this.design.features) {
      this.leastEigenvalue = leastEigenvalueOf(this.withPower(NONE, penalised));
    }
    return this.withPower(ridge < NEGLIGIBLE * this.leastEigenvalue ? NONE : <i32>nearest(Math.log2(ridge)), penalised);
  }

  private withPower(power: i32, penalised: Doubles): Cholesky {
    if (!this.byRidge.has(power)) {
      const products = this.design.roughProducts();
      const factor = new Cholesky(products.rows);
      factor.factor(products, Math.pow(2, power), penalised);
      this.byRidge.set(power, factor);
    }
    return this.byRidge.get(power);
  }
}

/** Roughly, by inverse iteration from a vector with no pattern. For a singular matrix it is near zero, or NaN. */
function leastEigenvalueOf(factor: Cholesky): f64 {
  const size = factor.lower.rows;
  const vector = doubles(size);
  for (let place = 0; place < size; place++) vector[place] = Math.sin(<f64>place * place + 1);
  for (let round = 0; round < 6; round++) {
    scale(vector, 1 / sqrt(dot(vector, vector, size)), size);
    factor.solve(vector);
  }
  return 1 / sqrt(dot(vector, vector, size));
}

/** The same for one fit's own Hessian, Xᵀ diag(curvatures) X. Its ridges are in units of the mean curvature. */
export class OwnHessian {
  /** The people's mean curvature when it was last updated. */
  curvature: f64 = 0;
  private ridge: f64 = 0;
  private readonly products: UpdatedGram;
  private readonly factor: Cholesky;

  constructor(private readonly model: RidgeModel) {
    this.products = new UpdatedGram(model.columns);
    this.factor = new Cholesky(model.size);
  }

  /** The factor of the true Hessian, at the scores last evaluated. */
  update(loss: Loss, penalty: f64): Cholesky {
    this.products.update(loss.curvatures);
    this.curvature = loss.meanCurvature();
    return this.factorWith(penalty / this.curvature);
  }

  /** Once the classes separate, the curvature falls as fast as the penalty, and one factor serves every cost. */
  near(ridge: f64): Cholesky {
    return abs(Math.log2(ridge / this.ridge)) <= 1 ? this.factor : this.factorWith(ridge);
  }

  private factorWith(ridge: f64): Cholesky {
    this.ridge = ridge;
    this.factor.factor(this.products.sum, ridge * this.curvature, this.model.penalised);
    return this.factor;
  }
}
