import { InputError } from '../../base/errors.ts';
import { type Affine, AXES, byAxis, type Grid, invert, voxelCount, voxelSizes } from '../grid.ts';
import { headerFields, VERSIONS, VOXEL_TYPES, type VoxelType } from './nifti-layout.ts';

export interface Header extends Grid {
  readonly volumes: number;
  readonly type: VoxelType;
  readonly isLittleEndian: boolean;
  /** Of the voxels, in the file that holds them. */
  readonly offset: number;
  /** A voxel's value is `slope` times what is stored, plus `intercept`. */
  readonly slope: number;
  readonly intercept: number;
  /** Between volumes, if the header states a time with its unit. */
  readonly seconds?: number;
  /** The axis along which slices were taken, from 0, if the header states it. */
  readonly sliceAxis?: number;
}

type Fields = ReturnType<typeof headerFields>;

/** A head at 0.35 mm. A damaged header must not ask for all memory. */
export const MOST_VOXELS = 2 ** 28;
const VOXEL_MILLIMETRES = { least: 0.01, most: 1000 };
const TIME_UNIT_BITS = 0x38;
const SECONDS_BY_UNIT = new Map([
  [8, 1],
  [16, 1e-3],
  [24, 1e-6],
]);

/** The version and byte order that a file's first four bytes announce. */
export function formatOf(start: Buffer, file: string) {
  const format = VERSIONS.find(({ size }) => [start.readInt32LE(0), start.readInt32BE(0)].includes(size));
  if (format) return { ...format, isLittleEndian: start.readInt32LE(0) === format.size };
  throw new InputError({ place: file, problem: 'This is not a NIfTI image.', fix: 'Convert it to .nii or .nii.gz.' });
}

export function parseHeader(bytes: Buffer, file: string, { isPair }: { isPair: boolean }): Header {
  const { version, size, magicAt, isLittleEndian } = formatOf(bytes, file);
  const fields = headerFields(bytes, version, isLittleEndian);
  const refuse = (problem: string, fix = 'Export the image again.') => new InputError({ place: file, problem, fix });
  if (!/^n[+i][12]/.test(bytes.toString('latin1', magicAt, magicAt + 3))) {
    throw refuse('This is an Analyze image, which does not say which side is left.', 'Convert it to NIfTI.');
  }
  const rank = fields.get('dim');
  const lengths = Array.from({ length: Math.min(rank, 7) }, (_, axis) => fields.get('dim', axis + 1));
  const shape = byAxis((axis) => lengths[axis]);
  const isVolume = rank >= 3 && lengths.every((length, axis) => (axis < 4 ? length >= 1 : length === 1));
  if (!isVolume || voxelCount(shape) > MOST_VOXELS) {
    const problem = `Its dimensions, ${lengths.join(' × ')}, are not those of a brain volume or of a run of volumes.`;
    throw refuse(problem, 'Give a 3D or 4D image.');
  }
  const type = VOXEL_TYPES.find(({ code }) => code === fields.get('datatype'));
  if (!type) throw refuse(`Its voxels are not real numbers (NIfTI data type ${fields.get('datatype')}).`);
  const affine = affineOf(fields);
  if (!affine || !invert(affine).flat().every(Number.isFinite)) {
    throw refuse('Neither its sform nor its qform places it in space.', 'Set one of them, or export the image again.');
  }
  const sizes = voxelSizes(affine);
  if (sizes.some((size) => size < VOXEL_MILLIMETRES.least || size > VOXEL_MILLIMETRES.most)) {
    throw refuse(`Its voxels would measure ${sizes.map((size) => size.toPrecision(2)).join(' × ')} mm.`);
  }
  const slope = fields.get('scl_slope');
  const isScaled = Number.isFinite(slope) && slope !== 0;
  const seconds = fields.get('pixdim', 4) * (SECONDS_BY_UNIT.get(fields.get('xyzt_units') & TIME_UNIT_BITS) ?? 0);
  // Two bits each count the frequency, phase and slice axes from 1.
  const sliceDimension = (fields.get('dim_info') >> 4) & 3;
  return {
    shape,
    affine,
    volumes: lengths[3] ?? 1,
    type,
    isLittleEndian,
    // In a single file, four bytes that flag extensions follow the header.
    offset: Math.max(Math.floor(fields.get('vox_offset')) || 0, isPair ? 0 : size + 4),
    slope: isScaled ? slope : 1,
    intercept: isScaled ? fields.get('scl_inter') || 0 : 0,
    seconds: seconds > 0 ? seconds : undefined,
    sliceAxis: sliceDimension > 0 ? sliceDimension - 1 : undefined,
  };
}

/** The sform outranks the qform, as in nibabel and SPM. */
function affineOf({ get }: Fields): Affine | undefined {
  if (get('sform_code') > 0) return AXES.map((row) => [0, 1, 2, 3].map((column) => get('srow', 4 * row + column)));
  if (get('qform_code') <= 0) return undefined;
  const [b, c, d] = byAxis((axis) => get('quatern', axis));
  // What is left below the precision of the stored numbers is rounding, which a square root would magnify.
  const rest = 1 - b * b - c * c - d * d;
  const a = rest < 3.6e-7 ? 0 : Math.sqrt(rest);
  const rotation = [
    [a * a + b * b - c * c - d * d, 2 * (b * c - a * d), 2 * (b * d + a * c)],
    [2 * (b * c + a * d), a * a + c * c - b * b - d * d, 2 * (c * d - a * b)],
    [2 * (b * d - a * c), 2 * (c * d + a * b), a * a + d * d - b * b - c * c],
  ];
  const norm = a * a + b * b + c * c + d * d;
  const steps = byAxis((axis) => (Math.abs(get('pixdim', axis + 1)) || 1) * (axis === 2 && get('pixdim') < 0 ? -1 : 1));
  return rotation.map((row, at) => [...row.map((cell, axis) => (cell * steps[axis]) / norm), get('quatern', 3 + at)]);
}

export function requireRun({ volumes }: Header, file: string): void {
  if (volumes !== 1) return;
  throw new InputError({ place: file, problem: 'This is a 3D image, where a run belongs.', fix: 'Name a 4D image.' });
}

export function requireOneVolume({ volumes }: Header, file: string): void {
  if (volumes === 1) return;
  throw new InputError({
    place: file,
    problem: `This is a 4D image of ${volumes} volumes, where a 3D one belongs.`,
    fix: 'Name an image of one volume.',
  });
}
