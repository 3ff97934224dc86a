import { determinant } from '../../imaging/grid.ts';
import { type Volume, volumeOn, type Warp } from './volume.ts';

/** How much volume each voxel maps to, over its own. By central differences, and one-sided ones at the edge. */
export function jacobianOf(warp: Warp): Volume {
  const { positions } = warp;
  const [width, depth, height] = warp.shape;
  const jacobian = volumeOn(warp);
  const [row, slice, voxelVolume] = [4 * width, 4 * width * depth, determinant(warp.affine)];
  for (let z = 0, at = 0; z < height; z++) {
    const [below, above] = [z > 0 ? slice : 0, z < height - 1 ? slice : 0];
    for (let y = 0; y < depth; y++) {
      const [back, front] = [y > 0 ? row : 0, y < depth - 1 ? row : 0];
      const spans = (voxelVolume * ((below + above) / slice) * (back + front)) / row;
      for (let x = 0; x < width; x++, at += 4) {
        const left = x > 0 ? 4 : 0;
        const right = x < width - 1 ? 4 : 0;
        let tripleProduct = 0;
        for (let first = at, second = at + 1, third = at + 2; first < at + 3; second = third, third = first++) {
          const cross =
            (positions[second + front] - positions[second - back]) *
              (positions[third + above] - positions[third - below]) -
            (positions[third + front] - positions[third - back]) *
              (positions[second + above] - positions[second - below]);
          tripleProduct += (positions[first + right] - positions[first - left]) * cross;
        }
        jacobian.voxels[at / 4] = (4 * tripleProduct) / ((left + right) * spans);
      }
    }
  }
  return jacobian;
}
