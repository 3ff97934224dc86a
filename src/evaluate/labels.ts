import { indices, take } from '../base/arrays.ts';
import { once } from '../base/memo.ts';
import type { Seed } from '../base/random.ts';
import { lookUp } from '../data/component.ts';
import { type Outcome, presentRows, takeOutcome } from '../data/outcome.ts';
import { type People, takePeople } from '../data/rows.ts';
import type { Split } from '../data/splitter.ts';
import type { Measured } from '../model/preparation.ts';
import { distinctPermutations, permuter } from '../splits/permute.ts';
import { splitters } from '../splits/registry.ts';
import type { Analysis } from './analysis.ts';

/** The main cohort's outcome, as observed or permuted, with the outer splits that go with it. */
export interface Labels extends Measured {
  /** In rows of the cohort. The very same list for all labels when the splitter does not read the outcome. */
  readonly splits: readonly Split[];
  readonly seed: Seed;
  readonly isPermuted?: boolean;
}

export interface Labelling {
  /** The rows that have the outcome. */
  readonly present: Int32Array;
  observed(): Labels;
  /** Permutations count from 1. */
  permuted(permutation: number): Labels;
  distinctPermutations(): number;
}

export function labellingOf({ main, validation: { outer }, seed }: Analysis, outcomeIndex: number): Labelling {
  const outcome = main.outcomes[outcomeIndex];
  const present = presentRows(outcome);
  const people = takePeople(main.rows, present);
  const blocked = blockedByModalities(people);
  const splitter = lookUp(splitters, outer.type);
  const permute = once(() => permuter(blocked));

  const splitsFor = (labels: Outcome, labelsSeed: Seed) =>
    splitter
      .split(people, takeOutcome(labels, present), outer, [...labelsSeed, 'outer'])
      .map((split) => ({ ...split, train: take(present, split.train), test: take(present, split.test) }));
  const observed = once(() => ({ outcome, people: main.rows, seed: [seed], splits: splitsFor(outcome, [seed]) }));

  return {
    present,
    observed,
    permuted(permutation) {
      const permutedSeed = [seed, 'permutation', permutation];
      const places = permute()(permutedSeed);
      const sources = indices(main.rows.count);
      for (let place = 0; place < present.length; place++) sources[present[place]] = present[places[place]];
      const labels = takeOutcome(outcome, sources);
      const splits = splitter.readsOutcome(outer) ? splitsFor(labels, permutedSeed) : observed().splits;
      return { outcome: labels, people: main.rows, sources, seed: permutedSeed, splits, isPermuted: true };
    },
    distinctPermutations: () => distinctPermutations(blocked, takeOutcome(outcome, present)),
  };
}

/** Labels move only among people with the same modalities, as within a site, so every model keeps its share of cases. */
function blockedByModalities(people: People): People {
  const { count, site, lacks } = people;
  if (!lacks) return people;
  const blocks = Array.from(indices(count), (row) =>
    [site?.codes[row], ...[...lacks.values()].map((own) => own[row])].join(),
  );
  const levels = [...new Set(blocks)];
  return {
    ...people,
    site: { kind: 'factor', levels, codes: Int32Array.from(blocks, (block) => levels.indexOf(block)) },
  };
}
