import { Places } from '../algebra/linear-map';
import { Doubles, doubles } from '../algebra/vector';
import { Design } from './design';
import { GroupPenalties } from './group-penalties';
import { Groups } from './groups';
import { Lasso } from './lasso';
import { Likelihood } from './likelihoods';
import { QuadraticGroups } from './quadratic-groups';
import { WorkingSet } from './working-set';

/**
 * Minimises Σ ‖group's slopes‖₂ + cost × loss, as the lasso does its own penalty. A column's value is the sum of its slopes
 * in all its groups, so the people are only ever multiplied by it once.
 */
export class GroupLasso extends Lasso {
  /** By column: its place in the working set. */
  private readonly placeOf: Places;
  /** By group: the length of its slopes after the last step. */
  private readonly lengths: Doubles;
  /** The groups of the working set. */
  private readonly listed: Places;
  private descent: QuadraticGroups = new QuadraticGroups(0);

  constructor(
    design: Design,
    loss: Likelihood,
    private readonly groups: Groups,
  ) {
    super(design, loss, new GroupPenalties(design.features, groups), new WorkingSet(design, 1));
    this.placeOf = new StaticArray<i32>(design.columns.rows);
    this.lengths = doubles(groups.count);
    this.listed = new StaticArray<i32>(groups.count);
  }

  /** The lasso's stretch goes by the L1 norm, which is not this penalty. */
  protected stretch(_penalty: f64): void {}

  /** A member's home group is always whole. */
  protected admit(penalty: f64): i32 {
    const admitted = super.admit(penalty);
    const set = this.set;
    const groups = this.groups;
    for (let place = 0; place < set.count; place++) {
      const group = groups.homes[set.members[place]];
      for (let part = groups.starts[group]; part < groups.starts[group + 1]; part++) {
        if (!set.isMember[groups.columns[part]]) set.add(groups.columns[part]);
      }
    }
    return admitted;
  }

  protected solveQuadratic(): f64 {
    const set = this.set;
    const quadratic = this.quadratic;
    if (this.descent.capacity < set.count) this.descent = new QuadraticGroups(set.hessian.rows);
    const working = this.descent.groups;
    this.listGroups(working);
    for (let at = 0; at < working.count; at++) working.lengths[at] = this.lengths[this.listed[at]];
    // Every member but the intercept has the same threshold.
    const threshold = quadratic.thresholds[set.count - 1];
    const growth = this.descent.solve(set.hessian, set.count, quadratic.values, quadratic.downhill, threshold);
    for (let at = 0; at < working.count; at++) this.lengths[this.listed[at]] = working.lengths[at];
    quadratic.work = this.descent.work;
    return growth;
  }

  /** The members' home groups, with places for columns. Each is listed at its last column. */
  private listGroups(working: Groups): void {
    const set = this.set;
    const groups = this.groups;
    for (let place = 0; place < set.count; place++) this.placeOf[set.members[place]] = place;
    working.clear(set.count);
    for (let place = 0; place < set.count; place++) {
      const group = groups.homes[set.members[place]];
      const end = groups.starts[group + 1];
      if (groups.columns[end - 1] !== set.members[place]) continue;
      this.listed[working.count] = group;
      working.open();
      for (let part = groups.starts[group]; part < end; part++) {
        working.add(this.placeOf[groups.columns[part]], groups.scales[part]);
      }
    }
  }
}
