import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { namesIn } from '../io/files/list-folder.ts';

/** The paths that the user gave, with each folder opened. */
export interface Gathered {
  /** Given by name, or lying in a given folder. */
  readonly named: string[];
  /** In a given folder's subfolders, where only people's own files are sought. */
  readonly below: string[];
  /** BIDS folders, of raw scans or of derivatives. */
  readonly bids: string[];
}

const DATA = /\.(?:csv|tsv|txt|1d|xlsx|z?sav|parquet|arff|xml|nii|hdr|bed|pgen|bgen|gen|impute2|vcf|b?gz)$/i;
/** What a shell's `*` brings along: notes, sidecars, and files that are read through another. */
const NO_DATA =
  /^readme|^licen[cs]e|\.(?:json|ya?ml|md|pdf|html|log|bim|fam|pvar|psam|sample|bgi|tbi|csi|img)(?:\.gz)?$/i;

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();
const pathsIn = (folder: string) => namesIn(folder).flatMap((name) => (/^[.~]/.test(name) ? [] : join(folder, name)));

const dataIn = (folder: string) => pathsIn(folder).filter((path) => DATA.test(path));

const isBids = (folder: string) =>
  ['dataset_description.json', 'phenotype'].some((name) => existsSync(join(folder, name)));
const holdsOnlyFolders = (path: string) => isFolder(path) && !isBids(path) && dataIn(path).length === 0;
const holdsResults = (folder: string) => existsSync(join(folder, 'results.json'));
const phenotypesIn = (dataset: string) => dataIn(join(dataset, 'phenotype')).filter((path) => path.endsWith('.tsv'));

export function gather(given: readonly string[]): Gathered {
  const paths = given.flatMap((path) => (holdsOnlyFolders(path) ? pathsIn(path).filter(isFolder) : path));
  const folders = paths.filter(isFolder);
  const bids = folders.filter(isBids);
  const plain = folders.filter((folder) => !isBids(folder) && !holdsResults(folder));
  const opened = (path: string) => {
    if (bids.includes(path)) return [join(path, 'participants.tsv')].filter(existsSync).concat(phenotypesIn(path));
    return plain.includes(path) ? dataIn(path) : folders.includes(path) ? [] : path;
  };
  return {
    named: paths.flatMap(opened).filter((path) => !NO_DATA.test(basename(path))),
    below: plain.flatMap(pathsIn).flatMap(dataIn),
    bids,
  };
}
