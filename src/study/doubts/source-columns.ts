import { groupBy, indices } from '../../base/arrays.ts';
import { columnKey } from '../../data/features.ts';
import type { Rows } from '../../data/rows.ts';
import { numbersIn } from '../../data/variable.ts';
import { nameKey } from '../../io/table.ts';
import { columnOf } from '../../math/matrix.ts';

/** A column as the user's table has it. Labels are given as their places in `levels`. */
export interface SourceColumn {
  readonly name: string;
  readonly values: Float64Array;
  readonly levels?: readonly string[];
}

/** The predictors, with a label's indicators put together again, and then the covariates that are not among them. */
export function* sourceColumns({ features, variables }: Rows, covariates: readonly string[]): Generator<SourceColumn> {
  const { columns, matrix } = features;
  const nameOf = (at: number) => columns[at].column ?? columns[at].name;
  for (const parts of groupBy(indices(columns.length), (at) => columnKey(columns[at])).values()) {
    const [name, values] = [nameOf(parts[0]), columnOf(matrix, parts[0])];
    if (parts.length === 1) {
      yield { name, values };
      continue;
    }
    const codes = values.map((value) => 0 * value);
    for (const [level, part] of parts.entries()) {
      for (const [row, value] of columnOf(matrix, part).entries()) codes[row] += level * value;
    }
    yield { name, values: codes, levels: parts.map((part) => columns[part].name.slice(name.length + 1)) };
  }
  const seen = new Set(columns.map((_, at) => nameKey(nameOf(at))));
  for (const name of covariates.filter((one) => !seen.has(nameKey(one)))) {
    const variable = variables.get(name);
    if (variable)
      yield { name, values: numbersIn(variable), levels: variable.kind === 'factor' ? variable.levels : [] };
  }
}
