import { sum } from '../../base/arrays.ts';
import { clamp } from '../../base/clamp.ts';
import type { Solution, Training } from '../../data/learner.ts';
import { classCounts } from '../../data/outcome.ts';
import type { Matrix } from '../../math/matrix.ts';
import { type Address, Kept, vectorToKernel } from '../../math/wasm/kernels.ts';
import type { PenaltyPath } from './interpolated-path.ts';
import { LevelLikelihood } from './level-likelihood.ts';
import { fallingPenalties, Likelihood, VANISHING_COST } from './likelihood.ts';
import { linearKernels } from './linear-kernels.ts';
import type { GlmState } from './linear-model.ts';

// glmnet's path: its length, its end for wide and for tall data, and when it stops short.
const PATH_LENGTH = 100;
const LAST_SHARE = { wide: 0.01, tall: 1e-4 };
const FEWEST_STEPS = 5;
const MOST_EXPLAINED = 0.999;
const LEAST_GAIN = 1e-5;
/** Within this factor of either limit, a final fit makes every step exactly, so that it ends at the right one. */
const NEAR_END = 3;
/** A ridge never empties the model, so its path starts where this alpha's would. */
const SMALLEST_ALPHA = 1e-3;
/** With this many people a feature, inner folds of a continuous outcome are solved from their cross-products. */
const TALL = 2;
const TOLERANCE = { rough: 0.1, tuning: 2e-3, final: 1e-5 };
/** With several levels, the more people there are, the less the largest error of a score says of a mean loss. */
const tuningOfLevels = (people: number) => clamp(2e-5 * people, TOLERANCE.tuning, 1e-2);

export interface ElasticNetProblem {
  readonly matrix: Matrix;
  readonly design: Address;
  /** Each feature's share of the penalty. */
  readonly shares: readonly number[];
  readonly alpha: number;
  readonly training: Training;
  /** Set for a ridge on more features than people: see `standardRidges`. */
  readonly ridge?: Address;
}

/** An elastic net on one training set, starting from the model with no penalised feature. */
export class ElasticNetFit implements Disposable {
  /** glmnet's own sequence for these rows. */
  readonly lambdas: readonly number[];
  private readonly kept = new Kept();
  private readonly likelihood: Likelihood | LevelLikelihood;
  private readonly solver: Address;
  private readonly training: Training;
  private readonly nullDeviance: number;

  constructor({ matrix, design, shares, alpha, training, ridge }: ElasticNetProblem) {
    const people = training.rows.length;
    const kernels = linearKernels();
    this.training = training;
    this.likelihood = new (training.outcome.type === 'multi-class' ? LevelLikelihood : Likelihood)(matrix, training);
    const isByGram =
      training.purpose === 'tuning' && training.outcome.type === 'continuous' && people >= TALL * matrix.columns;
    const { loss } = this.likelihood;
    this.solver = this.kept.keep(
      ridge
        ? kernels.newWideRidge(ridge, loss)
        : kernels.newElasticNet(design, loss, vectorToKernel(shares), alpha, isByGram),
    );
    kernels.solve(this.solver, VANISHING_COST, TOLERANCE.final);
    this.nullDeviance = nullDevianceOf(training);
    const largest =
      (this.likelihood.unit * kernels.strongestPull(this.solver)) / people / Math.max(alpha, SMALLEST_ALPHA);
    this.lambdas =
      largest > 0 ? fallingPenalties(largest, LAST_SHARE[people < matrix.columns ? 'wide' : 'tall'], PATH_LENGTH) : [0];
  }

  solve(lambda: number, purpose = this.training.purpose): Solution<GlmState> {
    const cost = this.likelihood.unit / (this.training.rows.length * Math.max(lambda, 1e-12 * this.likelihood.unit));
    const { isRough, isSketch, outcome } = this.training;
    const tolerances =
      outcome.type === 'multi-class' ? { ...TOLERANCE, tuning: tuningOfLevels(outcome.values.length) } : TOLERANCE;
    return this.current(
      linearKernels().solve(this.solver, cost, tolerances[isRough || isSketch ? 'rough' : purpose]) === 1,
    );
  }

  /** Its own path, which ends early once the deviance is nearly gone or hardly falls. */
  ownPath(): PenaltyPath<GlmState> {
    const { lambdas, training } = this;
    let explained = this.explained();
    let isNearEnd = false;
    return {
      lambdas,
      solve: (step, isPassing) =>
        step === 0
          ? this.current(true)
          : this.solve(lambdas[step], isPassing && !isNearEnd ? 'tuning' : training.purpose),
      hasEnded: (step, stride) => {
        const gain = this.explained() - explained;
        explained += gain;
        const leastGain = stride * LEAST_GAIN * (training.outcome.type === 'continuous' ? explained : 1);
        isNearEnd = 1 - explained < NEAR_END * (1 - MOST_EXPLAINED) || gain < NEAR_END * leastGain;
        return step + 1 >= FEWEST_STEPS && (explained > MOST_EXPLAINED || gain < leastGain);
      },
    };
  }

  [Symbol.dispose](): void {
    this.kept[Symbol.dispose]();
  }

  private current(converged: boolean): Solution<GlmState> {
    return {
      converged,
      scores: this.likelihood.scoresOf(this.solver),
      state: () => this.likelihood.stateOf(this.solver),
    };
  }

  private explained(): number {
    return 1 - linearKernels().devianceOf(this.solver) / this.nullDeviance;
  }
}

function nullDevianceOf({ outcome }: Training): number {
  const people = outcome.values.length;
  if (outcome.type === 'continuous') return people;
  return -2 * sum(classCounts(outcome).map((count) => count && count * Math.log(count / people)));
}
