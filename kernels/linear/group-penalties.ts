import { clear, Doubles, doubles, largestMagnitude } from '../algebra/vector';
import { Groups } from './groups';
import { Penalties } from './penalties';

/** A column pulls as hard as its strongest group, so that all of a group's columns enter the working set together. */
export class GroupPenalties extends Penalties {
  constructor(
    features: i32,
    private readonly groups: Groups,
  ) {
    super(features);
  }

  findPulls(downhill: Doubles, pulls: Doubles): void {
    const starts = this.groups.starts;
    const columns = this.groups.columns;
    const scales = this.groups.scales;
    clear(pulls, this.lasso.length);
    // The last group is the intercept.
    for (let group = 0, count = this.groups.count - 1; group < count; group++) {
      const end = starts[group + 1];
      let squares = 0.0;
      for (let part = starts[group]; part < end; part++) {
        const pull = scales[part] * downhill[columns[part]];
        squares += pull * pull;
      }
      // Floats above zero are in the same order as their bits, which are compared without a branch.
      const bits = reinterpret<i64>(sqrt(squares));
      for (let part = starts[group]; part < end; part++)
        pulls[columns[part]] = reinterpret<f64>(max(bits, reinterpret<i64>(pulls[columns[part]])));
    }
  }

  strongestPull(downhill: Doubles): f64 {
    const pulls = doubles(this.lasso.length);
    this.findPulls(downhill, pulls);
    return largestMagnitude(pulls, pulls.length);
  }
}
