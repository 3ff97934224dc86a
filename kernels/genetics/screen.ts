import { addressOf, sharedBits } from './bits';
import { GROUPS, People } from './people';
import { Planes } from './planes';

const FEW_SHARED_GAPS = 0.005;

/** The first `windows` of each person, as a row of planes. */
export function planesOfPeople(people: People, windows: i32): Planes {
  const planes = new Planes(people.count, 4 * GROUPS * windows);
  for (let column = 0; column < 4 * GROUPS * windows; column++) planes.use(column);
  const codes = new StaticArray<u8>(GROUPS * windows);
  for (let person = 0; person < people.count; person++) {
    for (let window = 0; window < windows; window++) {
      memory.copy(addressOf(codes, GROUPS * window), people.at(window, person), GROUPS);
    }
    planes.set(person, addressOf(codes, 0));
  }
  return planes;
}

/**
 * What `People.compare` counts, for each later person and at a fifth of the cost.
 * Where one person lacks a call, the other is taken to be homozygous as often as elsewhere.
 */
export function roughCounts(planes: Planes, person: i32, count: i32, counts: StaticArray<i32>): void {
  for (let other = person + 1, at = 0; other < count; other++, at += 5) {
    const called = calledInBoth(planes, person, other);
    const first = called * heterozygousShare(planes, person);
    const second = called * heterozygousShare(planes, other);
    const shared = planes.homozygousInBoth(person, other);
    counts[at] = <i32>nearest(called);
    counts[at + 1] = <i32>(shared >> 32);
    counts[at + 2] = <i32>nearest(first);
    counts[at + 3] = <i32>nearest(second);
    counts[at + 4] = <i32>shared + <i32>nearest(first + second - called);
  }
}

/** Gaps are taken to fall independently, unless both have so many that it matters, as on two different arrays. */
function calledInBoth(planes: Planes, first: i32, second: i32): f64 {
  const used = <f64>planes.used;
  const firstGaps = 1 - planes.counts[3 * first] / used;
  const secondGaps = 1 - planes.counts[3 * second] / used;
  if (firstGaps * secondGaps < FEW_SHARED_GAPS) return used * (1 - firstGaps) * (1 - secondGaps);
  return sharedBits(planes.called(first), planes.called(second), planes.size);
}

function heterozygousShare(planes: Planes, person: i32): f64 {
  return 1 - <f64>planes.counts[3 * person + 1] / max(1, planes.counts[3 * person]);
}
