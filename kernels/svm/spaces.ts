import { LinearMap } from '../algebra/linear-map';
import { Doubles } from '../algebra/vector';
import { Design } from '../linear/design';
import { RidgeFactors } from '../linear/ridge-factors';
import { Dual } from './dual';
import { KernelMatrix } from './kernel-matrix';
import { PairSearch } from './pair-search';

/** A Gram matrix pays for up to this many people, or for four times the features, for as long as it fits. */
const FEW_PEOPLE = 2500;
const MOST_PEOPLE_FOR_GRAM = 11000;

/** The people as points, in the forms that the two solvers take. Every fold and permutation of an SVM shares them. */
export abstract class Space {
  kernel: KernelMatrix | null = null;
  scratch: PairSearch | null = null;
  /** Only where there is no kernel. */
  factors: RidgeFactors | null = null;

  constructor(
    readonly people: i32,
    readonly dimensions: i32,
  ) {}

  /** A row for each of the people's coordinates, then a row of ones. */
  abstract compact(): LinearMap;

  /** The model's coefficients, from those of the compact columns or from dual values. The intercept is last. */
  abstract fromCompact(coefficients: Doubles): Doubles;
  abstract fromDual(values: Doubles, intercept: f64): Doubles;

  protected allowPairSearch(kernel: KernelMatrix): void {
    const worthGathering = (3 * this.people) / 5;
    this.kernel = kernel;
    this.scratch = new PairSearch(new Dual(worthGathering), new KernelMatrix(worthGathering));
  }
}

/** For a linear model, which has a coefficient for each feature. */
export class FeatureSpace extends Space {
  constructor(private readonly design: Design) {
    super(design.people, min(design.people, design.features));
    const mostPeople = min(max(FEW_PEOPLE, 4 * design.features), MOST_PEOPLE_FOR_GRAM);
    if (design.people <= mostPeople) this.allowPairSearch(KernelMatrix.of(design.personProducts()));
    else this.factors = new RidgeFactors(design);
  }

  compact(): LinearMap {
    return this.design.compact();
  }

  fromCompact(coefficients: Doubles): Doubles {
    return this.design.expand(coefficients);
  }

  fromDual(values: Doubles, intercept: f64): Doubles {
    return this.design.fromDual(values, intercept);
  }
}
