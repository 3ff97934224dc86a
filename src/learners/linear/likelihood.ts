import { mean } from '../../base/arrays.ts';
import type { Loss, Training } from '../../data/learner.ts';
import type { OutcomeType } from '../../data/outcome.ts';
import { logLossOfOdds } from '../../math/logistic.ts';
import { type Matrix, zeros } from '../../math/matrix.ts';
import { type Address, viewOf } from '../../math/wasm/kernels.ts';
import { linearKernels, scoredRows, stateFromKernel, targetsToKernel } from './linear-kernels.ts';
import type { LinearState } from './linear-model.ts';

/** A cost so small that no penalised feature comes in. */
export const VANISHING_COST = 1e-30;

export function devianceLoss(type: OutcomeType): Loss {
  return type === 'continuous'
    ? { of: (score, observed) => (score - observed) ** 2, metric: 'rmse' }
    : { of: logLossOfOdds, metric: 'log_loss' };
}

/** `count` penalties from `largest` down to `share` of it, evenly spaced in their logarithms. */
export function fallingPenalties(largest: number, share: number, count: number): number[] {
  const ratio = share ** (1 / (count - 1));
  const penalties = [largest];
  for (let step = 1; step < count; step++) penalties.push(penalties[step - 1] * ratio);
  return penalties;
}

/** The binomial or Gaussian loss in kernel memory. Numbers are standardised, so that tolerances hold in any unit. */
export class Likelihood {
  readonly loss: Address;
  /** The SD of a continuous outcome. A penalty in the outcome's units is this many times one in the kernel's. */
  readonly unit: number = 1;
  private readonly centre: number = 0;
  private readonly matrix: Matrix;
  private readonly scored: Int32Array;
  /** Tuning copies what it needs at once, and an array costs more to make than to fill. */
  private readonly reused?: Matrix;

  constructor(matrix: Matrix, training: Training) {
    const { type, values } = training.outcome;
    this.matrix = matrix;
    this.scored = scoredRows(matrix.rows, training);
    if (training.purpose === 'tuning') this.reused = zeros(matrix.rows, 1);
    if (type === 'continuous') {
      this.centre = mean(values);
      this.unit = Math.sqrt(mean(values.map((value) => (value - this.centre) ** 2)));
    }
    const targets = targetsToKernel(
      matrix.rows,
      training,
      values.map((value) => (value - this.centre) / this.unit),
    );
    this.loss = linearKernels()[type === 'continuous' ? 'newSquaredLoss' : 'newLogisticLoss'](matrix.rows, ...targets);
  }

  scoresOf(solver: Address): Matrix {
    const { scored, centre, unit, matrix } = this;
    const scores = this.reused ?? zeros(matrix.rows, 1);
    const own = viewOf(linearKernels().scoresOf(solver), matrix.rows);
    for (let place = 0; place < scored.length; place++)
      scores.values[scored[place]] = centre + unit * own[scored[place]];
    return scores;
  }

  stateOf(solver: Address): LinearState {
    const { intercept, weights } = stateFromKernel(solver, this.matrix.columns);
    return { intercept: this.centre + this.unit * intercept, weights: weights.map((weight) => this.unit * weight) };
  }
}
