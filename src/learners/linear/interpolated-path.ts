import type { Solution, Training } from '../../data/learner.ts';
import { type Matrix, zeros } from '../../math/matrix.ts';
import { scoredRows } from './linear-kernels.ts';
import { type GlmState, withIntercepts } from './linear-model.ts';

/** A rough fit solves only every fourth penalty. */
const ROUGH_STRIDE = 4;

export interface PenaltyPath<State> {
  /** Falling. */
  readonly lambdas: readonly number[];
  /** A solution that is only passed on the way to a later one need not be exact. */
  solve(step: number, isPassing: boolean): Solution<State>;
  /** Asked after each solve but the first, `stride` steps on from the last. */
  hasEnded?(step: number, stride: number): boolean;
}

/** What is kept of a solution, since the solver moves on. */
interface Stop<State> {
  step: number;
  converged: boolean;
  /** Of the scored rows only. */
  readonly scores: Float64Array;
  state(): State;
}

/**
 * Gives solutions at falling penalties that need not be on the path, as glmnet predicts:
 * on the straight line between the solutions on either side, and the nearest end beyond them.
 */
export class Interpolator<State extends GlmState> {
  private readonly path: PenaltyPath<State>;
  private readonly isFinal: boolean;
  private readonly stride: number;
  /** The places of the scored rows' scores. */
  private readonly cells: Int32Array;
  /** Tuning copies what it needs at once, so it is given the same matrix each time. */
  private readonly scores: Matrix;
  private above: Stop<State>;
  private below: Stop<State>;
  private hasEnded: boolean;

  constructor(path: PenaltyPath<State>, training: Training) {
    const first = path.solve(0, false);
    const { rows, columns } = first.scores;
    this.path = path;
    this.isFinal = training.purpose === 'final';
    this.stride = training.isRough ? ROUGH_STRIDE : 1;
    this.cells = cellsOf(scoredRows(rows, training), columns);
    this.scores = zeros(rows, columns);
    this.above = { step: 0, converged: true, scores: new Float64Array(this.cells.length), state: first.state };
    this.below = { ...this.above, scores: new Float64Array(this.cells.length) };
    this.hasEnded = path.lambdas.length === 1;
    this.keep(0, first, false);
  }

  solve(lambda: number): Solution<State> {
    const { lambdas } = this.path;
    while (!this.hasEnded && lambdas[this.below.step] > lambda * (1 + 1e-9)) this.moveTowards(lambda);
    const { above, below, scores } = this;
    const share = below.step && (lambda - lambdas[below.step]) / (lambdas[above.step] - lambdas[below.step]);
    const into = this.isFinal ? zeros(scores.rows, scores.columns) : scores;
    const solution = between(below, above, share < 1e-6 ? 0 : share, this.cells, into);
    // Inner folds may go further than the final path, whose last penalty is then the model's.
    return this.isFinal && share < -1e-6 ? { ...solution, chosen: { lambda: lambdas[below.step] } } : solution;
  }

  private moveTowards(lambda: number): void {
    const { path, stride, above, below } = this;
    const last = path.lambdas.length - 1;
    const step = Math.min(below.step + stride, last);
    const isPassing = this.isFinal && step < last && path.lambdas[Math.min(step + stride, last)] >= lambda;
    this.above = below;
    this.below = above;
    this.keep(step, path.solve(step, isPassing), isPassing);
    this.hasEnded = step === last || (path.hasEnded?.(step, step - below.step) ?? false);
    if (this.hasEnded && isPassing) this.keep(step, path.solve(step, false), false);
  }

  private keep(step: number, solution: Solution<State>, isPassing: boolean): void {
    const { below, cells } = this;
    const { values } = solution.scores;
    const state = this.isFinal && !isPassing && solution.state();
    for (let place = 0; place < cells.length; place++) below.scores[place] = values[cells[place]];
    below.step = step;
    below.converged = solution.converged;
    below.state = state ? () => state : solution.state;
  }
}

function cellsOf(rows: Int32Array, columns: number): Int32Array {
  const cells = new Int32Array(rows.length * columns);
  for (let place = 0; place < cells.length; place++)
    cells[place] = rows[Math.floor(place / columns)] * columns + (place % columns);
  return cells;
}

function between<State extends GlmState>(
  { converged, scores: starts, state: startOf }: Stop<State>,
  { scores: ends, state: endOf }: Stop<State>,
  share: number,
  cells: Int32Array,
  scores: Matrix,
): Solution<State> {
  const mix = (start: number, end: number) => start + share * (end - start);
  const { values } = scores;
  for (let place = 0; place < cells.length; place++) values[cells[place]] = mix(starts[place], ends[place]);
  return {
    converged,
    scores,
    state() {
      if (share === 0) return startOf();
      const [start, end] = [startOf(), endOf()];
      const weights = start.weights.map((weight, column) => mix(weight, end.weights[column]));
      const [firsts, lasts] = [start, end].map(({ intercept }) => [intercept].flat());
      return withIntercepts(
        { ...start, weights },
        firsts.map((intercept, level) => mix(intercept, lasts[level])),
      );
    },
  };
}
