import { LinearMap, Places, Products } from '../algebra/linear-map';
import { addScaled, copy, Doubles, dot, doubles, padded, scale } from '../algebra/vector';

/** A feature is listed when it pulls with this share of the penalty. */
const NEAR = 0.6;
/** The list holds until residuals / penalty have moved by this share of their length. */
const MOST_DRIFT = 0.25;

/**
 * The features that may soon enter a lasso. Among very many, looking at all of them for every penalty is nearly all the
 * work. One that is not listed could enter only by lining up with the drift, and is then found a few penalties late.
 */
export class Shortlist {
  private readonly features: Places;
  private readonly products: Doubles;
  /** Residuals / penalty when the list was drawn up. */
  private readonly origin: Doubles;
  private readonly drift: Doubles;
  private count: i32 = 0;

  constructor(private readonly columns: LinearMap) {
    this.features = new StaticArray<i32>(padded(columns.rows));
    this.products = doubles(columns.rows);
    this.origin = doubles(columns.columns);
    this.drift = doubles(columns.columns);
  }

  /** From a survey of all features. */
  drawUp(pulls: Doubles, residuals: Doubles, penalty: f64): void {
    let count = 0;
    for (let feature = 0; feature < this.columns.rows - 1; feature++) {
      this.features[count] = feature;
      count += <i32>(pulls[feature] > NEAR * penalty);
    }
    this.count = count;
    copy(this.origin, residuals, this.columns.columns);
    scale(this.origin, 1 / penalty, this.columns.columns);
  }

  holds(residuals: Doubles, penalty: f64): bool {
    const people = this.columns.columns;
    copy(this.drift, this.origin, people);
    addScaled(this.drift, -1 / penalty, residuals, people);
    return dot(this.drift, this.drift, people) < MOST_DRIFT * MOST_DRIFT * dot(this.origin, this.origin, people);
  }

  /** A survey of the listed features alone. The others count as not pulling. */
  survey(columns: Products, residuals: Doubles, downhill: Doubles): void {
    columns.chosenTimes(this.features, this.count, residuals, this.products);
    downhill.fill(0);
    for (let place = 0; place < this.count; place++) downhill[this.features[place]] = this.products[place];
  }
}
