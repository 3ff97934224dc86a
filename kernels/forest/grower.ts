import { largestMagnitude } from '../algebra/vector';
import { Bag } from './bag';
import { ClassSearch } from './class-search';
import { LaneSearch } from './lane-search';
import { Node } from './node';
import { RankedFeatures } from './ranks';
import { SweepSearch } from './sweep-search';
import { LEAF, Tree } from './tree';

/** Up to this many levels, or this many people, the search in lanes beats the sweep. */
const FEW_LEVELS = 13;
const FEW_PEOPLE = 32;

/** Some of the bag's members, still to be made into a node. `total` is Σ weight × target. */
class Branch {
  start: i32 = 0;
  end: i32 = 0;
  weight: i32 = 0;
  total: f64 = 0;
  /** The split whose right child it is, or −1. */
  parent: i32 = -1;
}

/** Grows one tree after another, as R's randomForest does. */
export class Grower {
  private readonly node: Node;
  private readonly lanes: LaneSearch;
  private readonly sweep: SweepSearch;
  private readonly classes: ClassSearch | null;
  private readonly stack: StaticArray<Branch>;
  private readonly candidates: StaticArray<i32>;
  private readonly four: StaticArray<i32> = new StaticArray<i32>(4);
  /** Brings residuals into the range of single precision. */
  private readonly scale: f64;

  constructor(
    private readonly ranked: RankedFeatures,
    private readonly bag: Bag,
    private readonly mtry: i32,
    private readonly minNode: i32,
  ) {
    const node = new Node(bag.people);
    this.node = node;
    this.lanes = new LaneSearch(ranked, node);
    this.sweep = new SweepSearch(ranked, node);
    this.classes = bag.levels > 1 ? new ClassSearch(ranked, node, bag) : null;
    this.stack = new StaticArray<Branch>(bag.people);
    this.candidates = new StaticArray<i32>(ranked.columns.length);
    this.scale = 1 / largestMagnitude(bag.targets, bag.targets.length);
    for (let depth = 0; depth < bag.people; depth++) this.stack[depth] = new Branch();
    for (let feature = 0; feature < this.candidates.length; feature++) this.candidates[feature] = feature;
  }

  /** `tree` must have room for two nodes a person. Returns the number of nodes. */
  grow(seed: f64, tree: Tree): i32 {
    this.plant(seed);
    const classes = this.classes;
    let size = 0;
    for (let top = 0; top >= 0; size++) {
      const branch = this.stack[top];
      const mean = branch.total / branch.weight;
      if (branch.parent >= 0) tree.rights[branch.parent] = size;
      if (classes) classes.count(branch.start, branch.end);
      if (branch.weight > this.minNode && this.findSplit(branch, mean)) {
        tree.features[size] = this.node.bestFeature;
        tree.values[size] = this.divide(branch, this.stack[++top]);
        branch.parent = size;
      } else {
        tree.features[size] = LEAF;
        tree.values[size] = classes ? <f64>classes.majority() : mean;
        top--;
      }
    }
    return size;
  }

  private plant(seed: f64): void {
    const bag = this.bag;
    bag.draw(seed);
    let weight = 0;
    let total = 0.0;
    for (let place = 0; place < bag.size; place++) {
      const person = bag.members[place];
      weight += bag.weights[person];
      total += bag.weights[person] * bag.targets[person];
    }
    const root = this.stack[0];
    root.start = 0;
    root.end = bag.size;
    root.weight = weight;
    root.total = total;
    root.parent = -1;
  }

  /** Fails if everyone has the same target, or the same value of each feature that is drawn. */
  private findSplit(branch: Branch, mean: f64): bool {
    const node = this.node;
    const classes = this.classes;
    const candidates = this.candidates;
    const mtry = this.mtry;
    if (!node.gather(this.bag, branch.start, branch.end, branch.weight, mean, this.scale)) return false;
    this.bag.random.drawToFront(candidates, candidates.length, mtry);
    if (classes) for (let place = 0; place < mtry; place++) classes.search(candidates[place]);
    else this.searchByFours();
    return node.bestGain >= 0;
  }

  private searchByFours(): void {
    const node = this.node;
    const four = this.four;
    const candidates = this.candidates;
    const mtry = this.mtry;
    for (let first = 0; first < mtry; first += 4) {
      let levels = 0;
      for (let lane = 0; lane < 4; lane++) {
        four[lane] = candidates[min(first + lane, mtry - 1)];
        levels = max(levels, this.ranked.columns[four[lane]].count);
      }
      if (levels <= FEW_LEVELS || node.size <= FEW_PEOPLE) this.lanes.search(four, levels);
      else for (let lane = 0; lane < min(4, mtry - first); lane++) this.sweep.search(four[lane]);
    }
  }

  /** Moves those who go left into `left`, which leaves `branch` as the right child. Returns the threshold. */
  private divide(branch: Branch, left: Branch): f64 {
    const members = this.bag.members;
    const weights = this.bag.weights;
    const targets = this.bag.targets;
    const people = this.node.people;
    const cut = this.node.bestRank;
    const column = this.ranked.columns[this.node.bestFeature];
    const ranks = column.ranks;
    let front = branch.start;
    let back = branch.end - 1;
    let leftWeight = 0;
    let leftTotal = 0.0;
    // Ranks on the left wrap round to the top.
    let lowestAbove = u32.MAX_VALUE;
    for (let place = 0, size = this.node.size; place < size; place++) {
      const person = people[place];
      const rank = ranks[person];
      const goesLeft = <i32>(rank <= cut);
      const weight = goesLeft * weights[person];
      members[front] = person;
      members[back] = person;
      front += goesLeft;
      back -= 1 - goesLeft;
      leftWeight += weight;
      leftTotal += weight * targets[person];
      lowestAbove = min(lowestAbove, <u32>(rank - cut - 1));
    }
    left.start = branch.start;
    left.end = front;
    left.weight = leftWeight;
    left.total = leftTotal;
    left.parent = -1;
    branch.start = front;
    branch.weight -= leftWeight;
    branch.total -= leftTotal;
    return column.between(cut, cut + 1 + <i32>lowestAbove);
  }
}
