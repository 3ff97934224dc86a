// The affine transform from the template to a scan, found without trusting the header's origin or tilt.

import { mean } from '../../base/arrays.ts';
import { type Affine, byAxis, indicesOf, type Triple, transform } from '../../imaging/grid.ts';
import { type Alignment, linearRegistration } from '../registration/linear.ts';
import { brightPart, grown } from '../registration/masks.ts';
import { chain, IDENTITY, QUARTER_TURNS, rotation, scaling, translation } from '../registration/transforms.ts';
import { roughQuantiles, shrink, type Volume } from '../registration/volume.ts';
import { flattened, unshaded } from './flatten.ts';
import type { Template } from './template.ts';

/** Of heads to start from, over the template. From too large a start, the template's brain settles on the scalp. */
const SCALES = [0.93, 0.77];
/** What lies within this many of the template's millimetres of the crown is head and not neck. */
const CRANIUM = 135;
/** Nods, in radians, to start from. */
const NODS = [-0.5, 0.5];
const FINALISTS = 2;

/** Rigid fits from many starts, and affine ones from the best of them. */
export function findBrain(scan: Volume, template: Template): Alignment {
  const common = { metric: 'mutualInformation', mask: grown(template.mask, 6) } as const;
  const place = linearRegistration(template.head, { ...common, model: 'rigid', spacings: [10] });
  const shape = linearRegistration(template.head, { ...common, model: 'affine', spacings: [8] });
  const refine = linearRegistration(template.head, { ...common, model: 'affine', spacings: [4] });
  const rough = unshaded(shrink(scan, 8));
  const [points, ofTemplate] = [tissuePoints(rough), tissuePoints(shrink(template.head, 8))];
  const finalists = SCALES.flatMap((scale) =>
    ranked(startsFor(points, ofTemplate, scale).map((start) => place(rough, start))).slice(0, FINALISTS),
  );
  const [best] = ranked(finalists.map(({ toMoving }) => shape(rough, toMoving)));
  // A strong bias field draws the brain's edge inwards where it is dark.
  return refine(flattened(scan, template, best.toMoving), best.toMoving);
}

/** A small overlap is easily matched by chance. */
const scoreOf = ({ similarity, overlap }: Alignment) => similarity * overlap || 0;

const ranked = (alignments: Alignment[]) => alignments.toSorted((first, second) => scoreOf(second) - scoreOf(first));

function startsFor(points: Triple[], ofTemplate: Triple[], scale: number): Affine[] {
  const templateCentre = centreOf(cranium(ofTemplate, [0, 0, 1], 1));
  const start = (turn: Affine, centre: Triple) =>
    chain(translation(byAxis((axis) => -templateCentre[axis])), scaling(scale), turn, translation(centre));
  const nods = NODS.map((angle) => rotation([angle, 0, 0]));
  const byCrown = [...QUARTER_TURNS, ...nods].map((turn) =>
    start(turn, centreOf(cranium(points, transform(turn, [0, 0, 1]), scale))),
  );
  // The crown may be cut off, or something else may lie above it.
  const [x, y, z] = centreOf(points);
  return [...byCrown, ...[-30, 0, 30, 60].map((rise) => start(IDENTITY, [x, y, z + rise])), scaling(scale)];
}

/** Where the voxels are that are brighter than air, in millimetres. */
function tissuePoints(volume: Volume): Triple[] {
  const { shape, affine, voxels } = brightPart(volume);
  const points: Triple[] = [];
  for (const [voxel, value] of voxels.entries()) {
    if (value > 0) points.push(transform(affine, indicesOf(voxel, shape)));
  }
  return points;
}

function cranium(points: Triple[], up: Triple, scale: number): Triple[] {
  const heights = Float32Array.from(points, ([x, y, z]) => x * up[0] + y * up[1] + z * up[2]);
  const [crown] = roughQuantiles(heights, [0.995]);
  return points.filter((_, at) => heights[at] > crown - scale * CRANIUM);
}

const centreOf = (points: Triple[]) => byAxis((axis) => mean(points.map((point) => point[axis])));
