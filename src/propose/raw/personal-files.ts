import { withId } from '../../study/modalities/find-scans.ts';

/** Files that differ only in the id, which `{id}` stands for. */
export interface PersonalFiles {
  readonly pattern: string;
  readonly files: readonly string[];
}

/** One id can stand in a name by chance, so several are tried. */
const IDS_TRIED = 5;

/** The patterns that at least `fewest` of the files fit, the commonest first. No file is in two. */
export function personalFiles(files: readonly string[], ids: readonly string[], fewest: number): PersonalFiles[] {
  const patterns = new Set<string>();
  let tried = 0;
  for (const id of ids.toSorted((first, second) => second.length - first.length)) {
    const own = files.filter((file) => file.includes(id));
    for (const file of own) patterns.add(file.replaceAll(id, '{id}'));
    if (own.length > 0 && ++tried === IDS_TRIED) break;
  }
  const free = new Set(files);
  const fitting = (pattern: string) => ids.map((id) => withId(pattern, id)).filter((file) => free.has(file));
  return [...patterns]
    .map((pattern) => ({ pattern, files: fitting(pattern) }))
    .sort((first, second) => second.files.length - first.files.length)
    .filter(({ files: own }) => own.length >= fewest && own.every((file) => free.delete(file)));
}
