import { coverRounding } from '../algebra/gram';
import { LinearMap, Places, Products } from '../algebra/linear-map';
import { Matrix } from '../algebra/matrix';
import {
  clear,
  copy,
  Doubles,
  doubles,
  from,
  largestMagnitude,
  multiply,
  padded,
  weightedSquares,
} from '../algebra/vector';
import { Design } from './design';

const NEGLIGIBLE_CURVATURE = 1e-4;
/** A diagonal grows by this share, so that rounded products leave no negative eigenvalue. */
const ROUNDING = 1e-4;
/** Steps with rounded columns are quick, while a Hessian takes as long as ever. */
const DEARNESS_BESIDE_ROUNDED = 3.0;

/**
 * The few columns that a sparse fit works on, the intercept first, with an approximate Hessian among them.
 * It starts as plain cross-products, shared by all folds, and `refresh` replaces it with the true one of the moment.
 * A member is a term: a column in one of the model's `levels`, numbered level × `termStride` + column.
 */
export class WorkingSet {
  readonly columns: LinearMap;
  /** The columns, or a rounded copy. */
  products: Products;
  readonly termStride: i32;
  readonly members: Places;
  /** By place: the member's column, and its level. */
  readonly features: Places;
  protected readonly levelOf: StaticArray<i32>;
  /** Scratch: the columns of one level's members, and a number for each. */
  protected readonly chosen: Places;
  private readonly byChosen: Doubles;
  readonly isMember: StaticArray<bool>;
  count: i32 = 0;
  /** Set when the Hessian is the true one at any scores, so that it never needs refreshing. */
  isExact: bool = false;
  hessian: Matrix = new Matrix(32, 32);
  /** Each person's curvature in the Hessian. */
  readonly curvatures: Doubles;
  private isShared: bool;
  private readonly weighted: Doubles;
  private curvedCount: i32;
  /** How many members the Hessian covers. */
  protected known: i32 = 0;

  constructor(
    protected readonly design: Design,
    readonly levels: i32,
  ) {
    const columns = design.columns;
    this.columns = columns;
    this.products = columns;
    this.curvatures = doubles(columns.columns).fill(1, 0, columns.columns);
    const termStride = padded(columns.rows);
    this.termStride = termStride;
    this.members = new StaticArray<i32>(levels * termStride);
    this.features = new StaticArray<i32>(levels * termStride);
    this.levelOf = new StaticArray<i32>(levels * termStride);
    this.chosen = new StaticArray<i32>(2 * termStride);
    this.byChosen = doubles(termStride);
    this.isMember = new StaticArray<bool>(levels * termStride);
    this.weighted = doubles(columns.columns);
    this.curvedCount = columns.columns;
    this.isShared = !design.isWide && levels === 1;
    for (let level = 0; level < levels; level++) this.add(level * termStride + columns.rows - 1);
  }

  /** byTerm[term] = its column · its level's part of `vector`, for every member. */
  findProducts(vector: Doubles, byTerm: Doubles): void {
    const chosen = this.chosen;
    for (let level = 0; level < this.levels; level++) {
      let count = 0;
      for (let place = 0; place < this.count; place++) {
        chosen[count] = this.features[place];
        count += <i32>(this.levelOf[place] === level);
      }
      this.products.chosenTimes(chosen, count, this.ofLevel(vector, level), this.byChosen);
      for (let at = 0; at < count; at++) byTerm[level * this.termStride + chosen[at]] = this.byChosen[at];
    }
  }

  /** The same for every term. */
  findAllProducts(residuals: Doubles, byTerm: Doubles): void {
    this.products.times(residuals, byTerm);
  }

  /** What `changes` in the members' values, by place, do to the scores. */
  findScoreChange(changes: Doubles, scoreChange: Doubles): void {
    const factors = this.byChosen;
    for (let level = 0; level < this.levels; level++) {
      let count = 0;
      for (let place = 0; place < this.count; place++) {
        if (this.levelOf[place] !== level || changes[place] === 0) continue;
        this.chosen[count] = this.features[place];
        factors[count] = changes[place];
        count++;
      }
      for (let spare = count; spare < padded(count); spare++) factors[spare] = 0;
      this.products.chosenTransposeTimes(this.chosen, count, factors, this.ofLevel(scoreChange, level));
    }
  }

