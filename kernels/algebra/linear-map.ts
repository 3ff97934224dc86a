import { Matrix } from './matrix';
import { Doubles } from './vector';

/** Places in a list, such as the rows of a matrix that a solver is working on. */
export type Places = StaticArray<i32>;

/** A matrix M that can only be multiplied by. */
export abstract class Products {
  /** product = M × vector. */
  abstract times(vector: Doubles, product: Doubles): void;
  /** product = Mᵀ × vector. */
  abstract transposeTimes(vector: Doubles, product: Doubles): void;
  /** The same two, as if M had only the first `count` of the `chosen` rows. */
  abstract chosenTimes(chosen: Places, count: i32, vector: Doubles, product: Doubles): void;
  abstract chosenTransposeTimes(chosen: Places, count: i32, vector: Doubles, product: Doubles): void;
}

/** A matrix M as solvers use it, whatever the precision that it is stored in. Vectors are always double. */
export abstract class LinearMap extends Products {
  constructor(
    public rows: i32,
    public columns: i32,
  ) {
    super();
  }

  /** A row, which holds only until the next is read. */
  abstract read(row: i32): Doubles;
  abstract write(row: i32, source: Doubles): void;
  /** target[k] = M[row, places[k]] × factors[k]. */
  abstract gather(row: i32, places: Places, factors: Doubles, count: i32, target: Doubles): void;

  /** `times` and `transposeTimes` for `count` vectors, padded and end to end, with one pass over M. */
  abstract timesEach(vectors: Doubles, count: i32, products: Doubles): void;
  abstract transposeTimesEach(vectors: Doubles, count: i32, products: Doubles): void;

  /** M × Mᵀ. */
  abstract rowProducts(): Matrix;
  /** Mᵀ × M, over the first `count` rows, each times its scale if it has one. */
  abstract columnProducts(count: i32, scales: Doubles | null): Matrix;
}
