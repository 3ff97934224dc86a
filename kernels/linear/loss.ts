import { addScaled, copy, Doubles, dot, doubles, largestMagnitude, mean, weightedSquares } from '../algebra/vector';

const MOST_TRIALS = 60;

/** A convex loss of each person's score. */
export abstract class Loss {
  /** Minus the first derivative, at the scores last evaluated. */
  readonly residuals: Doubles;
  /** The second derivative there. */
  readonly curvatures: Doubles;
  private readonly start: Doubles;

  constructor(readonly people: i32) {
    this.residuals = doubles(people);
    this.curvatures = doubles(people);
    this.start = doubles(people);
  }

  abstract evaluate(scores: Doubles): void;

  largestMove(change: Doubles): f64 {
    return largestMagnitude(change, this.people);
  }

  /** Never quite zero, so that it can be divided by. */
  meanCurvature(): f64 {
    return mean(this.curvatures, this.people) + 1e-100;
  }

  /** The second derivative along a change of the scores last evaluated. */
  curvatureAlong(change: Doubles): f64 {
    return weightedSquares(change, this.curvatures, this.people);
  }

  /**
   * Moves evaluated `scores` by t × `change`, towards the minimum of loss + slope × t + bend × t² / 2 with t ≤ `longest`,
   * until the derivative has shrunk to `shrink` of what it was. Returns t. Newton's method, kept within a bracket.
   */
  descend(scores: Doubles, change: Doubles, slope: f64, bend: f64, longest: f64, shrink: f64): f64 {
    const people = this.people;
    const atStart = slope - dot(this.residuals, change, people);
    if (!(atStart < 0)) return 0;
    copy(this.start, scores, people);
    let low = 0.0;
    let high = longest;
    let length = 1.0;
    addScaled(scores, length, change, people);
    this.evaluate(scores);
    for (let trial = 1; trial < MOST_TRIALS; trial++) {
      const derivative = slope + bend * length - dot(this.residuals, change, people);
      if (abs(derivative) <= -shrink * atStart || (derivative < 0 && length === longest)) break;
      if (derivative > 0) high = length;
      else low = length;
      const newton = length - derivative / (bend + this.curvatureAlong(change));
      length = min(newton > low && newton < high ? newton : (low + high) / 2, 4 * length);
      copy(scores, this.start, people);
      addScaled(scores, length, change, people);
      this.evaluate(scores);
    }
    return length;
  }
}
