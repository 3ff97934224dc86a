import { Places } from '../algebra/linear-map';
import { Doubles, pairAt } from '../algebra/vector';
import { WorkingSet } from './working-set';

/**
 * Lets terms that pull harder than the penalty into a working set. Only the strongest come in at a time, since correlated
 * features all pull at first, and few of them stay.
 */
export class Admission {
  /** Whether some were left waiting last time. */
  isCrowded: bool = false;
  private readonly waiting: Places;
  private count: i32 = 0;

  constructor(
    private readonly set: WorkingSet,
    private readonly pulls: Doubles,
  ) {
    this.waiting = new StaticArray<i32>(pulls.length);
  }

  /** Admits about `most` at most. */
  admit(penalty: f64, most: i32): void {
    this.listAbove(penalty);
    this.isCrowded = this.count > most;
    const bar = this.isCrowded ? this.barFor(penalty, most) : penalty;
    for (let at = 0; at < this.count; at++) if (this.pulls[this.waiting[at]] > bar) this.set.add(this.waiting[at]);
  }

  private listAbove(penalty: f64): void {
    const pulls = this.pulls;
    this.count = 0;
    for (let first = 0, size = pulls.length; first < size; first += 2) {
      if (!v128.any_true(f64x2.gt(pairAt(pulls, first), f64x2.splat(penalty)))) continue;
      for (let term = first; term < first + 2; term++) {
        if (pulls[term] > penalty && !this.set.isMember[term]) this.waiting[this.count++] = term;
      }
    }
  }

  /** By bisection. */
  private barFor(penalty: f64, most: i32): f64 {
    let bar = penalty;
    let tooHigh = penalty;
    for (let at = 0; at < this.count; at++) tooHigh = max(tooHigh, this.pulls[this.waiting[at]]);
    for (let halving = 0; halving < 10; halving++) {
      const middle = (bar + tooHigh) / 2;
      let above = 0;
      for (let at = 0; at < this.count; at++) above += <i32>(this.pulls[this.waiting[at]] > middle);
      if (above < most) tooHigh = middle;
      else bar = middle;
    }
    return bar;
  }
}
