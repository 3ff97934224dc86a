import { clear, Doubles, doubles } from '../algebra/vector';
import { Groups } from './groups';

/** Groups with a slope for each part. A column's value is Σ scale × slope over its parts. The first is the intercept. */
export class GroupSlopes extends Groups {
  readonly slopes: Doubles;
  /** By group: the norm of its slopes. */
  readonly lengths: Doubles;
  /** By column: Σ length × scale² over its parts. */
  private readonly claims: Doubles;

  constructor(parts: i32) {
    super(parts);
    this.slopes = doubles(parts);
    this.lengths = doubles(parts);
    this.claims = doubles(parts);
  }

  penalty(): f64 {
    let total = 0.0;
    for (let group = 1; group < this.count; group++) total += this.lengths[group];
    return total;
  }

  /** What these slopes give each of `count` columns. */
  addUp(slopes: Doubles, values: Doubles, count: i32): void {
    const columns = this.columns;
    const scales = this.scales;
    clear(values, count);
    for (let part = 0, end = this.parts; part < end; part++) values[columns[part]] += scales[part] * slopes[part];
  }

  /**
   * Finds slopes that add up to the values. The penalty is least when each group's share of a column follows its length,
   * so the lengths as they stand are taken as a guess, and improved. A column that none claims goes to its home.
   */
  shareOut(values: Doubles, count: i32): void {
    const starts = this.starts;
    const columns = this.columns;
    const scales = this.scales;
    const claims = this.claims;
    const lengths = this.lengths;
    clear(claims, count);
    for (let group = 0; group < this.count; group++) {
      for (let part = starts[group]; part < starts[group + 1]; part++)
        claims[columns[part]] += lengths[group] * scales[part] * scales[part];
    }
    for (let group = 0; group < this.count; group++) {
      let squares = 0.0;
      for (let part = starts[group]; part < starts[group + 1]; part++) {
        const column = columns[part];
        let slope = 0.0;
        if (claims[column] > 0) slope = (values[column] * lengths[group] * scales[part]) / claims[column];
        else if (values[column] !== 0 && this.homes[column] === group) slope = values[column] / scales[part];
        this.slopes[part] = slope;
        squares += slope * slope;
      }
      lengths[group] = sqrt(squares);
    }
  }
}
