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
export function interpolator<State extends GlmState>(
  path: PenaltyPath<State>,
  training: Training,
): (lambda: number) => Solution<State> {
  const { lambdas } = path;
  const isFinal = training.purpose === 'final';
  const last = lambdas.length - 1;
  const after = (step: number) => Math.min(step + (training.isRough ? ROUGH_STRIDE : 1), last);
  const first = path.solve(0, false);
  const { rows, columns } = first.scores;
  const cells = cellsOf(scoredRows(rows, training), columns);
  const reused = isFinal ? undefined : zeros(rows, columns);
  let [above, below] = [0, 1].map(() => ({ ...first, step: 0, scores: new Float64Array(cells.length) }) as Stop<State>);
  let hasEnded = last === 0;

  function keep(step: number, solution: Solution<State>, isPassing: boolean): void {
    const state = isFinal && !isPassing && solution.state();
    const { values } = solution.scores;
    gather(values, cells, below.scores);
    below.step = step;
    below.converged = solution.converged;
    below.state = state ? () => state : solution.state;
  }
  keep(0, first, false);

  return (lambda) => {
    while (!hasEnded && lambdas[below.step] > lambda * (1 + 1e-9)) {
      const step = after(below.step);
      const isPassing = isFinal && step < last && lambdas[after(step)] >= lambda;
      [above, below] = [below, above];
      keep(step, path.solve(step, isPassing), isPassing);
      hasEnded = step === last || (path.hasEnded?.(step, step - above.step) ?? false);
      if (hasEnded && isPassing) keep(step, path.solve(step, false), false);
    }
    const share = below.step && (lambda - lambdas[below.step]) / (lambdas[above.step] - lambdas[below.step]);
    return between(below, above, share < 1e-6 ? 0 : share, cells, reused ?? zeros(rows, columns));
  };
}

function gather(values: Float64Array, cells: Int32Array, into: Float64Array): void {
  for (let place = 0; place < cells.length; place++) into[place] = values[cells[place]];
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
