import { InputError } from '../../base/errors.ts';
import type { InputFiles } from '../../data/extractor.ts';
import { decodeText } from '../../io/files/read-file.ts';
import { type Column, findColumn, requireColumn, type Table, textAt } from '../../io/table.ts';
import type { Motion } from '../motion.ts';
import { completeNumbers, parseLooseTable } from '../text-table.ts';

export interface Confounds {
  readonly motion?: Motion;
  /** The volumes, from 0, before the signal had settled. */
  readonly unsteady: readonly number[];
  signal(name: string): Float64Array | undefined;
}

/** As fMRIPrep has named them since 1.2, and before. Both are in millimetres and radians. */
export const MOTION_COLUMNS = [
  ['trans_x', 'trans_y', 'trans_z', 'rot_x', 'rot_y', 'rot_z'],
  ['X', 'Y', 'Z', 'RotX', 'RotY', 'RotZ'],
];
const SPM_COLUMNS = ['1', '2', '3', '4', '5', '6'];

/** fMRIPrep's tables, SPM's motion files and other tables with a header, side by side. */
export function readConfounds(names: readonly string[], files: InputFiles, volumes: number): Confounds {
  const tables = names.map((name) => parseLooseTable(decodeText(files.bytes(name), name), name));
  for (const { name, rowCount } of tables.filter((table) => table.rowCount !== volumes)) {
    throw new InputError({
      place: name,
      problem: `The confounds have ${rowCount} rows, and the run has ${volumes} volumes.`,
      fix: 'Give the confounds of this run, with a row for every volume, those that `drop` removes included.',
    });
  }
  const flags = tables.flatMap((table) =>
    [...table.columns.values()].filter(({ name }) => /^non_?steady_?state/i.test(name)),
  );
  return {
    motion: tables.map(motionIn).find((motion) => motion !== undefined),
    unsteady: flags.flatMap(({ numbers }) => [...numbers.keys()].filter((volume) => numbers[volume] === 1)),
    signal(name) {
      // Early fMRIPrep wrote WhiteMatter for white_matter.
      const found = tables.flatMap((table) => {
        const column = findColumn(table, name) ?? findColumn(table, name.replaceAll('_', ''));
        return column ? valuesOf(table, column) : [];
      });
      return found[0];
    },
  };
}

function motionIn(table: Table): Motion | undefined {
  const isBare = table.columns.has(SPM_COLUMNS[0]);
  if (isBare && (table.columns.size !== SPM_COLUMNS.length || /\.(?:par|1D)$/i.test(table.name))) {
    throw new InputError({
      place: table.name,
      problem: "It has no header, and is not SPM's motion file of three translations and then three rotations.",
      fix: `Add a header. Motion is ${MOTION_COLUMNS[0].join(', ')}, in millimetres and radians.`,
    });
  }
  const names = isBare ? SPM_COLUMNS : MOTION_COLUMNS.find((all) => all.some((name) => findColumn(table, name)));
  return names?.map((name) => completeNumbers(table, requireColumn(table, name)));
}

/** A change since the last volume has no first value. It takes the second, as in nilearn. */
function valuesOf(table: Table, column: Column): Float64Array {
  const isOpen = textAt(column, 0) === undefined;
  return completeNumbers(table, {
    ...column,
    numbers: isOpen ? column.numbers.with(0, column.numbers[1]) : column.numbers,
  });
}
