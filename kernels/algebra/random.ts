/** SplitMix64. A kernel draws too many numbers to ask the host for each, so the host gives at most a seed. */
export class Random {
  private state: u64 = 0;

  restart(seed: f64): void {
    this.state = reinterpret<u64>(seed);
  }

  /** A whole number in [0, count). */
  below(count: i32): i32 {
    let bits = this.state + u64Of(0x9e3779b9, 0x7f4a7c15);
    this.state = bits;
    bits = (bits ^ (bits >> 30)) * u64Of(0xbf58476d, 0x1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * u64Of(0x94d049bb, 0x133111eb);
    return <i32>(((bits >> 32) * <u64>count) >> 32);
  }

  /** Moves a random `drawn` of the first `count` items to the front, in random order. */
  drawToFront(items: StaticArray<i32>, count: i32, drawn: i32): void {
    for (let place = 0; place < drawn; place++) {
      const other = place + this.below(count - place);
      const item = items[other];
      items[other] = items[place];
      items[place] = item;
    }
  }
}

function u64Of(high: u32, low: u32): u64 {
  return ((<u64>high) << 32) | <u64>low;
}
