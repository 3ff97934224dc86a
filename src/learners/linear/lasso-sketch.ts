import type { Path, Solution } from '../../data/learner.ts';
import { type Address, Kept, vectorToKernel } from '../../math/wasm/kernels.ts';
import type { ElasticNetProblem } from './elastic-net-path.ts';
import { Likelihood } from './likelihood.ts';
import { linearKernels } from './linear-kernels.ts';
import type { LinearState } from './linear-model.ts';

/** A sketch tries only every sixth penalty of the default path. */
export const SKETCH_STRIDE = 6;

/** A lasso's path through evenly falling `lambdas`, solved loosely. See `Training.isSketch`. */
export class SketchedPath implements Path<LinearState> {
  private readonly kept = new Kept();
  private readonly likelihood: Likelihood;
  private readonly solver: Address;
  private readonly costs: readonly number[];
  private next = 0;

  constructor({ matrix, design, shares, training }: ElasticNetProblem, lambdas: readonly number[]) {
    const likelihood = new Likelihood(matrix, training);
    this.likelihood = likelihood;
    this.solver = this.kept.keep(linearKernels().newLassoSketch(design, likelihood.loss, vectorToKernel(shares)));
    this.costs = lambdas.map((lambda) => likelihood.unit / (training.rows.length * lambda));
  }

  solveNext(): Solution<LinearState> {
    const { likelihood, solver } = this;
    linearKernels().solve(solver, this.costs[this.next++], 0);
    return { converged: true, scores: likelihood.scoresOf(solver), state: () => likelihood.stateOf(solver) };
  }

  [Symbol.dispose](): void {
    this.kept[Symbol.dispose]();
  }
}
