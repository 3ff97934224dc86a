import { Products } from '../algebra/linear-map';
import { Doubles } from '../algebra/vector';
import { Design } from './design';

/** A fit to a tolerance as loose as this is only compared with others. */
export const ROUGH_TOLERANCE = 1e-3;
/** As shares of the tolerance, moves that are lost in the error of exact products, and of rounded ones. */
const VANISHING = 1e-3;
const VANISHING_IF_ROUNDED = 0.05;

/** Fits one set of labels at one cost after another, each fit starting from the last. */
export abstract class Solver {
  private vanishing: f64 = VANISHING;

  /** `scores` has an entry for every person of the design, including those of weight zero. */
  constructor(readonly scores: Doubles) {}

  /** Minimises penalty + cost × loss, until scores are within about `tolerance`. Returns whether it got there. */
  abstract solve(cost: f64, tolerance: f64): bool;

  /** A slope for each feature, then the intercept. */
  abstract coefficients(): Doubles;

  /** Whether rough fits gain by rounded columns. */
  protected roundsColumns(design: Design): bool {
    return design.isLarge && !design.isWide;
  }

  /** The design's rounded columns if they will do, or else the `exact` ones. */
  protected productsFor(isRough: bool, design: Design, exact: Products): Products {
    const rounded = isRough && this.roundsColumns(design) && design.rounded().isFaithful ? design.rounded() : null;
    this.vanishing = rounded ? VANISHING_IF_ROUNDED : VANISHING;
    return rounded ? <Products>rounded : exact;
  }

  /** Moves that shrink by a factor ρ leave ρ / (1 − ρ) of the last one still to go. A vanishing move needs no rate. */
  protected hasSettled(move: f64, lastMove: f64, tolerance: f64): bool {
    return move < tolerance * this.vanishing || (move < 2 * tolerance && move * move < tolerance * (lastMove - move));
  }
}

/** One whose penalty empties the model when it is strong enough. */
export abstract class SparseSolver extends Solver {
  /** After a solve in which nothing penalised came in: the highest penalty at which something would, for α = 1. */
  abstract strongestPull(): f64;

  /** Twice the loss of the last solution. */
  abstract deviance(): f64;
}
