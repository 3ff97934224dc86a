import { Places } from '../algebra/linear-map';
import { Doubles, doubles } from '../algebra/vector';

/** Groups that may overlap. Group g has the parts from `starts[g]` up to `starts[g + 1]`, and a part is a column × a scale. */
export class Groups {
  count: i32 = 0;
  readonly starts: Places;
  readonly columns: Places;
  readonly scales: Doubles;
  /** By column: the first group that has it. */
  readonly homes: Places;

  /** With room for so many parts. */
  constructor(parts: i32) {
    this.starts = new StaticArray<i32>(parts + 1);
    this.columns = new StaticArray<i32>(parts);
    this.scales = doubles(parts);
    this.homes = new StaticArray<i32>(parts);
    this.clear(parts);
  }

  get parts(): i32 {
    return this.starts[this.count];
  }

  /** Leaves no group among so many columns. */
  clear(columns: i32): void {
    this.count = 0;
    this.homes.fill(-1, 0, columns);
  }

  /** Starts a group. */
  open(): void {
    this.count++;
    this.starts[this.count] = this.starts[this.count - 1];
  }

  /** Adds a part to the last group. */
  add(column: i32, scale: f64): void {
    const part = this.parts;
    this.starts[this.count] = part + 1;
    this.columns[part] = column;
    this.scales[part] = scale;
    if (this.homes[column] < 0) this.homes[column] = this.count - 1;
  }
}

/**
 * The columns are the features, the modifier's contrasts, each feature's products with those, and the intercept. A group
 * holds a feature, the contrasts, or a feature's products together with a share of the feature and of the contrasts.
 */
export function hierarchicalGroups(
  features: i32,
  contrasts: i32,
  scales: Doubles,
  featureShare: f64,
  contrastShare: f64,
): Groups {
  const groups = new Groups(contrasts + 2 * features * (1 + contrasts) + 1);
  for (let feature = 0; feature < features; feature++) {
    groups.open();
    groups.add(feature, scales[feature]);
  }
  if (contrasts > 0) groups.open();
  for (let column = features; column < features + contrasts; column++) groups.add(column, scales[column]);
  let product = features + contrasts;
  for (let feature = 0; feature < features && contrasts > 0; feature++) {
    groups.open();
    groups.add(feature, featureShare * scales[feature]);
    for (let column = features; column < features + contrasts; column++, product++) {
      groups.add(column, contrastShare * scales[column]);
      groups.add(product, scales[product]);
    }
  }
  groups.open();
  groups.add(product, 1);
  return groups;
}
