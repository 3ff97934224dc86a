export type Triple = readonly [number, number, number];

/** The top three rows of a 4 × 4 matrix. */
export type Affine = readonly (readonly number[])[];

/** Where voxels lie. In memory the first axis changes fastest. */
export interface Grid {
  readonly shape: Triple;
  /** From voxel indices to millimetres right, anterior and superior. */
  readonly affine: Affine;
}

export const AXES = [0, 1, 2] as const;

export const byAxis = <Value>(of: (axis: number) => Value) => [of(0), of(1), of(2)] as const;

export const voxelCount = ([width, depth, height]: Triple) => width * depth * height;

export const voxelSizes = (affine: Affine) => byAxis((axis) => Math.hypot(...affine.map((row) => row[axis])));

export function transform(affine: Affine, [x, y, z]: Triple): Triple {
  return byAxis((row) => affine[row][0] * x + affine[row][1] * y + affine[row][2] * z + affine[row][3]);
}

/** `first`, then `second`. */
export function compose(first: Affine, second: Affine): Affine {
  return second.map(([x, y, z, shift]) =>
    [0, 1, 2, 3].map(
      (column) => x * first[0][column] + y * first[1][column] + z * first[2][column] + (column === 3 ? shift : 0),
    ),
  );
}

/** Not finite if the affine flattens space. */
export function invert(affine: Affine): Affine {
  const at = (row: number, column: number) => affine[row % 3][column % 3];
  const cofactor = (row: number, column: number) =>
    at(row + 1, column + 1) * at(row + 2, column + 2) - at(row + 1, column + 2) * at(row + 2, column + 1);

  return AXES.map((row) => {
    const [x, y, z] = byAxis((column) => cofactor(column, row) / determinant(affine));
    return [x, y, z, -(x * affine[0][3] + y * affine[1][3] + z * affine[2][3])];
  });
}

export const indicesOf = (voxel: number, [width, depth]: Triple): Triple => [
  voxel % width,
  Math.floor(voxel / width) % depth,
  Math.floor(voxel / (width * depth)),
];

/** The factor by which volumes grow. Negative for a mirror image. */
export const determinant = ([[a, b, c], [d, e, f], [g, h, i]]: Affine) =>
  a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g);
