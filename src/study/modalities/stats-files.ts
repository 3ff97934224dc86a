// FreeSurfer leaves a stats file for each person. A table's path with {id} gathers them.
import { allOrProblems } from '../../base/errors.ts';
import { decodeText } from '../../io/files/read-file.ts';
import { readStats } from '../../io/formats/freesurfer.ts';
import { tableFromData } from '../../io/memory-table.ts';
import { nameKey, type Table } from '../../io/table.ts';
import type { TableFile } from '../definition/schema-parts.ts';
import { findScans } from './find-scans.ts';
import type { Source } from './modality.ts';

export const isOfEachPerson = ({ file }: TableFile) => file.includes('{id}');

/** A row for each person who has any of the files, with their measures side by side. `?h` stands for lh and rh. */
export async function statsTable(files: readonly TableFile[], idColumn: string, source: Source): Promise<Table> {
  const patterns = files.flatMap(({ file }) => [...new Set(['lh', 'rh'].map((side) => file.replace('?h', side)))]);
  const found = await allOrProblems(patterns, (file) =>
    findScans(source, { file }, { datatype: 'anat', suffix: 'stats', entities: {} }),
  );
  const filesOf = new Map(source.roster.ids.map((id, person) => [id, found.flatMap((paths) => paths[person].files)]));
  const people = [...filesOf].filter(([, own]) => own.length > 0);
  const rows = await source.personal(() =>
    allOrProblems(people, ([id, own]) => {
      const measures = own.flatMap((file) => [...readStats(decodeText(source.files.bytes(file), file), file)]);
      return Object.fromEntries([[idColumn, id], ...measures]);
    }),
  );
  const table = tableFromData({ rows }, files.map(({ file }) => file).join(' + '), {
    verbatim: new Set([nameKey(idColumn)]),
  });
  return { ...table, placeOf: (row) => people[row][1].join(' or ') };
}
