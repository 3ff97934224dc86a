import { Floats } from '../algebra/floats';
import { Bag } from './bag';

/**
 * The node that is being split, and the best split found so far. With residuals r from the node's mean and weights w,
 * a split lowers the squared error in proportion to its gain, (Σ w r on one side)² / (Σ w left × Σ w right).
 * For labels of 0 and 1 that is also the fall in Gini impurity.
 */
export class Node {
  size: i32 = 0;
  weight: f32 = 0;
  /** For each of its people: their row, w, and w r. */
  readonly people: StaticArray<i32>;
  readonly weights: Floats;
  readonly residuals: Floats;

  /** Below zero until some split is found. People whose rank is at most `bestRank` go left. */
  bestGain: f32 = 0;
  bestFeature: i32 = 0;
  bestRank: i32 = 0;

  constructor(capacity: i32) {
    this.people = new StaticArray<i32>(capacity);
    this.weights = new StaticArray<f32>(capacity);
    this.residuals = new StaticArray<f32>(capacity);
  }

  /** Takes the bag's members from `start` to `end`. Returns whether their targets differ. */
  gather(bag: Bag, start: i32, end: i32, weight: i32, mean: f64, scale: f64): bool {
    const members = bag.members;
    const targets = bag.targets;
    const bagWeights = bag.weights;
    const people = this.people;
    const weights = this.weights;
    const residuals = this.residuals;
    const first = targets[members[start]];
    let differ = 0;
    for (let place = 0; place < end - start; place++) {
      const person = members[start + place];
      const target = targets[person];
      const own = bagWeights[person];
      people[place] = person;
      weights[place] = <f32>own;
      residuals[place] = <f32>((target - mean) * scale * own);
      differ |= <i32>(target !== first);
    }
    this.size = end - start;
    this.weight = <f32>weight;
    this.bestGain = -1;
    return differ !== 0;
  }

  offer(gain: f32, feature: i32, rank: i32): void {
    const isBetter = gain > this.bestGain;
    this.bestFeature = select(feature, this.bestFeature, isBetter);
    this.bestRank = select(rank, this.bestRank, isBetter);
    // As whole numbers, since V8 chooses between floats by a branch.
    this.bestGain = reinterpret<f32>(select(reinterpret<i32>(gain), reinterpret<i32>(this.bestGain), isBetter));
  }
}
