import { InputError } from '../../base/errors.ts';
import type { InputFiles } from '../../data/extractor.ts';
import { decodeText } from './read-file.ts';

/** The fields of a JSON file, such as a BIDS sidecar. */
export function readJsonFields(file: string, files: InputFiles): [name: string, value: unknown][] {
  const text = decodeText(files.bytes(file), file);
  try {
    return Object.entries(Object(JSON.parse(text)));
  } catch (error) {
    const problem = `This is not valid JSON (${(error as Error).message}).`;
    throw new InputError({ place: file, problem, fix: 'Correct it, or move it away.' });
  }
}
