import type { Extractor } from '../../data/extractor.ts';
import { Buffers, genotypeKernels } from '../../math/wasm/genotype-kernels.ts';
import type { Address } from '../../math/wasm/kernels.ts';
import { viewAs } from '../../math/wasm/kernels.ts';
import { type Chances, kingAt, oppositeShareAt, PAIR_COUNTS, piHatAt } from './kinship.ts';
import type { Markers } from './markers.ts';
import type { QcSettings } from './settings.ts';
import { isAbove, isBelow } from './thresholds.ts';

/** As in the kernels. */
export const STRIP = 32;
const WINDOW = 128;
const FEATURES = 8;
/** Eight rows start on a whole word, and only such bytes are copied quickly from shared memory. */
const PACKET = 8;
const ALL_MISSING = 0x55;

/** Pairs are first compared on this many windows, and in full if they come this near a limit: three standard errors or more. */
const SCREEN = { windows: 40, king: 0.055, piHat: 0.15 };

/** About this many unrelated pairs are compared in full, for the plot. */
const SAMPLED_PAIRS = 300;

export interface Comparison {
  readonly markers: Markers;
  /** The people to compare, in the order that strips count them. */
  readonly samples: Int32Array;
  readonly kinship?: Pick<QcSettings, 'king' | 'pi_hat'> & { readonly chances: Chances };
  /** For the first `count` people. Two features for each code of each marker. */
  readonly similarity?: { readonly count: number; readonly features: Float32Array };
}

export interface Pair {
  /** Two of the files' samples. */
  readonly samples: readonly [number, number];
  readonly king: number;
  readonly piHat: number;
  /** The share of variants at which they are opposite homozygotes. */
  readonly opposite: number;
  readonly isRelated: boolean;
}

export interface Strip {
  /** Everyone's relatives among later people, and some people with the next, as a sample of the unrelated. */
  readonly pairs: readonly Pair[];
  /** For each person from the strip's first on, their summed products with each of its 32. */
  readonly sums: Float32Array;
}

/** An item is the first of 32 people, who are compared with everyone after them. */
export const comparePeople: Extractor<Comparison, number, Strip> = {
  type: 'genotypes-by-pair',
  isCached: false,
  prepare({ markers, samples, kinship, similarity }, held) {
    const kernels = genotypeKernels();
    const buffers = held.use(new Buffers());
    const windows = Math.ceil(markers.variants.length / WINDOW);
    const people = peopleOf(markers, samples, windows, buffers);
    const screen = buffers.keep(kernels.planesOfPeople(people, Math.min(windows, SCREEN.windows)));
    const similar = similarity && similarityOf(similarity, people, windows, buffers);
    const room = buffers.room('counts', 4 * PAIR_COUNTS * samples.length);

    function pairsOf(person: number, { king, pi_hat, chances }: NonNullable<Comparison['kinship']>): Pair[] {
      const counts = viewAs(Int32Array, room, PAIR_COUNTS * samples.length);
      kernels.roughCounts(screen, person, samples.length, room);
      const sampled = person % Math.ceil(samples.length / SAMPLED_PAIRS) === 0 ? person + 1 : -1;
      const suspects: number[] = [];
      for (let other = person + 1, at = 0; other < samples.length; other++, at += PAIR_COUNTS) {
        const mayBePiHat = pi_hat !== 'none' && !isBelow(piHatAt(counts, at, chances) + SCREEN.piHat, pi_hat);
        if (other === sampled || mayBePiHat || isAbove(kingAt(counts, at) + SCREEN.king, king)) suspects.push(other);
      }
      return suspects.flatMap((other) => {
        kernels.comparePeople(people, person, other, room);
        const pair = {
          king: kingAt(counts, 0),
          piHat: piHatAt(counts, 0, chances),
          opposite: oppositeShareAt(counts, 0),
        };
        const isRelated =
          isAbove(pair.king, king) || (pi_hat !== 'none' && pair.piHat > 0 && !isBelow(pair.piHat, pi_hat));
        return isRelated || other === sampled ? { ...pair, isRelated, samples: [samples[person], samples[other]] } : [];
      });
    }

    function sumsOf(first: number): Float32Array {
      if (!similarity || !similar || first >= similarity.count) return new Float32Array(0);
      const sums = buffers.room('sums', 4 * STRIP * similarity.count);
      viewAs(Float32Array, sums, STRIP * similarity.count).fill(0);
      for (let window = 0; window < windows; window++) kernels.addSimilarities(similar, window, first, sums);
      return viewAs(Float32Array, sums, STRIP * (similarity.count - first)).slice();
    }

    return (first) => {
      const own = Array.from(samples.subarray(first, first + STRIP).keys(), (offset) => first + offset);
      return { pairs: kinship ? own.flatMap((person) => pairsOf(person, kinship)) : [], sums: sumsOf(first) };
    };
  },
};

/** Markers are dealt to the windows like cards, a packet at a time, so that any few windows cover the whole genome. */
function peopleOf(
  { variants, calls, stride }: Markers,
  samples: Int32Array,
  windows: number,
  buffers: Buffers,
): Address {
  const kernels = genotypeKernels();
  const people = buffers.keep(kernels.newPeople(samples.length, windows, buffers.put('samples', samples), stride));
  const staged = buffers.room('window', WINDOW * stride);
  const rows = viewAs(Uint8Array, staged, WINDOW * stride);
  for (let window = 0; window < windows; window++) {
    rows.fill(ALL_MISSING);
    for (let marker = PACKET * window, at = 0; marker < variants.length; marker += PACKET * windows, at += PACKET) {
      rows.set(calls.subarray(marker * stride, (marker + PACKET) * stride), at * stride);
    }
    kernels.setWindow(people, window, staged);
  }
  return people;
}

function similarityOf(
  { count, features }: NonNullable<Comparison['similarity']>,
  people: Address,
  windows: number,
  buffers: Buffers,
): Address {
  const similarity = buffers.keep(genotypeKernels().newSimilarity(people, count));
  const staged = buffers.put('features', dealt(features, windows));
  for (let window = 0; window < windows; window++) genotypeKernels().prepareSimilarities(similarity, window, staged);
  return similarity;
}

function dealt(features: Float32Array, windows: number): Float32Array {
  const byWindow = new Float32Array(FEATURES * WINDOW * windows);
  const size = FEATURES * PACKET;
  for (let packet = 0; size * packet < features.length; packet++) {
    const slot = (packet % windows) * WINDOW + PACKET * Math.floor(packet / windows);
    byWindow.set(features.subarray(size * packet, size * (packet + 1)), FEATURES * slot);
  }
  return byWindow;
}
