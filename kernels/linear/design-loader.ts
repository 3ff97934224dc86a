import { Dense } from '../algebra/matrix';
import { transpose } from '../algebra/transpose';
import { copy, Doubles, doubles, pairAt, pairSum, setPair } from '../algebra/vector';
import { Design } from './design';

/** So many people wait to be turned into columns together, since each write to a column costs a trip to memory. */
const WAITING = 32;

/** Fills a design a person at a time, so that it is the only whole copy of the features. */
export abstract class DesignLoader {
  /** Where the next person's features go. */
  readonly cells: Doubles;

  constructor(readonly design: Design) {
    this.cells = doubles(design.features);
  }

  abstract takeNext(): void;
}

export class DenseLoader<T> extends DesignLoader {
  private readonly waiting: Dense<T>;
  private taken: i32 = 0;

  /** The design's features are (cells − centres) × factors. */
  constructor(
    people: i32,
    features: i32,
    private readonly centres: Doubles,
    private readonly factors: Doubles,
  ) {
    super(new Design(new Dense<T>(features + 1, people)));
    this.waiting = new Dense<T>(min(people, WAITING), features);
  }

  /** People are stored less the first, so that a large mean costs no digits. */
  takeNext(): void {
    const design = this.design;
    const cells = this.cells;
    const factors = this.factors;
    const origin = design.means;
    if (this.taken === 0) copy(origin, cells, design.features);
    const place = this.taken++ % WAITING;
    const row = this.waiting.row(place);
    for (let at = 0, end = design.features; at < end; at += 2) {
      setPair<T>(row, at, f64x2.mul(f64x2.sub(pairAt(cells, at), pairAt(origin, at)), pairAt(factors, at)));
    }
    const isLast = this.taken === design.people;
    if (isLast || place === WAITING - 1) {
      transpose<T>(this.waiting, 0, place + 1, design.columns as Dense<T>, this.taken - place - 1);
    }
    if (isLast) this.centre();
  }

  /** With a free intercept, centring changes no score. */
  private centre(): void {
    const design = this.design;
    const columns = design.columns as Dense<T>;
    const people = design.people;
    for (let feature = 0; feature < design.features; feature++) {
      const first = (design.means[feature] - this.centres[feature]) * this.factors[feature];
      design.means[feature] = first + subtractMean<T>(columns.row(feature), people);
    }
    columns.write(design.features, doubles(people).fill(1, 0, people));
  }
}

function subtractMean<T>(cells: StaticArray<T>, count: i32): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  for (let at = 0; at < count; at += 4) {
    even = f64x2.add(even, pairAt<T>(cells, at));
    odd = f64x2.add(odd, pairAt<T>(cells, at + 2));
  }
  const mean = pairSum(f64x2.add(even, odd)) / count;
  for (let at = 0; at < count; at += 2) setPair<T>(cells, at, f64x2.sub(pairAt<T>(cells, at), f64x2.splat(mean)));
  if (count % 2 === 1) cells[count] = 0;
  return mean;
}
