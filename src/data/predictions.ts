import { joined, sum } from '../base/arrays.ts';
import { type Matrix, submatrix } from '../math/matrix.ts';

/** A row for each person. Both matrices have one column, or one for each level of a multi-class outcome. */
export interface Predictions {
  /** Rises with the positive class. For a continuous outcome it is the prediction. */
  readonly score: Matrix;
  /** Absent for a continuous outcome. */
  readonly probability?: Matrix;
}

/** The index of the predicted level, or the predicted number. */
export function predictedAt({ score, probability }: Predictions, row: number): number {
  if (!probability) return score.values[row];
  const { columns, values } = probability;
  if (columns === 1) return +(values[row] >= 0.5);
  let best = 0;
  for (let level = 1; level < columns; level++) {
    if (values[row * columns + level] > values[row * columns + best]) best = level;
  }
  return best;
}

export function takePredictions({ score, probability }: Predictions, rows: ArrayLike<number>): Predictions {
  return { score: submatrix(score, rows), probability: probability && submatrix(probability, rows) };
}

export function stackPredictions(parts: readonly Predictions[]): Predictions {
  const probabilities = parts.flatMap((part) => part.probability ?? []);
  return {
    score: stack(parts.map((part) => part.score)),
    probability: probabilities.length > 0 ? stack(probabilities) : undefined,
  };
}

function stack(parts: readonly Matrix[]): Matrix {
  const rows = sum(parts.map((part) => part.rows));
  return { rows, columns: parts[0]?.columns ?? 1, values: joined(parts.map((part) => part.values)) };
}
