import { joined } from '../../base/arrays.ts';
import { InputError } from '../../base/errors.ts';
import type { InputFiles } from '../../data/extractor.ts';
import { ByteStream } from '../../io/files/byte-stream.ts';
import { inputFilesIn } from '../../io/files/input-files.ts';
import { type Grid, voxelCount } from '../grid.ts';
import { formatOf, type Header, parseHeader } from './nifti-header.ts';
import type { Voxels } from './nifti-layout.ts';

/** One volume, or several end to end. */
export interface Image<Values extends Voxels = Voxels> extends Grid {
  readonly voxels: Values;
  /** Between volumes. */
  readonly seconds?: number;
}

/** Takes each volume as it is stored, unscaled. The next volume replaces it. */
export type VolumeVisitor = (voxels: Voxels, volume: number) => void;

const PAIR = /\.(?:hdr|img)(\.gz)?$/;

/** The files that hold an image: one, or a header and its voxels. */
export const filesOfImage = (file: string) =>
  PAIR.test(file) ? ['.hdr$1', '.img$1'].map((end) => file.replace(PAIR, end)) : [file];

/** The last image's room for a volume. New room for each image would keep the garbage collector busy. */
let room = new ArrayBuffer(0);

/** Streams a NIfTI image, holding one volume at a time. `begin` sees the header first, and may refuse it. */
export async function streamImage(
  file: string,
  files: InputFiles,
  begin: (header: Header) => VolumeVisitor | Promise<VolumeVisitor>,
): Promise<Header> {
  const [headerFile, voxelFile] = filesOfImage(file);
  const isPair = voxelFile !== undefined;
  const open = (name: string) => new ByteStream(files.chunks(name), name);
  using first = open(headerFile);
  try {
    const bytes = headerBytes(first, file);
    const header = parseHeader(bytes, file, { isPair });
    const visit = await begin(header);
    using second = isPair ? open(voxelFile) : undefined;
    const data = second ?? first;
    data.skip(header.offset - (isPair ? 0 : bytes.length));
    visitVolumes(data, header, file, visit);
    data.finish();
    return header;
  } catch (error) {
    // Damage to a gzip file can look like any other fault until its checksum is reached.
    first.finish();
    throw error;
  }
}

const cutShort = (file: string, where: string) =>
  new InputError({ place: file, problem: `The image is cut short ${where}.`, fix: 'Copy or export it again.' });

function headerBytes(stream: ByteStream, file: string): Buffer {
  const start = Buffer.alloc(4);
  if (!stream.fill(start)) throw cutShort(file, 'in its header');
  const bytes = Buffer.concat([start], formatOf(start, file).size);
  if (!stream.fill(bytes.subarray(start.length))) throw cutShort(file, 'in its header');
  return bytes;
}

function visitVolumes(data: ByteStream, header: Header, file: string, visit: VolumeVisitor): void {
  const { array } = header.type;
  const size = voxelCount(header.shape) * array.BYTES_PER_ELEMENT;
  if (room.byteLength !== size) room = new ArrayBuffer(size);
  const [stored, storedBytes] = [new array(room), Buffer.from(room)];
  for (let volume = 0; volume < header.volumes; volume++) {
    if (!data.fill(storedBytes)) throw cutShort(file, `in volume ${volume + 1} of ${header.volumes}`);
    if (!header.isLittleEndian) swapBytes(storedBytes, stored.BYTES_PER_ELEMENT);
    const isBig = stored instanceof BigInt64Array || stored instanceof BigUint64Array;
    visit(isBig ? Float64Array.from(stored as Iterable<bigint>, Number) : stored, volume);
  }
}

function swapBytes(bytes: Buffer, width: number): void {
  if (width === 2) bytes.swap16();
  if (width === 4) bytes.swap32();
  if (width === 8) bytes.swap64();
}

/** A whole image, scaled. Its volumes lie end to end. */
export async function readImage(file: string, files = inputFilesIn('.', () => {})): Promise<Image<Float64Array>> {
  const volumes: Float64Array[] = [];
  const { shape, affine, seconds } = await streamImage(file, files, ({ slope, intercept }) => (stored) => {
    volumes.push(new Float64Array(stored).map((value) => slope * value + intercept));
  });
  return { shape, affine, seconds, voxels: joined(volumes) };
}
