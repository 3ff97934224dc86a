import { Inverse } from '../algebra/cholesky';
import { Matrix } from '../algebra/matrix';
import { addScaled, copy, Doubles, dot, doubles, scale } from '../algebra/vector';

const MEMORY = 24;

/** L-BFGS: corrects an approximate Hessian with how the gradient changed over the latest steps. */
export class Secants {
  private readonly steps: Matrix;
  private readonly gradientChanges: Matrix;
  private readonly inverseProducts: Doubles = doubles(MEMORY);
  private readonly shares: Doubles = doubles(MEMORY);
  private count: i32 = 0;

  constructor(private readonly size: i32) {
    this.steps = new Matrix(MEMORY, size);
    this.gradientChanges = new Matrix(MEMORY, size);
  }

  forget(): void {
    this.count = 0;
  }

  /** A step of length × `direction` took the negative gradient from `before` to `after`. */
  remember(direction: Doubles, length: f64, before: Doubles, after: Doubles): void {
    const slot = this.count % MEMORY;
    const step = this.steps.row(slot);
    const gradientChange = this.gradientChanges.row(slot);
    copy(step, direction, this.size);
    scale(step, length, this.size);
    copy(gradientChange, before, this.size);
    addScaled(gradientChange, -1, after, this.size);
    const product = dot(step, gradientChange, this.size);
    this.inverseProducts[slot] = product > 0 ? 1 / product : 0;
    this.count++;
  }

  /** Keeps the steps of use when the Hessian H becomes `factor` × H + `change` × diag(`diagonal`). */
  adapt(factor: f64, change: f64, diagonal: Doubles): void {
    for (let slot = 0; slot < min(this.count, MEMORY); slot++) {
      const step = this.steps.row(slot);
      const gradientChange = this.gradientChanges.row(slot);
      scale(gradientChange, factor, this.size);
      for (let place = 0; place < this.size; place++) gradientChange[place] += change * diagonal[place] * step[place];
      const product = dot(step, gradientChange, this.size);
      this.inverseProducts[slot] = product > 0 ? 1 / product : 0;
    }
  }

  /** vector = H⁻¹ × vector, by the two-loop recursion around `approximation` / `stretch`. */
  solve(vector: Doubles, approximation: Inverse, stretch: f64): void {
    const size = this.size;
    const oldest = max(0, this.count - MEMORY);
    for (let index = this.count - 1; index >= oldest; index--) {
      const slot = index % MEMORY;
      this.shares[slot] = this.inverseProducts[slot] * dot(this.steps.row(slot), vector, size);
      addScaled(vector, -this.shares[slot], this.gradientChanges.row(slot), size);
    }
    approximation.solve(vector);
    scale(vector, stretch, size);
    for (let index = oldest; index < this.count; index++) {
      const slot = index % MEMORY;
      const share = this.inverseProducts[slot] * dot(this.gradientChanges.row(slot), vector, size);
      addScaled(vector, this.shares[slot] - share, this.steps.row(slot), size);
    }
  }
}
