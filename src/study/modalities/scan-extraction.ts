import { MAIN_COHORT } from '../../evaluate/analysis.ts';
import type { Line } from '../../math/blocks.ts';
import type { Extraction, Source } from './modality.ts';

/** A cohort may say how far its own files are processed already, but a reader must know. */
export function changedSettings(learned: object, used: object): string[] {
  const before = new Map(Object.entries(learned));
  return Object.entries(used)
    .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before.get(key)))
    .map(
      ([key]) => `Its \`${key}\` is not that with which the model was trained, so its features may not be comparable.`,
    );
}

/** From each person's values, or the reason why they have none. */
export function extractionOf(
  { name, roster }: Source,
  names: readonly string[],
  people: readonly (Line | string)[],
  problems: readonly string[],
): Extraction {
  const cohort = roster.cohort === MAIN_COHORT ? '' : `, cohort "${roster.cohort}"`;
  const rows = people.map((own) => (typeof own === 'string' ? undefined : own));
  return {
    features: names.map((feature, at) => new ColumnOfRows(feature, rows, at)),
    rows,
    positions: people.map((own, person) => (typeof own === 'string' ? own : person)),
    strangers: [],
    warnings: problems.map((problem) => `Modality "${name}"${cohort}: ${problem}`),
  };
}

/** A feature whose values are gathered only if they are asked for, since voxels take gigabytes. */
class ColumnOfRows {
  readonly name: string;
  readonly kind = 'numeric';
  private readonly rows: NonNullable<Extraction['rows']>;
  private readonly place: number;

  constructor(name: string, rows: NonNullable<Extraction['rows']>, place: number) {
    this.name = name;
    this.rows = rows;
    this.place = place;
  }

  get values(): Float64Array {
    const values = new Float64Array(this.rows.length);
    for (let row = 0; row < values.length; row++) values[row] = this.rows[row]?.[this.place] ?? 0;
    return values;
  }
}
