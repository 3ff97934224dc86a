import { Cholesky } from '../algebra/cholesky';
import { Places } from '../algebra/linear-map';
import { Matrix } from '../algebra/matrix';
import { copy, Doubles, doubles } from '../algebra/vector';

/** A ridge that has changed by these shares of itself and of its pivot makes the factor too poor a guide. */
const STALE_RIDGE = 0.2;
const STALE_PIVOT = 0.02;
/** A smaller change, from this share of its pivot on, is made up for by so many more solutions. */
const DRIFT = 1e-3;
const REFINEMENTS = 2;

/**
 * The Cholesky factor of Hessian + ridges, among the places whose values are not zero. They stand in the order in which
 * they came, so along a path most changes are a few rows at the end.
 */
export class SupportFactor {
  readonly places: Places;
  size: i32 = 0;
  /** The multiplications since it was last set to zero, roughly. */
  work: f64 = 0;
  /** The least share of its curvature that any place has had apart from those before it. */
  leastOwnShare: f64 = 1;
  private readonly isHeld: StaticArray<bool>;
  /** As they were when each row was made. */
  private readonly ridges: Doubles;
  private hasDrifted: bool = false;
  private readonly given: Doubles;
  private cholesky: Cholesky = new Cholesky(0);
  private fourRows: Matrix = new Matrix(0, 0);

  constructor(capacity: i32) {
    this.places = new StaticArray<i32>(capacity);
    this.isHeld = new StaticArray<bool>(capacity);
    this.ridges = doubles(capacity);
    this.given = doubles(capacity);
  }

  /** Comes to hold just the places with a value, among the first `count`. */
  update(hessian: Matrix, count: i32, values: Doubles, ridges: Doubles): void {
    this.dropUnfit(values, ridges);
    let known = this.size;
    for (let place = 0; place < count; place++) {
      if (values[place] === 0 || this.isHeld[place]) continue;
      this.isHeld[place] = true;
      this.places[this.size++] = place;
    }
    if (this.size === known) return;
    if (this.fourRows.columns < this.size) {
      const capacity = min(2 * this.size + 16, this.places.length);
      this.cholesky = new Cholesky(capacity);
      this.fourRows = new Matrix(4, capacity);
      known = 0;
    }
    for (let first = known & ~3; first < this.size; first += 4) this.factorFour(first, hessian, ridges);
  }

  /** vector = (H + ridges)⁻¹ × vector. With F the matrix that was factored, x = F⁻¹ (vector + (F − H − ridges) x). */
  solve(vector: Doubles, ridges: Doubles): void {
    const size = this.size;
    const given = this.given;
    copy(given, vector, size);
    this.cholesky.lower.rows = size;
    for (let round = 0; ; round++) {
      this.cholesky.solve(vector);
      this.work += 2.0 * size * size;
      if (round === REFINEMENTS || !this.hasDrifted) return;
      for (let index = 0; index < size; index++) {
        vector[index] = given[index] + (this.ridges[index] - ridges[this.places[index]]) * vector[index];
      }
    }
  }

  drop(index: i32): void {
    this.isHeld[this.places[index]] = false;
    this.cholesky.lower.rows = this.size--;
    this.cholesky.remove(index);
    for (let later = index; later < this.size; later++) {
      this.places[later] = this.places[later + 1];
      this.ridges[later] = this.ridges[later + 1];
    }
    this.work += 4.0 * (this.size - index) * (this.size - index);
  }

  /** Follows a Hessian whose `last` place has taken over `place`. */
  replace(place: i32, last: i32): void {
    if (this.isHeld[place]) this.drop(this.places.indexOf(place));
    if (!this.isHeld[last]) return;
    this.places[this.places.indexOf(last)] = place;
    this.isHeld[place] = true;
    this.isHeld[last] = false;
  }

  keepFirst(count: i32): void {
    while (this.size > count) this.isHeld[this.places[--this.size]] = false;
  }

  /** A few places are rotated out. For many, it is quicker to make the later rows anew. */
  private dropUnfit(values: Doubles, ridges: Doubles): void {
    let zeros = 0;
    this.hasDrifted = false;
    for (let index = 0; index < this.size; index++) {
      const ridge = ridges[this.places[index]];
      const pivot = this.cholesky.lower.row(index)[index];
      const drift = abs(ridge - this.ridges[index]);
      if (drift > STALE_RIDGE * ridge + STALE_PIVOT * pivot * pivot) this.keepFirst(index);
      else if (values[this.places[index]] === 0) zeros++;
      else if (drift > DRIFT * pivot * pivot) this.hasDrifted = true;
    }
    const areFew = zeros <= 2 + this.size / 16;
    for (let index = this.size - 1; index >= 0; index--) {
      if (values[this.places[index]] !== 0) continue;
      if (areFew) this.drop(index);
      else this.keepFirst(index);
    }
  }

  private factorFour(first: i32, hessian: Matrix, ridges: Doubles): void {
    const places = this.places;
    const end = min(first + 4, this.size);
    for (let row = first; row < end; row++) {
      const source = hessian.row(places[row]);
      const target = this.fourRows.row(row - first);
      for (let column = 0; column <= row; column++) target[column] = source[places[column]];
      this.ridges[row] = ridges[places[row]];
    }
    this.cholesky.factorFour(first, end, this.fourRows, 0, 1, this.ridges);
    for (let row = first; row < end; row++) {
      const pivot = this.cholesky.lower.row(row)[row];
      this.leastOwnShare = min(this.leastOwnShare, (pivot * pivot) / this.fourRows.row(row - first)[row]);
    }
    this.work += 2.0 * end * (end + 32);
  }
}
