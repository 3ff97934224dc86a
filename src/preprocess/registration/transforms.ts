import { type Affine, AXES, byAxis, compose, type Triple } from '../../imaging/grid.ts';

export const translation = (shift: Triple): Affine =>
  byAxis((row) => [...byAxis((axis) => Number(axis === row)), shift[row]]);

export const IDENTITY = translation([0, 0, 0]);

/** A right-handed turn about the vector, by its length in radians (Rodrigues' formula). */
export function rotation(vector: Triple): Affine {
  const angle = Math.hypot(...vector);
  if (angle === 0) return IDENTITY;
  const axis = byAxis((at) => vector[at] / angle);
  const [x, y, z] = axis;
  const cross = [
    [0, -z, y],
    [z, 0, -x],
    [-y, x, 0],
  ];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return AXES.map((row) => [
    ...byAxis((at) => cos * IDENTITY[row][at] + sin * cross[row][at] + (1 - cos) * axis[row] * axis[at]),
    0,
  ]);
}

const quarters = (turns: Triple) => rotation(byAxis((axis) => (turns[axis] * Math.PI) / 2));
const FACES: readonly Triple[] = [
  [0, 0, 0],
  [1, 0, 0],
  [2, 0, 0],
  [3, 0, 0],
  [0, 1, 0],
  [0, 3, 0],
];

/** The 24 ways in which a cube can lie: on any face, and turned about the vertical. The first is the identity. */
export const QUARTER_TURNS = FACES.flatMap((face) =>
  [0, 1, 2, 3].map((turns) => compose(quarters([0, 0, turns]), quarters(face))),
);

/** Each in turn. */
export const chain = (...affines: Affine[]) => affines.reduce(compose);

export const scaling = (factor: number): Affine => IDENTITY.map((row) => row.map((cell) => factor * cell));
