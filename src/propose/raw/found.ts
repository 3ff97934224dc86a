import type { Document } from 'yaml';
import { InputError } from '../../base/errors.ts';

/** What some of the user's files come to. */
export interface Found {
  /** As the study file gives them. */
  readonly modalities: readonly (readonly [string, object])[];
  readonly advice: readonly string[];
}

/** The protocol's own settings for a modality, if it has some. */
export const settingsOf = (study: Document, name: string): Record<string, unknown> => {
  const settings = study.toJS().modalities[name];
  return settings?.type ? settings : {};
};

/** The first file that can be read in this way. */
export async function firstReadable(files: readonly string[], read: (file: string) => Promise<unknown>) {
  for (const file of files) {
    try {
      await read(file);
      return file;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return undefined;
}
