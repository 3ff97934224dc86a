import { InputError, type Problem, suggest } from '../base/errors.ts';
import { nameKey } from '../base/names.ts';
import { dateKey } from './dates.ts';

/** A cell is missing when it has neither a number nor a text. */
export interface Column {
  readonly name: string;
  readonly numbers: Float64Array;
  /** Sparse: the cells that are no number, or whose spelling says more than their number does, as `007` does. */
  readonly texts: readonly (string | undefined)[];
  /** Why the column cannot be used. It stops a study only if the study asks for the column. */
  readonly fault?: Problem;
  /** Why it cannot be used as numbers. */
  readonly doubt?: Problem;
  readonly valueLabels?: ValueLabels;
  /** Whether the program that saved the table added it. No wildcard takes it for a predictor. */
  readonly isBookkeeping?: boolean;
}

/** What SPSS and ARFF files declare about a column's values. */
export interface ValueLabels {
  /** Whether its numbers are only codes for classes. */
  readonly isNominal: boolean;
  /** From the `labelKey` of a value's other name, its code or its label, to the value as `textAt` gives it. */
  readonly synonyms: ReadonlyMap<string, string>;
}

export interface Table {
  /** For messages: the file, as the user wrote it. */
  readonly name: string;
  readonly rowCount: number;
  /** By `nameKey`, in the file's order. */
  readonly columns: ReadonlyMap<string, Column>;
  /** An unnamed first column, as R and pandas write. It may only count the rows, unless the format says that it holds ids. */
  readonly rowNames?: Column & { readonly areIds?: boolean };
  /** What the user should know of how it was read, as sentences without ids. */
  readonly warnings?: readonly string[];
  /** Such as `gmv.csv, line 12`. */
  placeOf(row: number): string;
}

export { nameKey };

/** What two spellings of one label share. `01` and `1.0` are also `1`, R's `1e+05` is `100000`, and `pos.` is `pos`. */
export function labelKey(label: string): string {
  const key = nameKey(label);
  if (/^\de\+(?:0\d|1[0-5])$/.test(key)) return String(Number(key));
  return dateKey(label) ?? key.replace(/^(-?)0*(\d+)(?:\.0+|,00?)?$|(?<=\p{L})\.$/u, '$1$2');
}

export function textAt({ numbers, texts }: Pick<Column, 'numbers' | 'texts'>, row: number): string | undefined {
  return texts[row] ?? (Number.isNaN(numbers[row]) ? undefined : String(numbers[row]));
}

/** A value that the user named by its code or by its label, as the column's cells spell it. */
export function spelledAsIn({ valueLabels }: Column, value: string): string {
  return valueLabels?.synonyms.get(labelKey(value)) ?? value;
}

export function cellPlace(table: Pick<Table, 'placeOf'>, column: Pick<Column, 'name'>, row: number): string {
  return `${table.placeOf(row)}, column "${column.name}"`;
}

export function columnNames(table: Table): string[] {
  return [...table.columns.values()].map((column) => column.name);
}

export function findColumn(table: Table, name: string): Column | undefined {
  const column = table.columns.get(nameKey(name));
  if (column?.fault) throw new InputError(column.fault);
  return column;
}

/** `advice` follows the suggestion of another column. */
export function requireColumn(table: Table, name: string, advice = ''): Column {
  const column = findColumn(table, name);
  if (column) return column;
  throw new InputError({
    place: table.name,
    problem: `There is no column "${name}".`,
    fix: `${suggest(name, columnNames(table))} ${advice}`.trim(),
  });
}

export function indexColumns(columns: readonly Column[], place: string): Map<string, Column> {
  const byKey = new Map<string, Column>();
  for (const column of columns) {
    const key = nameKey(column.name);
    const twin = byKey.get(key);
    if (twin) {
      throw new InputError({
        place: `${place}, column "${column.name}"`,
        problem: `Two columns have the name "${twin.name}".`,
        fix: 'Give each column a name of its own. Letter case and spaces do not tell names apart.',
      });
    }
    byKey.set(key, column);
  }
  return byKey;
}
