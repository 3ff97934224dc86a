import * as z from 'zod';
import type { Features } from '../../data/features.ts';
import { type Matrix, rowOf, zeros } from '../../math/matrix.ts';
import { forEachRow } from '../../math/matrix-view.ts';
import { denseDot } from '../../math/row-loops.ts';

const state = z.strictObject({ intercept: z.number(), weights: z.array(z.number()) });

export type LinearState = z.infer<typeof state>;

const levelsState = state.extend({ intercept: z.array(z.number()).min(3) });

/** Of a multinomial model: an intercept for each level, and weights level after level. */
export type LevelsState = z.infer<typeof levelsState>;
export type GlmState = LinearState | LevelsState;

/** What every learner with score = intercept + weights · features has in common. */
export const linearModel = {
  state,
  weights: ({ weights }: GlmState) => weights,
  takes: ({ intercept, weights }: GlmState, features: number) =>
    weights.length === [intercept].flat().length * features,
  predict({ intercept, weights }: GlmState, { matrix }: Features): Matrix {
    const intercepts = [intercept].flat();
    const slopes = { rows: intercepts.length, columns: matrix.columns, values: new Float64Array(weights) };
    const scores = zeros(matrix.rows, slopes.rows);
    forEachRow(matrix, (cells, row) => {
      for (let level = 0; level < slopes.rows; level++) {
        scores.values[row * slopes.rows + level] = intercepts[level] + denseDot(cells, rowOf(slopes, level));
      }
    });
    return scores;
  },
};

/** The same, for one that is multinomial when the outcome has several levels. */
export const glmModel = { ...linearModel, state: z.union([state, levelsState]) };

/** The state with these intercepts, one for each column of scores. */
export function withIntercepts<State extends GlmState>(model: State, intercepts: number[]): State {
  return { ...model, intercept: intercepts.length > 1 ? intercepts : intercepts[0] };
}
