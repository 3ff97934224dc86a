import { Matrix } from '../algebra/matrix';
import { addScaled, clear, copy, Doubles, dot, doubles, from, scale } from '../algebra/vector';
import { GroupSlopes } from './group-slopes';

/**
 * Newton's step for all the groups that are not zero, by conjugate gradients. A group's penalty is straight along its
 * slopes, and across them it bends by threshold / length. A group whose length runs out on the way is held there.
 */
export class GroupNewton {
  /** By part: the slopes at length 1, the step so far, and the vectors of the method. */
  private readonly headings: Doubles;
  private readonly step: Doubles;
  private readonly residual: Doubles;
  private readonly direction: Doubles;
  private readonly scratch: Doubles;
  /** By column: a change of the values, and the Hessian times that. */
  private readonly moved: Doubles;
  private readonly curved: Doubles;
  /** By group: its bend, and 1 / its curvature along and across its slopes, which is zero while it is held. */
  private readonly bends: Doubles;
  private readonly easeAlong: Doubles;
  private readonly easeAcross: Doubles;
  /** By group: its length after the step so far, and how fast the direction changes that. */
  private readonly reached: Doubles;
  private readonly rates: Doubles;

  constructor(private readonly groups: GroupSlopes) {
    const parts = groups.slopes.length;
    this.headings = doubles(parts);
    this.step = doubles(parts);
    this.residual = doubles(parts);
    this.direction = doubles(parts);
    this.scratch = doubles(parts);
    this.moved = doubles(parts);
    this.curved = doubles(parts);
    this.bends = doubles(parts);
    this.easeAlong = doubles(parts);
    this.easeAcross = doubles(parts);
    this.reached = doubles(parts);
    this.rates = doubles(parts);
  }

  /** `bounds` has each group's curvature without the penalty's. */
  start(downhill: Doubles, bounds: Doubles, threshold: f64): void {
    const groups = this.groups;
    clear(this.step, groups.parts);
    clear(this.direction, groups.parts);
    clear(this.scratch, groups.parts);
    copy(this.reached, groups.lengths, groups.count);
    for (let group = 0; group < groups.count; group++) {
      const isIn = groups.lengths[group] > 0;
      const inverse = isIn ? 1 / groups.lengths[group] : 0;
      const own = group > 0 ? threshold : 0;
      this.bends[group] = own * inverse;
      this.easeAlong[group] = isIn ? 1 / bounds[group] : 0;
      this.easeAcross[group] = isIn ? 1 / (bounds[group] + own * inverse) : 0;
      for (let part = groups.starts[group]; part < groups.starts[group + 1]; part++) {
        this.headings[part] = groups.slopes[part] * inverse;
        this.residual[part] = groups.scales[part] * downhill[groups.columns[part]] - own * this.headings[part];
      }
    }
  }

  /** Goes on until a sweep could gain only `enough`. Returns how many times it multiplied by the Hessian. */
  findStep(hessian: Matrix, count: i32, enough: f64): i32 {
    const parts = this.groups.parts;
    const direction = this.direction;
    const scratch = this.scratch;
    let lastGain = Infinity;
    for (let iteration = 0; iteration < parts; iteration++) {
      this.precondition(scratch);
      const gain = dot(scratch, this.residual, parts);
      if (gain <= enough) return iteration;
      scale(direction, gain / lastGain, parts);
      addScaled(direction, 1, scratch, parts);
      lastGain = gain;
      this.multiply(hessian, count, direction);
      this.addBends(scratch);
      let length = gain / dot(scratch, direction, parts);
      const held = this.firstToRunOut(length);
      if (held > 0) {
        length = -this.reached[held] / this.rates[held];
        this.easeAlong[held] = 0;
        this.easeAcross[held] = 0;
        lastGain = Infinity;
      }
      if (!(length > 0 && length < Infinity)) return iteration;
      addScaled(this.step, length, direction, parts);
      addScaled(this.reached, length, this.rates, this.groups.count);
      addScaled(this.residual, -length, scratch, parts);
    }
    return parts;
  }

  /** Takes as much of the step as the true penalty bears out, and updates `downhill`. */
  takeStep(hessian: Matrix, count: i32, downhill: Doubles, threshold: f64): void {
    const groups = this.groups;
    this.multiply(hessian, count, this.step);
    const fall = dot(this.moved, downhill, count);
    const bend = dot(this.moved, this.curved, count);
    for (let share = 1.0; share > 0.1; share /= 2) {
      if (threshold * this.growthAt(share) > share * (fall - (share * bend) / 2)) continue;
      addScaled(groups.slopes, share, this.step, groups.parts);
      copy(groups.lengths, this.reached, groups.count);
      addScaled(downhill, -share, this.curved, count);
      return;
    }
  }

  /** The residual over each group's own curvature. */
  private precondition(eased: Doubles): void {
    const starts = this.groups.starts;
    const headings = this.headings;
    const residual = this.residual;
    for (let group = 0, count = this.groups.count; group < count; group++) {
      const start = starts[group];
      const end = starts[group + 1];
      const across = this.easeAcross[group];
      let along = 0.0;
      for (let part = start; part < end; part++) along += headings[part] * residual[part];
      along *= this.easeAlong[group] - across;
      for (let part = start; part < end; part++) eased[part] = across * residual[part] + along * headings[part];
    }
  }

  private multiply(hessian: Matrix, count: i32, change: Doubles): void {
    this.groups.addUp(change, this.moved, count);
    for (let row = 0; row < count; row += 4) hessian.fourRowsTimes(row, this.moved, count, from(this.curved, row));
  }

  /** The second derivatives of parabola and penalty times the direction, which was last multiplied. */
  private addBends(product: Doubles): void {
    const starts = this.groups.starts;
    const columns = this.groups.columns;
    const scales = this.groups.scales;
    const headings = this.headings;
    const direction = this.direction;
    const curved = this.curved;
    for (let group = 0, count = this.groups.count; group < count; group++) {
      const start = starts[group];
      const end = starts[group + 1];
      const bend = this.bends[group];
      let along = 0.0;
      for (let part = start; part < end; part++) along += headings[part] * direction[part];
      for (let part = start; part < end; part++)
        product[part] = scales[part] * curved[columns[part]] + bend * (direction[part] - along * headings[part]);
      this.rates[group] = along;
    }
  }

  /** Within so long a move. With none, 0. */
  private firstToRunOut(length: f64): i32 {
    let first = 0;
    for (let group = 1, count = this.groups.count; group < count; group++) {
      if (this.rates[group] >= 0 || this.reached[group] + length * this.rates[group] >= 0) continue;
      length = -this.reached[group] / this.rates[group];
      first = group;
    }
    return first;
  }

  /** Of the penalty, with this share of the step. The true lengths are left in `reached`. */
  private growthAt(share: f64): f64 {
    const groups = this.groups;
    let growth = 0.0;
    for (let group = 0; group < groups.count; group++) {
      let squares = 0.0;
      for (let part = groups.starts[group]; part < groups.starts[group + 1]; part++) {
        const slope = groups.slopes[part] + share * this.step[part];
        squares += slope * slope;
      }
      this.reached[group] = sqrt(squares);
      if (group > 0) growth += sqrt(squares) - groups.lengths[group];
    }
    return growth;
  }
}