  /** One level's part of the scores or residuals, as a view. */
  ofLevel(vector: Doubles, level: i32): Doubles {
    return from(vector, level * padded(this.columns.columns));
  }

  /** The second derivative along a change of the scores, as the Hessian has it. */
  curvatureAlong(change: Doubles): f64 {
    return weightedSquares(change, this.curvatures, this.columns.columns);
  }

  /** Its part of the Hessian waits for `extend` or `refresh`. */
  add(term: i32): void {
    if (this.count === this.hessian.rows) this.grow();
    this.features[this.count] = term % this.termStride;
    this.levelOf[this.count] = term / this.termStride;
    this.members[this.count++] = term;
    this.isMember[term] = true;
  }

  /** The multiplications that `extend` would take. They run at half the speed of a Gram matrix in double precision. */
  extendWork(): f64 {
    return this.isShared ? 0 : 2.0 * (this.count - this.known) * this.count * this.columns.columns;
  }

  /** Brings new members into the Hessian as it stands. */
  extend(): void {
    // The intercept alone is not worth the products of all columns.
    const shared = this.isShared && (this.count > 1 || this.isExact) ? this.design.roughProducts() : null;
    for (; this.known < this.count; this.known++) {
      const added = this.known;
      const entries = this.hessian.row(added);
      if (shared) {
        for (let place = 0; place <= added; place++)
          entries[place] = shared.row(this.members[added])[this.members[place]];
      } else {
        multiply(this.weighted, this.columns.read(this.members[added]), this.curvatures, this.columns.columns);
        this.products.chosenTimes(this.members, added + 1, this.weighted, entries);
        if (this.products !== this.columns) entries[added] *= 1 + ROUNDING;
      }
      for (let place = 0; place < added; place++) this.hessian.row(place)[added] = entries[place];
    }
  }

  /** The last member takes the place. */
  remove(place: i32): void {
    this.extend();
    const last = --this.count;
    this.known = last;
    const hessian = this.hessian;
    this.isMember[this.members[place]] = false;
    this.members[place] = this.members[last];
    this.features[place] = this.features[last];
    this.levelOf[place] = this.levelOf[last];
    copy(hessian.row(place), hessian.row(last), last + 1);
    for (let other = 0; other < last; other++) hessian.row(other)[place] = hessian.row(other)[last];
  }

  /** The multiplications that `refresh` would take, if as many people matter as last time. */
  refreshWork(): f64 {
    const isRounded = this.products !== this.columns;
    // Giving up the shared products also makes every later member dear, and with very many people most will come.
    const count = this.isShared && this.design.isLarge ? this.columns.rows : this.count;
    return (isRounded ? DEARNESS_BESIDE_ROUNDED : 1.0) * this.curvedCount * count * (4 + count / 4);
  }

  /** Rebuilds the Hessian as Xᵀ diag(curvatures) X. */
  refresh(_scores: Doubles, curvatures: Doubles): void {
    const people = this.columns.columns;
    copy(this.curvatures, curvatures, people);
    this.dropNegligible();
    this.isShared = false;
    this.known = this.count;
    this.curvedCount = this.weigh(this.hessian, this.features, this.count);
  }

  /** People who are far on the right side add next to nothing to a Hessian, and at weak penalties they are many. */
  protected dropNegligible(): void {
    const curvatures = this.curvatures;
    const people = this.columns.columns;
    const smallest = NEGLIGIBLE_CURVATURE * largestMagnitude(curvatures, people);
    for (let person = 0; person < people; person++) curvatures[person] *= <f64>(curvatures[person] > smallest);
  }

  /** gram = Xᵀ diag(curvatures) X, among `count` features. Returns how many people have any curvature. */
  protected weigh(gram: Matrix, features: Places, count: i32): i32 {
    for (let place = 0; place < count; place++) clear(gram.row(place), count);
    const curved = this.design.roughGram.add(gram, 1, this.columns, features, count, this.curvatures);
    coverRounding<f32>(gram, count, curved);
    return curved;
  }

  private grow(): void {
    const capacity = min(2 * this.count, this.levels * this.columns.rows);
    const larger = new Matrix(capacity, capacity);
    for (let place = 0; place < this.count; place++) copy(larger.row(place), this.hessian.row(place), this.count);
    this.hessian = larger;
  }
}
