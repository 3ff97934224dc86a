import * as z from 'zod';
import { haveLength } from '../../base/arrays.ts';
import { columnMoments } from '../../math/column-moments.ts';
import type { Matrix } from '../../math/matrix.ts';
import { scaledView } from '../../math/scaling.ts';

/** Each column's least value, and how far the greatest is above it. WEKA scales networks and SVR by these. */
export const rangesSchema = z.strictObject({ lows: z.array(z.number()), spans: z.array(z.number().min(0)) });

export type Ranges = z.infer<typeof rangesSchema>;

export const rangesTake = ({ lows, spans }: Ranges, features: number): boolean => haveLength(features, [lows, spans]);

export function rangesOf(matrix: Matrix): Ranges {
  const { lows, highs } = columnMoments(matrix);
  // A span that rounding alone could explain would be blown up into a feature.
  const spanOf = (low: number, high: number) => (high - low > 8 * Number.EPSILON * Math.abs(low) ? high - low : 0);
  return { lows: Array.from(lows), spans: Array.from(lows.map((low, column) => spanOf(low, highs[column]))) };
}

/** Maps each range onto [`bottom`, 1]. A constant column becomes 0. */
export function rescaled(matrix: Matrix, { lows, spans }: Ranges, bottom: 0 | -1): Matrix {
  const centres = new Float64Array(bottom === 0 ? lows : lows.map((low, column) => low + spans[column] / 2));
  const factors = new Float64Array(spans.map((span) => (span === 0 ? 0 : (1 - bottom) / span)));
  return scaledView({ source: matrix, centres, factors });
}

/** An outcome on [`bottom`, 1], and the way back: original = offset + unit × scaled. */
export function rescaledOutcome(values: Float64Array, bottom: 0 | -1) {
  const column = { rows: values.length, columns: 1, values };
  const ranges = rangesOf(column);
  const unit = ranges.spans[0] / (1 - bottom);
  return { targets: rescaled(column, ranges, bottom).values, unit, offset: ranges.lows[0] - bottom * unit };
}
