import { Cholesky } from '../algebra/cholesky';
import { addGram } from '../algebra/gram';
import { BATCH, Dense, Matrix } from '../algebra/matrix';
import { roundedColumnProducts } from '../algebra/rounded-gram';
import { Doubles, dot, doubles, mean } from '../algebra/vector';

/** With this many features a person, the rounding of each to 16 bits averages out. */
const VERY_WIDE = 16;
/** It does not where a person has less than this share of their squared length to themselves. */
const LEAST_OWN_SHARE = 0.02;
/** Sums in single precision keep too few digits of a feature whose squares are under this share of the mean feature's. */
const FAINT = 0.01;

/** The products of every pair of people in a large design, in the fewest bits that will do. */
export function largePersonProducts(columns: Dense<f32>, features: i32, scales: Doubles | null): Matrix {
  if (features >= VERY_WIDE * columns.columns) {
    const rounded = roundedColumnProducts(columns, features, scales);
    if (areFarApart(rounded)) return rounded;
  }
  if (!scales && areMostFaint(columns, features)) return productsInDoubles(columns, features);
  return columns.columnProducts(features, scales);
}

/** Whether nobody is close to a mix of those before them. Centring makes the last person one. */
function areFarApart(products: Matrix): bool {
  const factor = new Cholesky(products.rows);
  factor.factor(products, 0, doubles(products.rows));
  for (let person = 0; person < products.rows - 1; person++) {
    const own = factor.lower.row(person)[person];
    if (!(own * own >= LEAST_OWN_SHARE * products.row(person)[person])) return false;
  }
  return true;
}

/** As when a head's volume in mm³ stands beside its voxels. */
function areMostFaint(columns: Dense<f32>, features: i32): bool {
  const squares = doubles(features);
  for (let feature = 0; feature < features; feature++) {
    const cells = columns.read(feature);
    squares[feature] = dot(cells, cells, columns.columns);
  }
  const least = FAINT * mean(squares, features);
  let faint = 0;
  for (let feature = 0; feature < features; feature++) faint += <i32>(squares[feature] < least);
  return 2 * faint > features;
}

function productsInDoubles(columns: Dense<f32>, features: i32): Matrix {
  const people = columns.columns;
  const products = new Matrix(people, people);
  const batch = new Dense<f32>(people, BATCH);
  const widened = new Matrix(people, BATCH);
  for (let first = 0; first < features; first += BATCH) {
    widened.columns = columns.turn(first, features, null, batch).columns;
    for (let person = 0; person < people; person++) widened.write(person, batch.read(person));
    addGram<f64>(products, 1, widened);
  }
  return products;
}
