import type { InputFiles } from '../data/extractor.ts';
import { readJsonFields } from '../io/files/read-json.ts';

/** The fields of an image's JSON sidecars, by their names in BIDS. */
export type Sidecar = Readonly<Record<string, unknown>>;

export const sidecarName = (image: string) => `${image.replace(/\.\w+(\.gz)?$/, '')}.json`;

/** A later file's fields replace an earlier one's. */
export function readSidecars(names: readonly string[], files: InputFiles): Sidecar {
  return Object.fromEntries(names.flatMap((name) => readJsonFields(name, files)));
}

/** How many of the scanner's first volumes the image lacks. */
export function volumesDiscarded({ NumberOfVolumesDiscardedByUser: count }: Sidecar): number {
  return typeof count === 'number' && Number.isInteger(count) && count > 0 ? count : 0;
}
