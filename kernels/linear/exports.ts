// What src/learners/linear/linear-kernels.ts can call.

import { Doubles, doubles } from '../algebra/vector';
import { Dual } from '../svm/dual';
import { FeatureSpace, Space } from '../svm/spaces';
import { Svm } from '../svm/svm';
import { Design } from './design';
import { DenseLoader, DesignLoader } from './design-loader';
import { Fold } from './fold';
import { GramLasso } from './gram-lasso';
import { GroupLasso } from './group-lasso';
import { Groups } from './groups';
import { Lasso } from './lasso';
import { LassoSketch } from './lasso-sketch';
import { Likelihood, LogisticLoss, SquaredLoss } from './likelihoods';
import { Penalties } from './penalties';
import { Ridge } from './ridge';
import { RidgeFactors } from './ridge-factors';
import { RidgeModel } from './ridge-model';
import { SoftmaxLasso } from './softmax-lasso';
import { SoftmaxLoss } from './softmax-loss';
import { SoftmaxRidge } from './softmax-ridge';
import { Solver, SparseSolver } from './solver';
import { StandardRidge, WideRidge } from './wide-ridge';
import { WorkingSet } from './working-set';

export { hierarchicalGroups } from './groups';

export function newDesignLoader(
  people: i32,
  features: i32,
  centres: Doubles,
  factors: Doubles,
  isSingle: bool,
): DesignLoader {
  if (isSingle) return new DenseLoader<f32>(people, features, centres, factors);
  return new DenseLoader<f64>(people, features, centres, factors);
}

export function cellsToLoad(loader: DesignLoader): Doubles {
  return loader.cells;
}

export function loadPerson(loader: DesignLoader): void {
  loader.takeNext();
}

export function loadedDesign(loader: DesignLoader): Design {
  return loader.design;
}

export function newRidgeFactors(design: Design): RidgeFactors {
  return new RidgeFactors(design);
}

export function newFeatureSpace(design: Design): Space {
  return new FeatureSpace(design);
}

export function newLogisticLoss(people: i32, labels: Doubles, weights: Doubles): Likelihood {
  return new LogisticLoss(people, labels, weights);
}

export function newSquaredLoss(people: i32, targets: Doubles, weights: Doubles): Likelihood {
  return new SquaredLoss(people, targets, weights);
}

export function newSoftmaxLoss(people: i32, levels: i32, labels: Doubles, weights: Doubles): Likelihood {
  return new SoftmaxLoss(people, levels, labels, weights);
}

export function devianceOf(solver: SparseSolver): f64 {
  return solver.deviance();
}

export function newRidge(shared: RidgeFactors, loss: Likelihood): Solver {
  if (loss instanceof SoftmaxLoss) return new SoftmaxRidge(shared, loss as SoftmaxLoss);
  return new Ridge(shared, loss, new RidgeModel(shared.design.compact(), doubles(loss.people)));
}

export function newLasso(design: Design, loss: Likelihood): Solver {
  return lassoOf(design, loss, new Penalties(design.features));
}

export function newElasticNet(
  design: Design,
  loss: Likelihood,
  shares: Doubles,
  alpha: f64,
  isByGram: bool,
): SparseSolver {
  const penalties = new Penalties(design.features, shares, alpha);
  const fold = isByGram ? new Fold(design, loss.weights) : null;
  if (fold && fold.isPrecise) return new GramLasso(design, fold, loss, penalties);
  return lassoOf(design, loss, penalties.standardise(design, loss.weights));
}

function lassoOf(design: Design, loss: Likelihood, penalties: Penalties): Lasso {
  if (loss instanceof SoftmaxLoss) return new SoftmaxLasso(design, loss as SoftmaxLoss, penalties);
  return new Lasso(design, loss, penalties, new WorkingSet(design, 1));
}

export function newStandardRidge(design: Design, weights: Doubles): StandardRidge {
  return new StandardRidge(design, weights);
}

export function newWideRidge(standard: StandardRidge, loss: Likelihood): SparseSolver {
  return new WideRidge(standard, loss, newRidge(standard.factors, loss));
}

export function newLassoSketch(design: Design, loss: Likelihood, shares: Doubles): Solver {
  return new LassoSketch(design, loss, new Penalties(design.features, shares).standardise(design, loss.weights));
}

export function strongestPull(lasso: SparseSolver): f64 {
  return lasso.strongestPull();
}

export function newGroupLasso(design: Design, loss: Likelihood, groups: Groups): GroupLasso {
  return new GroupLasso(design, loss, groups);
}

export function newSvm(space: Space, labels: Doubles, weights: Doubles): Solver {
  const dual = new Dual(space.people);
  dual.startClassifying(labels, weights);
  return new Svm(space, dual);
}

export function newSvr(space: Space, targets: Doubles, weights: Doubles, tube: f64): Solver {
  const dual = new Dual(space.people);
  dual.startRegressing(targets, weights, tube);
  return new Svm(space, dual);
}

export function solve(solver: Solver, cost: f64, tolerance: f64): bool {
  return solver.solve(cost, tolerance);
}

export function scoresOf(solver: Solver): Doubles {
  return solver.scores;
}

export function coefficientsOf(solver: Solver): Doubles {
  return solver.coefficients();
}
