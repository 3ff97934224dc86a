import { addressOf } from './bits';
import { GROUPS, People } from './people';
import { Planes } from './planes';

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
 * Where one person lacks a call, the other is taken to be called and homozygous as often as elsewhere.
 */
export function roughCounts(planes: Planes, person: i32, count: i32, counts: StaticArray<i32>): void {
  const calledShare = <f64>planes.counts[3 * person] / planes.used;
  const homozygous = <f64>planes.counts[3 * person + 1];
  for (let other = person + 1, at = 0; other < count; other++, at += 5) {
    const otherShare = <f64>planes.counts[3 * other] / planes.used;
    const called = planes.used * calledShare * otherShare;
    const first = called - homozygous * otherShare;
    const second = called - planes.counts[3 * other + 1] * calledShare;
    const shared = planes.homozygousInBoth(person, other);
    counts[at] = <i32>nearest(called);
    counts[at + 1] = <i32>(shared >> 32);
    counts[at + 2] = <i32>nearest(first);
    counts[at + 3] = <i32>nearest(second);
    counts[at + 4] = <i32>shared + <i32>nearest(first + second - called);
  }
}
