import { byAxis, indicesOf, type Triple, transform, voxelCount } from '../imaging/grid.ts';
import type { Image } from '../imaging/nifti/nifti-reader.ts';
import { encodeImage } from '../imaging/nifti/nifti-writer.ts';
import type { SimulatedFile, SimulatedTable } from './protocol.ts';

/** In millimetres. */
const RADII = [68, 86, 62];
const CENTRE = [0, -18, 14];
/** Of the radius. Within it lies white matter. */
const CORTEX_FROM = 0.6;
const SMALL_VOXEL = 4;

/** An atlas of a hollow ellipsoid of a brain's size. Odd labels are on the left, and each has its twin on the right. */
export function phantomAtlas(regions: number, voxelSize: number): Image<Uint16Array> {
  const shape = byAxis((axis) => 2 * Math.ceil((RADII[axis] + 8) / voxelSize));
  const affine = byAxis((row) => [
    ...byAxis((axis) => (axis === row ? voxelSize : 0)),
    Math.round(CENTRE[row] - (voxelSize * (shape[row] - 1)) / 2),
  ]);
  // Fibonacci's spiral spreads them evenly over the right half.
  const seeds = Array.from({ length: regions / 2 }, (_, seed): Triple => {
    const [x, turn] = [(2 * seed + 1) / regions, seed * Math.PI * (3 - Math.sqrt(5))];
    return [x, Math.sqrt(1 - x * x) * Math.cos(turn), Math.sqrt(1 - x * x) * Math.sin(turn)];
  });
  const voxels = new Uint16Array(voxelCount(shape)).map((_, voxel) => {
    const place = transform(affine, indicesOf(voxel, shape));
    const [x, y, z] = byAxis((axis) => (place[axis] - CENTRE[axis]) / RADII[axis]);
    const radius = Math.sqrt(x * x + y * y + z * z);
    if (radius > 1 || radius < CORTEX_FROM) return 0;
    const nearness = seeds.map((seed) => seed[0] * Math.abs(x) + seed[1] * y + seed[2] * z);
    return 2 * nearness.indexOf(Math.max(...nearness)) + (x < 0 ? 1 : 2);
  });
  return { shape, affine, voxels };
}

/** Small maps that have a table's values in their regions, with an atlas and its labels. Each row starts with an id. */
export function greyMatterMaps({ header, rows }: SimulatedTable): (SimulatedFile | SimulatedTable)[] {
  const names = header.slice(1);
  const atlas = phantomAtlas(names.length, SMALL_VOXEL);
  const imageFile = (file: string, voxels: Image['voxels']) => ({
    file,
    content: encodeImage({ ...atlas, voxels }, file),
  });
  return [
    imageFile('atlas.nii.gz', atlas.voxels),
    { file: 'atlas_dseg.tsv', header: ['index', 'name'], rows: names.map((name, region) => [region + 1, name]) },
    ...Array.from(rows, ([id, ...means]) => {
      const byLabel = Float32Array.from([0, ...means], Number);
      const voxels = new Float32Array(atlas.voxels).map((label) => byLabel[label]);
      return imageFile(`mri/mwp1${id}.nii.gz`, voxels);
    }),
  ];
}
