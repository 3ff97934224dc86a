import { Cholesky } from '../algebra/cholesky';
import { Doubles } from '../algebra/vector';
import { UpdatedGram } from '../algebra/weighted-gram';
import { Design } from './design';
import { Loss } from './loss';
import { RidgeModel } from './ridge-model';

/** Factors of Xᵀ X + ridge × I. They see no labels, so every fold and permutation starts from the same ones. */
export class RidgeFactors {
  private readonly byRidge: Map<i32, Cholesky> = new Map<i32, Cholesky>();

  constructor(readonly design: Design) {}

  /** The ridge is rounded to a power of two, so that a fine grid does not need a factor for each point. */
  near(ridge: f64, penalised: Doubles): Cholesky {
    const power = <i32>nearest(Math.log2(ridge));
    if (!this.byRidge.has(power)) {
      const products = this.design.roughProducts();
      const factor = new Cholesky(products.rows);
      factor.factor(products, Math.pow(2, power), penalised);
      this.byRidge.set(power, factor);
    }
    return this.byRidge.get(power);
  }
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
