import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { sum } from '../../base/arrays.ts';
import { InputError } from '../../base/errors.ts';
import { damagedGzip } from '../../io/files/read-file.ts';
import { LIMITS, requireWithin } from '../../io/limits.ts';
import { Fields } from './fields.ts';
import { BinaryFile } from './files.ts';
import type { NamedFile, Request } from './genotypes.ts';

const NEWLINE = 10;
const CHUNK_BYTES = 1 << 20;
const UTF8_MARK = '\xef\xbb\xbf';

export function isGzipped(file: NamedFile): boolean {
  using opened = new BinaryFile(file);
  return opened.startsWith('\x1f\x8b');
}

/** Whole lines of a file that may be gzipped, and how many bytes of text come before them. */
export async function* chunksOfLines(file: NamedFile, from = 0): AsyncGenerator<{ bytes: Buffer; offset: number }> {
  const gzipped = isGzipped(file);
  let offset = gzipped ? 0 : from;
  const stored = createReadStream(file.path, { start: offset, highWaterMark: CHUNK_BYTES });
  const text: Readable = gzipped ? pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : stored;
  let rest: Buffer[] = [];
  try {
    for await (const chunk of text as AsyncIterable<Buffer>) {
      const end = chunk.lastIndexOf(NEWLINE) + 1;
      if (end > 0) {
        // Only the line that two chunks share is copied.
        const start = rest.length > 0 ? chunk.indexOf(NEWLINE) + 1 : 0;
        for (const bytes of [Buffer.concat([...rest, chunk.subarray(0, start)]), chunk.subarray(start, end)]) {
          if (bytes.length > 0) yield { bytes, offset };
          offset += bytes.length;
        }
        rest = [];
      }
      rest.push(chunk.subarray(end));
      requireWithin(LIMITS.textAtOnce, sum(rest.map(({ length }) => length)), 'bytes in a line', file.name);
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code?.startsWith('Z_') ? damagedGzip(error, file.name) : error;
  }
  yield { bytes: Buffer.concat([...rest, Buffer.of(NEWLINE)]), offset };
}

/** Visits each line that is not blank. `offset` is where it starts in the text. */
export async function forEachLine(
  file: NamedFile,
  visit: (line: Fields, offset: number) => void,
  line = new Fields(file.name),
): Promise<void> {
  for await (const { bytes, offset } of chunksOfLines(file)) {
    if (offset === 0) requirePlainText(bytes, file);
    const start = offset === 0 && bytes.toString('latin1', 0, 3) === UTF8_MARK ? 3 : 0;
    visitLines(bytes, start, offset);
  }

  // A loop is much quicker to compile outside an asynchronous function.
  function visitLines(bytes: Buffer, first: number, offset: number): void {
    for (let start = first; start < bytes.length; start = line.nextLine()) {
      line.moveTo(bytes, start);
      line.number++;
      if (!line.isBlank()) visit(line, offset + start);
    }
  }
}

function requirePlainText(bytes: Buffer, { name }: NamedFile): void {
  const head = bytes.subarray(0, 4096);
  if (!head.includes(0) && !/\r[^\r\n]/.test(head.toString('latin1'))) return;
  const problem = 'This is not UTF-8 text with a line feed at the end of each line.';
  throw new InputError({ place: name, problem, fix: 'Check that it is the right file, and save it as such text.' });
}

/** The line of each wanted variant, for formats whose `records` are offsets in the text. */
export async function* wantedLines({ part, variants, wanted }: Request): AsyncGenerator<[Fields, number]> {
  const line = new Fields(part.name);
  let next = 0;
  for await (const { bytes, offset } of chunksOfLines(part, variants.records[wanted[0]])) {
    for (; next < wanted.length && variants.records[wanted[next]] < offset + bytes.length; next++) {
      line.moveTo(bytes, variants.records[wanted[next]] - offset);
      yield [line, wanted[next]];
    }
    if (next === wanted.length) return;
  }
}
