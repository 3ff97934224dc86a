import { Floats, fourAt, largestLane, setFour } from '../algebra/floats';
import { Places } from '../algebra/linear-map';
import { Node } from './node';
import { RankedFeatures } from './ranks';

/**
 * Tries four features side by side, one in each SIMD lane, with a pass over the people for every two cuts.
 * It sorts nothing and hardly branches, so it is the quicker search when cuts are few: genotypes, ratings, small nodes.
 */
export class LaneSearch {
  /** Four whole-number ranks for each of the node's people. */
  private readonly gathered: Floats;

  constructor(
    private readonly ranked: RankedFeatures,
    private readonly node: Node,
  ) {
    this.gathered = new StaticArray<f32>(4 * node.people.length);
  }

  /** `levels` is the most that any of the four `features` has. */
  search(features: StaticArray<i32>, levels: i32): void {
    const node = this.node;
    const gathered = this.gathered;
    const residuals = node.residuals;
    const weights = node.weights;
    const size = node.size;
    const weight = f32x4.splat(node.weight);
    const people = node.people;
    const columns = this.ranked.columns;
    const first = columns[features[0]].ranks;
    const second = columns[features[1]].ranks;
    const third = columns[features[2]].ranks;
    const fourth = columns[features[3]].ranks;

    // The cuts are every level but the last, or each person's own rank if people are fewer.
    const byLevel = levels <= size;
    // With one pass, nothing is gained by gathering the ranks first.
    const isGathered = !byLevel || levels > 3;
    for (let place = 0; isGathered && place < size; place++)
      setFour(gathered, 4 * place, ranksOf(people[place], first, second, third, fourth));
    const cuts = byLevel ? levels - 1 : size;
    let bestGains = f32x4.splat(-1);
    let bestCuts = i32x4.splat(0);
    for (let cut = 0; cut < cuts; cut += 2) {
      const cutA = byLevel ? i32x4.splat(cut) : fourAt(gathered, 4 * cut);
      const cutB = byLevel ? i32x4.splat(cut + 1) : fourAt(gathered, 4 * min(cut + 1, size - 1));
      let totalA = f32x4.splat(0);
      let totalB = totalA;
      let weightA = totalA;
      let weightB = totalA;
      for (let place = 0; place < size; place++) {
        const ranks = isGathered ? fourAt(gathered, 4 * place) : ranksOf(people[place], first, second, third, fourth);
        const residual = f32x4.splat(residuals[place]);
        const own = f32x4.splat(weights[place]);
        const isRightOfA = i32x4.gt_s(ranks, cutA);
        const isRightOfB = i32x4.gt_s(ranks, cutB);
        totalA = f32x4.add(totalA, v128.and(isRightOfA, residual));
        totalB = f32x4.add(totalB, v128.and(isRightOfB, residual));
        weightA = f32x4.add(weightA, v128.and(isRightOfA, own));
        weightB = f32x4.add(weightB, v128.and(isRightOfB, own));
      }
      const gainsA = gainsOf(totalA, weightA, weight);
      const gainsB = gainsOf(totalB, weightB, weight);
      bestCuts = v128.bitselect(cutA, bestCuts, f32x4.gt(gainsA, bestGains));
      bestGains = f32x4.pmax(bestGains, gainsA);
      bestCuts = v128.bitselect(cutB, bestCuts, f32x4.gt(gainsB, bestGains));
      bestGains = f32x4.pmax(bestGains, gainsB);
    }
    const best = largestLane(bestGains);
    const lane = ctz(i32x4.bitmask(f32x4.eq(bestGains, best)));
    setFour(gathered, 0, bestCuts);
    node.offer(f32x4.extract_lane(best, 0), features[lane], reinterpret<i32>(gathered[lane]));
  }
}

function ranksOf(person: i32, first: Places, second: Places, third: Places, fourth: Places): v128 {
  return i32x4(first[person], second[person], third[person], fourth[person]);
}

/** −1 where a cut leaves one side empty. */
function gainsOf(rightTotal: v128, rightWeight: v128, weight: v128): v128 {
  const sides = f32x4.mul(rightWeight, f32x4.sub(weight, rightWeight));
  const gains = f32x4.div(f32x4.mul(rightTotal, rightTotal), sides);
  return v128.bitselect(gains, f32x4.splat(-1), f32x4.gt(sides, f32x4.splat(0)));
}
