import { Random } from '../algebra/random';
import { Doubles, doubles } from '../algebra/vector';

/** A tree's bootstrap sample. Someone who is drawn twice is listed once, with the weight 2. */
export class Bag {
  readonly random: Random = new Random();
  /** By person. */
  readonly weights: StaticArray<i32>;
  readonly targets: Doubles;
  /** The first `size` were drawn, and the rest, up to `people`, are out of the bag. */
  readonly members: StaticArray<i32>;
  size: i32 = 0;
  people: i32 = 0;
  private readonly training: StaticArray<i32>;
  private readonly distinct: StaticArray<i32>;

  /**
   * `rows` lists the training people among `everyone`, and `targets` is in the same order. `levels` is 1 unless
   * the targets are the numbers of several classes.
   */
  constructor(
    everyone: i32,
    rows: Doubles,
    targets: Doubles,
    count: i32,
    readonly levels: i32,
  ) {
    this.weights = new StaticArray<i32>(everyone);
    this.targets = doubles(everyone);
    this.members = new StaticArray<i32>(count);
    this.training = new StaticArray<i32>(count);
    this.distinct = new StaticArray<i32>(count);
    for (let place = 0; place < count; place++) {
      const person = <i32>rows[place];
      this.training[place] = person;
      this.targets[person] = targets[place];
      if (this.weights[person]++ === 0) this.distinct[this.people++] = person;
    }
  }

  /** The same seed draws the same bag, so none needs to be stored. */
  draw(seed: f64): void {
    const weights = this.weights;
    const training = this.training;
    const members = this.members;
    this.random.restart(seed);
    weights.fill(0);
    for (let draw = 0, count = training.length; draw < count; draw++) {
      // AssemblyScript evaluates the index of `++` twice, so the draw must not stand there.
      const person = training[this.random.below(count)];
      weights[person]++;
    }
    let front = 0;
    let back = this.people - 1;
    for (let place = 0, people = this.people; place < people; place++) {
      const person = this.distinct[place];
      const isDrawn = <i32>(weights[person] > 0);
      // Writing at both ends spares a branch that could not be predicted.
      members[front] = person;
      members[back] = person;
      front += isDrawn;
      back -= 1 - isDrawn;
    }
    this.size = front;
  }
}
