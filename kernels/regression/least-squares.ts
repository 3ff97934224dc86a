import { Cholesky } from '../algebra/cholesky';
import { addScaled, copy, Doubles, dot, doubles, multiply } from '../algebra/vector';
import { Standardized } from './standardized';

/** As a share of the diagonal. A direction whose length is under the root of this, a millionth, counts as aliased. */
const RIDGE = 1e-12;
const MOST_REFINEMENTS = 50;
/** Refining ends once it moves the fitted values by less than this share of the outcome's spread. */
const SETTLED = 1e-9;

/**
 * Least squares on standardised predictors Z. Of all slopes that fit equally well it finds the shortest.
 * The normal equations are factored with a trace of ridge, which lets them be singular; solving again for what is
 * left of the outcome then undoes both that ridge and their rounding error.
 */
export class LeastSquares {
  private readonly factor: Cholesky;
  private readonly isWide: bool;

  constructor(private readonly design: Standardized) {
    const columns = design.columns;
    const isWide = columns.rows >= columns.columns;
    const gram = isWide ? columns.columnProducts(columns.rows, null) : columns.rowProducts();
    const factor = new Cholesky(gram.rows);
    factor.factor(gram, RIDGE * max(columns.rows, columns.columns), doubles(gram.rows).fill(1));
    this.factor = factor;
    this.isWide = isWide;
  }

  /** A slope for each feature in its own units, then the intercept, for targets with mean 0. */
  coefficients(targets: Doubles): Doubles {
    const count = this.design.columns.rows;
    const coefficients = doubles(count + 1);
    multiply(coefficients, this.slopes(targets), this.design.factors, count);
    coefficients[count] = -dot(coefficients, this.design.means, count);
    return coefficients;
  }

  private slopes(targets: Doubles): Doubles {
    const columns = this.design.columns;
    const features = columns.rows;
    const people = columns.columns;
    const slopes = doubles(features);
    const change = doubles(features);
    const residuals = doubles(people);
    const move = doubles(people);
    copy(residuals, targets, people);
    const settled = SETTLED * SETTLED * dot(targets, targets, people);
    for (let refinement = 0; refinement < MOST_REFINEMENTS; refinement++) {
      copy(move, residuals, people);
      // Zᵀ (Z Zᵀ)⁻¹ r when wide, else (Zᵀ Z)⁻¹ Zᵀ r.
      if (this.isWide) this.factor.solve(move);
      columns.times(move, change);
      if (!this.isWide) this.factor.solve(change);
      columns.transposeTimes(change, move);
      addScaled(slopes, 1, change, features);
      addScaled(residuals, -1, move, people);
      if (dot(move, move, people) <= settled) break;
    }
    return slopes;
  }
}
