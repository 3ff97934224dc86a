import { addScaled, copy, Doubles, doubles } from '../algebra/vector';

/** A longer step along a trail could magnify the rounding of its scores, cost after cost, until they fit the labels. */
export const LONGEST_ON_TRAIL = 1.0;

/** Follows a vector along a path, from zero. On the line through two solutions, scores need no pass over the rows. */
export class Trail {
  private readonly earlier: Doubles;

  constructor(private readonly size: i32) {
    this.earlier = doubles(size);
  }

  /** change = now − the vector of the last call. */
  advance(now: Doubles, change: Doubles): void {
    copy(change, now, this.size);
    addScaled(change, -1, this.earlier, this.size);
    copy(this.earlier, now, this.size);
  }
}
