import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { LIMITS, requireWithin } from '../limits.ts';

const UNREADABLE = new Map([
  ['ENOENT', 'There is no such file.'],
  ['ENOTDIR', 'There is no such file.'],
  ['ENAMETOOLONG', 'There is no such file: the name is too long.'],
  ['ERR_INVALID_ARG_VALUE', 'There is no such file: the name has a character that none may have.'],
  ['ELOOP', 'This link leads back to itself.'],
  ['EPERM', 'You have no permission to read this file.'],
  ['EISDIR', 'This is a folder, not a file.'],
  ['EACCES', 'You have no permission to read this file.'],
]);

/** Small enough to stay in the processor's cache from being read to being hashed and used. */
const CHUNK_BYTES = 1 << 17;

/** A file, or a pipe, that is read once from start to end. `name` is its path as the user wrote it. */
export class StoredFile implements Disposable {
  /** 0 for a pipe. */
  readonly size: number;
  private readonly path: string;
  private readonly name: string;
  private readonly descriptor: number;
  private readonly buffer = Buffer.allocUnsafe(CHUNK_BYTES);

  constructor(path: string, name: string) {
    this.path = path;
    this.name = name;
    this.descriptor = this.explained(() => openSync(path, 'r'));
    this.size = fstatSync(this.descriptor).size;
  }

  /** The next bytes, which last until the next call. There are none at the end. */
  next(): Buffer {
    const length = this.explained(() => readSync(this.descriptor, this.buffer));
    return this.buffer.subarray(0, length);
  }

  *[Symbol.iterator](): Generator<Buffer, undefined> {
    for (let chunk = this.next(); chunk.length > 0; chunk = this.next()) yield chunk;
  }

  [Symbol.dispose](): void {
    closeSync(this.descriptor);
  }

  private explained<Value>(read: () => Value): Value {
    try {
      return read();
    } catch (error) {
      throw explainUnreadable(error, this.path, this.name);
    }
  }
}

/** The chunks as one. `expected` is their likely size. */
export function gathered(chunks: Iterable<Buffer>, expected: number, name: string): Buffer {
  requireWithin(LIMITS.bytesAtOnce, expected, 'bytes', name);
  let all = Buffer.allocUnsafeSlow(expected);
  let size = 0;
  for (const chunk of chunks) {
    requireWithin(LIMITS.bytesAtOnce, size + chunk.length, 'bytes', name);
    if (size + chunk.length > all.length) all = Buffer.concat([all], 2 * (size + chunk.length));
    size += chunk.copy(all, size);
  }
  return all.subarray(0, size);
}

/** An `InputError` if the user can mend it, else the error itself. */
export function explainUnreadable(error: unknown, path: string, name: string): unknown {
  const problem = UNREADABLE.get((error as NodeJS.ErrnoException).code ?? '');
  const fix = `Check the path. It was read as ${resolve(path)}.`;
  return problem ? new InputError({ place: name, problem, fix }) : error;
}
