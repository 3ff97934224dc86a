// A simulated head around the simulated brain, with a known warp and a known bias field.
import { indicesOf, transform } from '../../src/imaging/grid.ts';
import { byTissue } from '../../src/preprocess/t1/tissues.ts';
import { centredGrid, imageOf, tissuesAt } from './simulated-runs.ts';

export const distance = (one, other) => Math.hypot(...one.map((value, axis) => value - other[axis]));
export const placeOf = ({ shape, affine }, voxel) => transform(affine, indicesOf(voxel, shape));
export const positionOf = ({ positions }, voxel) => [...positions.subarray(4 * voxel, 4 * voxel + 3)];

/** From a place in the scan to the template: up to 5 mm, and beyond any affine transform. */
export const bent = ([x, y, z]) => [x + 3 * Math.sin(y / 16), y + 3 * Math.sin(z / 14 + 1), z + 3 * Math.cos(x / 15)];

export const biasAt = ([x, y, z]) => Math.exp(x / 250 - y / 400 + 0.25 * Math.exp(-(x ** 2 + y ** 2 + z ** 2) / 4000));

const radiusOf = ([x, y, z]) => Math.hypot(x / 54, y / (66 + 0.1 * z), z / (46 - 0.1 * y));

/** CSF fills the skull, and scalp covers it. */
export function headAt(place, [csfLevel, greyLevel, whiteLevel] = [30, 65, 100]) {
  const { grey, white } = tissuesAt(place);
  const radius = radiusOf(place);
  const csf = Math.max(0, 1 / (1 + Math.exp(80 * (radius - 1.1))) - grey - white);
  return csfLevel * csf + greyLevel * grey + whiteLevel * white + 80 * Math.exp(-(((radius - 1.22) / 0.04) ** 2));
}

export function simulatedTemplate() {
  const grid = centredGrid([70, 86, 62], [2, 2, 2]);
  const priors = byTissue((tissue) => imageOf(grid, (place) => tissuesAt(place)[tissue]));
  const mask = imageOf(grid, (place) => Number(radiusOf(place) < 1.04));
  return { space: 'MNIPhantom', head: imageOf(grid, (place) => headAt(place)), mask, priors };
}
