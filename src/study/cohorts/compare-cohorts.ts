import { indices } from '../../base/arrays.ts';
import { listed } from '../../base/errors.ts';
import { hashOfData } from '../../base/hash.ts';
import type { Cohort } from '../../evaluate/analysis.ts';
import { columnMoments } from '../../math/column-moments.ts';
import type { Matrix } from '../../math/matrix.ts';
import { readRow } from '../../math/matrix-view.ts';
import { bareId } from '../joins/id-forms.ts';
import type { LoadedCohort } from './main-cohort.ts';

export interface Moments {
  readonly means: ArrayLike<number>;
  readonly sds: ArrayLike<number>;
}

const FAR_IN_SDS = 3;
const FAR_IN_SCALE = 5;
const FEWEST_FOR_A_SPREAD = 10;

/** Says so if features lie far from the training data, as in other units, or are empty in the cohort. */
export function describeShift({ name, rows: { features, lacks } }: Cohort, training: Moments): string | undefined {
  const { counts, means, sds } = columnMoments(features.matrix);
  const isFar = (column: number) => {
    const [mean, sd, count] = [training.means[column], training.sds[column], counts[column]];
    if (sd === 0 || count === 0 || features.columns[column].kind === 'indicator') return false;
    if (Math.abs(means[column] - mean) > FAR_IN_SDS * sd * (1 + 1 / Math.sqrt(count))) return true;
    // Smaller units move a skewed feature by less than its own SD, but they change its spread and its size alike.
    const ratios = [sds[column] / sd, Math.hypot(means[column], sds[column]) / Math.hypot(mean, sd)];
    return (
      count >= FEWEST_FOR_A_SPREAD && (Math.min(...ratios) > FAR_IN_SCALE || Math.max(...ratios) < 1 / FAR_IN_SCALE)
    );
  };
  const isLacked = (column: number) => lacks?.get(features.columns[column].modality)?.every(Boolean);
  const warn = (applies: (column: number) => boolean, finding: string, advice: string) => {
    const names = features.columns.filter((_, column) => applies(column)).map((feature) => feature.name);
    const share = `${names.length} of ${features.columns.length} features`;
    return names.length > 0 ? [`In the cohort "${name}", ${finding} for ${share}: ${listed(names, 6)}. ${advice}`] : [];
  };
  const sentences = [
    ...warn(isFar, 'values lie far from the training data', 'Check their units and how they were measured.'),
    ...warn(
      (column) => counts[column] === 0 && training.sds[column] > 0 && !isLacked(column),
      'every value is missing',
      'Check the table.',
    ),
  ];
  return sentences.join(' ') || undefined;
}

/** The rows of `other` whose id, or whose every predictor, is also in `main`. */
export function alsoInMain(main: LoadedCohort, other: LoadedCohort): Int32Array {
  const formOf = (id: string) => (other.roster.matching === 'loose' ? bareId(id) : id);
  const mainIds = new Set(main.roster.idColumn && other.roster.idColumn ? main.roster.ids.map(formOf) : []);
  const ids = other.roster.ids.map(formOf);
  const { matrix } = main.cohort.rows.features;
  const mainRows = new Set(fingerprints(matrix));
  // A few coarse predictors are the same in many people, and then identify nobody.
  const identifies = matrix.columns >= 3 && mainRows.size >= 0.98 * matrix.rows;
  const otherRows = fingerprints(other.cohort.rows.features.matrix);
  return indices(ids.length).filter((row) => mainIds.has(ids[row]) || (identifies && mainRows.has(otherRows[row])));
}

function fingerprints(matrix: Matrix): string[] {
  // Zero and NaN each have several patterns of bits.
  const canonical = (value: number) => (Number.isNaN(value) ? Infinity : value + 0);
  const cells = new Float64Array(matrix.columns);
  return Array.from(indices(matrix.rows), (row) => hashOfData(readRow(matrix, row, cells).map(canonical)));
}
