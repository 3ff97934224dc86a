// The logarithm of the bias field, as a sum of slow cosines over the brain's box.

import { sum } from '../../base/arrays.ts';
import { clamp } from '../../base/clamp.ts';
import {
  byAxis,
  type Grid,
  indicesOf,
  invert,
  type Triple,
  transform,
  voxelCount,
  voxelSizes,
} from '../../imaging/grid.ts';
import { leastSquares } from '../../math/least-squares.ts';
import { type Matrix, rowOf, transpose, zeros } from '../../math/matrix.ts';
import { multiply } from '../../math/multiply.ts';
import { resample } from '../registration/resample.ts';
import { chain } from '../registration/transforms.ts';
import { mapVoxels, multiplyBy, subgrid, type Volume, volumeOn, type Warp } from '../registration/volume.ts';

/** The weight of the mean squared Laplacian against the mean squared residual, in mm⁴. */
const STIFFNESS = 2000;
/** The mean square of a product of three cosines. */
const WAVE_POWER = 1 / 8;
/** Voxels are pooled in cells this many millimetres wide, and the field is interpolated between such cells. */
const CELL = 8;

export class BiasField {
  private readonly box: Grid;
  /** `halves` counts half-periods along each axis, and `frequency` periods a millimetre. */
  private readonly waves: { halves: Triple; frequency: number }[];
  /** The voxels that it is fitted at, by their indices, and the cell of each. */
  private readonly samples: Warp;
  private readonly cells: Int32Array;
  /** A column for each wave. A row for each cell's centroid, or for each point of a coarse grid over the box. */
  private readonly atCells: Matrix;
  private readonly overBox: Matrix;
  private coefficients: Matrix;

  /** It will be fitted at these voxels of the box. `shortestWave` is in millimetres. */
  constructor(box: Grid, voxels: Int32Array, shortestWave: number) {
    this.box = box;
    this.waves = wavesIn(box, shortestWave);
    const positions = new Float32Array(4 * voxels.length);
    for (let at = 0; at < voxels.length; at++) positions.set(indicesOf(voxels[at], box.shape), 4 * at);
    this.samples = { shape: [voxels.length, 1, 1], affine: box.affine, positions };
    const { cells, centroids } = pooled(positions, box);
    this.cells = cells;
    this.atCells = this.basisAt(centroids);
    this.overBox = this.basisOver(coarseOver(box));
    this.coefficients = zeros(this.waves.length, 1);
  }

  /** Penalised weighted least squares. Gives the fitted value at each voxel. */
  fit(logRatios: Float32Array, weights: Float32Array): Float32Array {
    const { atCells, cells } = this;
    const [cellWeights, sums] = [new Float64Array(atCells.rows), zeros(atCells.rows, 1)];
    for (let at = 0; at < cells.length; at++) {
      cellWeights[cells[at]] += weights[at];
      sums.values[cells[at]] += weights[at] * logRatios[at];
    }
    const weighted = atCells.values.map((value, at) => value * cellWeights[Math.floor(at / atCells.columns)]);
    const [across, total] = [transpose(atCells), sum(cellWeights)];
    const normal = multiply(across, { ...atCells, values: weighted });
    for (const [wave, { frequency }] of this.waves.entries()) {
      rowOf(normal, wave)[wave] += STIFFNESS * total * WAVE_POWER * (2 * Math.PI * frequency) ** 4;
    }
    this.coefficients = leastSquares(normal, multiply(across, sums));
    return resample(this.logsOn(coarseOver(this.box), this.overBox), this.samples, { toSource: this.box.affine })
      .voxels;
  }

  /** An image in the box's space, without the bias. Beyond the box, the field stays as at its edge. */
  correct(image: Volume): Volume {
    const coarse = coarseOver(image);
    const factors = mapVoxels(this.logsOn(coarse, this.basisOver(coarse)), (log) => Math.exp(-log));
    return multiplyBy(resample(factors, image), image);
  }

  private logsOn(grid: Grid, basis: Matrix): Volume {
    return volumeOn(grid, Float32Array.from(multiply(basis, this.coefficients).values));
  }

  private basisOver({ shape, affine }: Grid): Matrix {
    const toBox = chain(affine, invert(this.box.affine));
    return this.basisAt(Array.from({ length: voxelCount(shape) }, (_, at) => transform(toBox, indicesOf(at, shape))));
  }

  private basisAt(points: readonly Triple[]): Matrix {
    const basis = zeros(points.length, this.waves.length);
    const cosines = byAxis((axis) => new Float64Array(1 + Math.max(...this.waves.map(({ halves }) => halves[axis]))));
    let cell = 0;
    for (const point of points) {
      for (const [axis, along] of cosines.entries()) {
        const share = clamp((point[axis] + 0.5) / this.box.shape[axis], 0, 1);
        for (let halves = 0; halves < along.length; halves++) along[halves] = Math.cos(Math.PI * halves * share);
      }
      for (const { halves } of this.waves) {
        basis.values[cell++] = cosines[0][halves[0]] * cosines[1][halves[1]] * cosines[2][halves[2]];
      }
    }
    return basis;
  }
}

function wavesIn({ shape, affine }: Grid, shortest: number) {
  const periods = voxelSizes(affine).map((size, axis) => 2 * size * shape[axis]);
  const counts = byAxis((axis) => Math.floor(periods[axis] / shortest) + 1);
  return Array.from({ length: voxelCount(counts) }, (_, at) => indicesOf(at, counts))
    .map((halves) => ({ halves, frequency: Math.hypot(...byAxis((axis) => halves[axis] / periods[axis])) }))
    .filter(({ frequency }) => frequency <= 1 / shortest);
}

function pooled(positions: Float32Array, { shape, affine }: Grid) {
  const [wide, deep, high] = voxelSizes(affine).map((size) => Math.max(1, Math.round(CELL / size)));
  const found = new Map<number, { cell: number; count: number; totals: number[] }>();
  const cells = new Int32Array(positions.length / 4).map((_, at) => {
    const [x, y, z] = [positions[4 * at], positions[4 * at + 1], positions[4 * at + 2]];
    const key = Math.floor(x / wide) + shape[0] * (Math.floor(y / deep) + shape[1] * Math.floor(z / high));
    const pool = found.get(key) ?? { cell: found.size, count: 0, totals: [0, 0, 0] };
    found.set(key, pool);
    pool.count++;
    for (let axis = 0; axis < 3; axis++) pool.totals[axis] += positions[4 * at + axis];
    return pool.cell;
  });
  return { cells, centroids: [...found.values()].map(({ count, totals }) => byAxis((axis) => totals[axis] / count)) };
}

function coarseOver(grid: Grid): Grid {
  const steps = byAxis((axis) => CELL / voxelSizes(grid.affine)[axis]);
  const shape = byAxis((axis) => Math.ceil((grid.shape[axis] - 1) / steps[axis]) + 1);
  return subgrid(grid, [0, 0, 0], shape, steps);
}
