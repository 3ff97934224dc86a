import { greatest } from 'd3-array';
import { InputError } from '../../base/errors.ts';
import { type Affine, AXES, determinant } from '../../imaging/grid.ts';
import { type Alignment, linearRegistration } from '../registration/linear.ts';
import { above, brightPart, centreOf, grown } from '../registration/masks.ts';
import { chain, IDENTITY, QUARTER_TURNS, translation } from '../registration/transforms.ts';
import type { Volume } from '../registration/volume.ts';
import type { Anatomy } from './anatomy.ts';
import { matcher } from './match.ts';

export interface Coregistration {
  /** From the anatomy's millimetres to the run's. */
  readonly toRun: Affine;
  readonly match: number;
  /** Whether the run's header has the head facing another way than the anatomy's. */
  readonly isTurned: boolean;
}

/** In millimetres, so that the brain's edge counts from both sides. */
const MARGIN = 6;
/** A slab may lie this far above or below the middle of the brain. */
const HEIGHTS = [-40, -20, 20, 40];
/** `least` is the lowest match that passes. The template has less in common with a run than its own T1 has. */
const TO_T1 = { model: 'rigid', spacings: [4, 2], least: 0.2 } as const;
const TO_TEMPLATE = { model: 'affine', spacings: [8, 4, 2], least: 0.14 } as const;
/** The sizes of brains, over the template's. */
const [SMALLEST, LARGEST] = [0.4, 1.5];
/** An axis with a lower cosine to its counterpart points another way. */
const TURNED = 0.4;
const MIRROR = IDENTITY.with(0, [-1, 0, 0, 0]);
/** A match with the T1's mirror image that is higher by this factor is no chance. */
const CLEARLY = 1.25;

/** Aligns a run's reference with a T1 rigidly, or with the template affinely, by mutual information. */
export function coregister(reference: Volume, { brain, isOwn }: Anatomy): Coregistration {
  const { least, ...fine } = isOwn ? TO_T1 : TO_TEMPLATE;
  const mask = above(brain, 0);
  const options = { metric: 'mutualInformation', mask: grown(mask, MARGIN) } as const;
  const roughly = linearRegistration(brain, { ...options, model: 'rigid', spacings: [8] });
  const finely = linearRegistration(brain, { ...options, ...fine });
  const matchOf = matcher(brain, mask, reference);
  function refined({ toMoving }: Alignment) {
    const toRun = finely(reference, toMoving).toMoving;
    const size = Math.abs(determinant(toRun));
    return { toRun, match: size > SMALLEST && size < LARGEST ? matchOf(toRun) : 0 };
  }

  // The header may be wrong about the head's place or the way it faces, so it is only the first of many starts.
  const [middle, runMiddle] = [centreOf(mask), centreOf(brightPart(reference))];
  const fromMiddle = (height = 0) => translation([-middle[0], -middle[1], -middle[2] - height]);
  const rough = [
    IDENTITY,
    ...HEIGHTS.map((height) => chain(fromMiddle(height), translation(runMiddle))),
    ...QUARTER_TURNS.map((turn) => chain(fromMiddle(), turn, translation(runMiddle))),
  ].map((start) => roughly(reference, start));
  const finalists = new Set([
    highest(rough, ({ similarity, overlap }) => similarity * overlap),
    highest(rough, ({ toMoving }) => matchOf(toMoving)),
  ]);
  const best = highest([...finalists].map(refined), ({ match }) => match);
  const mirrored = isOwn
    ? refined(roughly(reference, chain(fromMiddle(), MIRROR, translation(middle), best.toRun))).match
    : 0;
  if (mirrored > Math.max(least, CLEARLY * best.match)) {
    throw new InputError({
      problem: "The run fits its T1's mirror image, so one of their headers has left and right the wrong way round.",
      fix: 'Convert both from DICOM again.',
    });
  }
  if (best.match < least) {
    throw new InputError({
      problem: `The run could not be registered to ${isOwn ? 'its T1' : 'the template'}.`,
      fix: `Check that it shows a brain, with true voxel sizes${isOwn ? ", and the same person's" : ', or give --t1'}.`,
    });
  }
  const isTurned = AXES.some((axis) => best.toRun[axis][axis] < TURNED);
  if (isOwn || !isTurned) return { ...best, isTurned };
  throw new InputError({
    problem: "The run's orientation is wrong: the head does not face the way that its header says.",
    fix: 'Convert it from DICOM again, or give --t1, against which left and right can be checked.',
  });
}

const highest = <Item>(items: readonly Item[], score: (item: Item) => number) => greatest(items, score) ?? items[0];
