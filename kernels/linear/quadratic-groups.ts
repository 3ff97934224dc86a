import { Matrix } from '../algebra/matrix';
import { addScaled, Doubles, doubles } from '../algebra/vector';
import { GroupNewton } from './group-newton';
import { GroupSlopes } from './group-slopes';

const MOST_ROUNDS = 100;
/** It ends when a sweep gains this share of the first sweep's gain. Newton's steps go a little further. */
const LOOSENESS = 0.02;
const NEWTON_LOOSENESS = 0.3 * LOOSENESS;

/**
 * Minimises wᵀ H w / 2 − bᵀ w + threshold × Σ ‖group's slopes‖₂. Sweeps over the groups find which are not zero, and
 * Newton's steps move those together.
 */
export class QuadraticGroups {
  /** Its columns are places in the Hessian. It is set, with a guess at the lengths, before each `solve`. */
  readonly groups: GroupSlopes;
  /** The multiplications of the last `solve`, roughly. */
  work: f64 = 0;
  private readonly newton: GroupNewton;
  private readonly bounds: Doubles;
  private readonly stepped: Doubles;

  constructor(readonly capacity: i32) {
    // An interaction's group has at most three parts for each column of its own.
    const groups = new GroupSlopes(3 * capacity);
    this.groups = groups;
    this.newton = new GroupNewton(groups);
    this.bounds = doubles(capacity);
    this.stepped = doubles(3 * capacity);
  }

  /** Given `values` = w and `downhill` = b − H w, it updates both. Returns how much Σ ‖group's slopes‖₂ grows. */
  solve(hessian: Matrix, count: i32, values: Doubles, downhill: Doubles, threshold: f64): f64 {
    const groups = this.groups;
    const newton = this.newton;
    for (let group = 0; group < groups.count; group++) this.bounds[group] = this.boundOf(hessian, group);
    groups.shareOut(values, count);
    groups.shareOut(values, count);
    const before = groups.penalty();
    const firstGain = this.sweep(hessian, count, downhill, threshold) + 1e-24;
    let products = 4;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      newton.start(downhill, this.bounds, threshold);
      products += 5 + newton.findStep(hessian, count, NEWTON_LOOSENESS * firstGain);
      newton.takeStep(hessian, count, downhill, threshold);
      if (this.sweep(hessian, count, downhill, threshold) <= LOOSENESS * firstGain) break;
    }
    this.work = <f64>products * count * count;
    groups.addUp(groups.slopes, values, count);
    return groups.penalty() - before;
  }

  /** No eigenvalue of the group's Hessian exceeds its largest absolute row sum. */
  private boundOf(hessian: Matrix, group: i32): f64 {
    const groups = this.groups;
    const start = groups.starts[group];
    const end = groups.starts[group + 1];
    let bound = 1e-300;
    for (let part = start; part < end; part++) {
      const row = hessian.row(groups.columns[part]);
      let rowSum = 0.0;
      for (let other = start; other < end; other++) rowSum += abs(groups.scales[other] * row[groups.columns[other]]);
      bound = max(bound, groups.scales[part] * rowSum);
    }
    return bound;
  }

  /** With its curvature bounded by a number, a group's update is a shrunken gradient step. Returns Σ bound × change². */
  private sweep(hessian: Matrix, count: i32, downhill: Doubles, threshold: f64): f64 {
    const groups = this.groups;
    const places = groups.columns;
    const scales = groups.scales;
    const slopes = groups.slopes;
    const stepped = this.stepped;
    let gain = 0.0;
    for (let group = 0; group < groups.count; group++) {
      const start = groups.starts[group];
      const end = groups.starts[group + 1];
      const bound = this.bounds[group];
      let squares = 0.0;
      for (let part = start; part < end; part++) {
        stepped[part] = bound * slopes[part] + scales[part] * downhill[places[part]];
        squares += stepped[part] * stepped[part];
      }
      const length = max(0, sqrt(squares) - (group > 0 ? threshold : 0)) / bound;
      if (length === 0 && groups.lengths[group] === 0) continue;
      groups.lengths[group] = length;
      const kept = length > 0 ? length / sqrt(squares) : 0;
      for (let part = start; part < end; part++) {
        const change = kept * stepped[part] - slopes[part];
        slopes[part] = kept * stepped[part];
        addScaled(downhill, -scales[part] * change, hessian.row(places[part]), count);
        gain += bound * change * change;
      }
    }
    return gain;
  }
}
