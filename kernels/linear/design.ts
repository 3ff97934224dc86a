import { Cholesky } from '../algebra/cholesky';
import { LinearMap } from '../algebra/linear-map';
import { Dense, Matrix } from '../algebra/matrix';
import { roundedRowProducts } from '../algebra/rounded-gram';
import { RoundedRows } from '../algebra/rounded-rows';
import { transpose } from '../algebra/transpose';
import { copy, Doubles, dot, doubles } from '../algebra/vector';
import { WeightedGram } from '../algebra/weighted-gram';
import { largePersonProducts } from './person-products';

/**
 * The predictors of a linear model, and every form of them that a solver may ask for.
 * None depends on labels, so each is built at most once, whatever the number of folds and permutations.
 */
export class Design {
  readonly people: i32;
  readonly features: i32;
  /** Scratch for the Hessians of sparse fits, which need not be exact. */
  readonly roughGram: WeightedGram<f32> = new WeightedGram<f32>();
  readonly means: Doubles;
  private scales: Doubles | null = null;
  private rowSpace: Cholesky | null = null;
  private compactProducts: Matrix | null = null;
  private compactColumns: Matrix | null = null;
  private singleColumns: Dense<f32> | null = null;
  private roundedColumns: RoundedRows | null = null;
  private roundedProducts: Matrix | null = null;
  private wideProducts: Matrix | null = null;

  /** `columns` has a row for each feature, then the intercept's. A `DesignLoader` fills it. */
  constructor(readonly columns: LinearMap) {
    this.people = columns.columns;
    this.features = columns.rows - 1;
    this.means = doubles(columns.rows - 1);
  }

  get isWide(): bool {
    return this.features > this.people;
  }

  /** Whether it is so large that it is held in single precision. */
  get isLarge(): bool {
    return this.columns instanceof Dense<f32>;
  }

  /** A 16-bit copy is not worth its memory where a lasso reads few of very many features. */
  get hasRoomForRounded(): bool {
    return !(this.isLarge && this.isWide);
  }

  /** For a squared penalty on wide features: as if each were times its scale. It shares the columns, and their units. */
  scaledBy(scales: Doubles): Design {
    const scaled = new Design(this.columns);
    copy(scaled.means, this.means, this.features);
    scaled.scales = scales;
    return scaled;
  }

  /**
   * At most as many columns as people, then the ones. Wide features X become L, where X Xᵀ = L Lᵀ:
   * the people keep their dot products, so a model with a squared penalty gives the same scores.
   */
  compact(): LinearMap {
    if (!this.isWide) return this.columns;
    if (!this.compactColumns) {
      const rowSpace = new Cholesky(this.people);
      rowSpace.factor(this.personProducts(), 0, doubles(this.people));
      this.rowSpace = rowSpace;
      this.compactColumns = asColumns(rowSpace.lower);
    }
    return this.compactColumns as Matrix;
  }

  /** The columns in single precision. */
  floatColumns(): Dense<f32> {
    const columns = this.columns;
    if (this.isLarge) return columns as Dense<f32>;
    if (!this.singleColumns) {
      const single = new Dense<f32>(columns.rows, columns.columns);
      for (let feature = 0; feature < columns.rows; feature++) single.write(feature, columns.read(feature));
      this.singleColumns = single;
    }
    return this.singleColumns as Dense<f32>;
  }

  /** The columns in 16 bits, for rough fits. */
  rounded(): RoundedRows {
    if (!this.roundedColumns) this.roundedColumns = new RoundedRows(this.columns);
    return this.roundedColumns as RoundedRows;
  }

  /** The products of every pair of people. */
  personProducts(): Matrix {
    if (this.wideProducts) return this.wideProducts as Matrix;
    const products = this.isLarge
      ? largePersonProducts(this.floatColumns(), this.features, this.scales)
      : this.columns.columnProducts(this.features, this.scales);
    if (this.isWide) this.wideProducts = products;
    return products;
  }

  /** The products of every pair of compact columns. */
  private crossProducts(): Matrix {
    if (!this.compactProducts) this.compactProducts = this.compact().rowProducts();
    return this.compactProducts as Matrix;
  }

  /** The same, for a solver that only steers by them. */
  roughProducts(): Matrix {
    if (this.isWide || !this.isLarge) return this.crossProducts();
    if (!this.roundedProducts) this.roundedProducts = roundedRowProducts(this.floatColumns());
    return this.roundedProducts as Matrix;
  }

  /** Coefficients of the compact columns as coefficients of the features: w = Xᵀ L⁻ᵀ v. */
  expand(compact: Doubles): Doubles {
    if (!this.isWide) return this.uncentre(compact, compact[this.features]);
    const dual = doubles(this.people);
    copy(dual, compact, this.people);
    (this.rowSpace as Cholesky).solveTransposed(dual);
    return this.fromDual(dual, compact[this.people]);
  }

  /** The coefficients of the model whose slopes are Xᵀ dual. */
  fromDual(dual: Doubles, intercept: f64): Doubles {
    const slopes = doubles(this.columns.rows);
    const scales = this.scales;
    this.columns.times(dual, slopes);
    for (let feature = 0; scales && feature < this.features; feature++)
      slopes[feature] *= scales[feature] * scales[feature];
    return this.uncentre(slopes, intercept);
  }

  /** The slopes, then the intercept that goes with features that are not centred. */
  uncentre(slopes: Doubles, intercept: f64): Doubles {
    const coefficients = doubles(this.features + 1);
    copy(coefficients, slopes, this.features);
    coefficients[this.features] = intercept - dot(coefficients, this.means, this.features);
    return coefficients;
  }
}

/** People's coordinates as a row for each coordinate, then a row of ones for the intercept. */
export function asColumns(people: Matrix): Matrix {
  const columns = new Matrix(people.columns + 1, people.rows);
  transpose<f64>(people, 0, people.rows, columns, 0);
  columns.write(people.columns, doubles(people.rows).fill(1, 0, people.rows));
  return columns;
}
