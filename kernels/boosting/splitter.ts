import { Random } from '../algebra/random';
import { Bins, BLOCK } from './bins';
import { CutSearch } from './cut-search';
import { Derivatives } from './derivatives';
import { cumulate, tally, tallyFew } from './histogram';
import { Node } from './node';
import { Roster } from './roster';
import { Settings } from './settings';
import { COUNT, MOST_BINS, roomForTotals, Sums, totalsIn } from './sums';

/** Finds the best splits of nodes. Of two siblings it tallies only the smaller, if their parent's totals were kept. */
export class Splitter {
  readonly random: Random = new Random();
  private readonly own: CutSearch;
  private readonly siblings: CutSearch;
  /** The node's members' sums, side by side. */
  private readonly gathered: Sums;
  private readonly passing: ArrayBuffer = roomForTotals(MOST_BINS);
  private readonly spare: ArrayBuffer[] = [];
  /** The bins of all fours of features. */
  private readonly size: i32;

  constructor(
    private readonly bins: Bins,
    private readonly members: Roster,
    private readonly derivatives: Derivatives,
  ) {
    let size = 0;
    for (let four = 0; four < bins.counts.length; four++) size += bins.counts[four];
    this.size = size;
    this.own = new CutSearch(bins.features);
    this.siblings = new CutSearch(bins.features);
    this.gathered = new StaticArray<v128>(bins.people);
  }

  searchRoot(root: Node, settings: Settings): void {
    root.sums = this.gather(root);
    this.search(root, null, settings);
  }

  searchChildren(parent: Node, smaller: Node, larger: Node, settings: Settings): void {
    smaller.sums = this.gather(smaller);
    larger.sums = i32x4.sub(parent.sums, smaller.sums);
    if (parent.totals && canSplit(larger, settings)) {
      larger.totals = parent.totals;
      parent.totals = null;
      this.search(smaller, larger, settings);
      return;
    }
    this.release(parent);
    this.search(smaller, null, settings);
    if (canSplit(larger, settings)) this.searchRoot(larger, settings);
  }

  release(node: Node): void {
    if (node.totals) this.spare.push(node.totals as ArrayBuffer);
    node.totals = null;
  }

  private gather(node: Node): v128 {
    const people = this.members.of(node.members);
    const sums = this.derivatives.sums;
    const gathered = this.gathered;
    let total = i32x4.splat(0);
    for (let place = 0, size = node.members.size; place < size; place++) {
      const own = sums[people[place]];
      gathered[place] = own;
      total = i32x4.add(total, own);
    }
    return total;
  }

  /** Searches the node that was last gathered. A `sibling` holds their parent's totals, and is left with its own. */
  private search(node: Node, sibling: Node | null, settings: Settings): void {
    const bins = this.bins;
    const isWanted = canSplit(node, settings);
    if (!isWanted && !sibling) return;
    if (isWanted) this.own.start(node, settings, this.derivatives, this.random);
    if (sibling) this.siblings.start(sibling, settings, this.derivatives, this.random);
    if (isWanted && this.isWorthKeeping(node)) {
      node.totals = this.spare.length > 0 ? this.spare.pop() : roomForTotals(this.size);
    }
    for (let first = 0, start = 0; first < 4 * bins.counts.length; first += 4) {
      const count = bins.counts[first / 4];
      const totals = node.totals ? totalsIn(node.totals as ArrayBuffer).after(start) : totalsIn(this.passing);
      const rest = sibling ? totalsIn(sibling.totals as ArrayBuffer).after(start) : null;
      if (first % BLOCK === 0) this.tallyBlock(first, node);
      cumulate(first % BLOCK, count, totals, rest);
      if (isWanted) this.own.search(first, totals, count);
      if (rest) this.siblings.search(first, rest, count);
      start += count;
    }
    if (isWanted) this.own.finish(this.derivatives);
    if (sibling) this.siblings.finish(this.derivatives);
  }

  private tallyBlock(first: i32, node: Node): void {
    const block = this.bins.blocks[first / BLOCK];
    const width = this.bins.features - first;
    const people = this.members.of(node.members);
    if (width > 4) tally(block, people, this.gathered, node.members.size);
    else tallyFew(block, width, people, this.gathered, node.members.size);
  }

  /** A few people are tallied sooner than their totals are stored and fetched. This also bounds the memory of wide tables. */
  private isWorthKeeping(node: Node): bool {
    return <f64>node.members.size * this.bins.features >= 3.0 * this.size;
  }
}

function canSplit(node: Node, settings: Settings): bool {
  return node.depth < settings.mostDepth && i32x4.extract_lane(node.sums, COUNT) / 2 >= settings.fewestInLeaf;
}
