import type { Cell } from '../table-builder.ts';
import { damaged } from './damage.ts';
import { WORKBOOK } from './xlsx-archive.ts';
import { richTexts, type Sheet, unescaped, type Workbook } from './xlsx-workbook.ts';

/** A cell that has no value: an error such as #DIV/0!, or a formula that no spreadsheet has worked out. */
export type Void = { readonly error: string } | { readonly formula: string };

export interface SheetRow {
  /** From 1. */
  readonly number: number;
  /** Sparse, and up to the last that holds anything. */
  readonly cells: readonly (Cell | Void)[];
}

/** The first column of some merged cells. */
export interface Merged {
  readonly column: number;
  readonly top: number;
  readonly bottom: number;
}

const LETTER_A = 65;
const MOST_LETTERS = 3;

/** The rows that hold anything. The merged cells are listed after them, and are then added to `merged`. */
export function* rowsOf(workbook: Workbook, { path }: Sheet, merged: Merged[] = []): Generator<SheetRow> {
  const rows: SheetRow[] = [];
  let row = { number: 0, cells: [] as (Cell | Void)[] };
  let cell = { column: -1, type: 'n', style: 0, stored: '', formula: undefined as string | undefined };
  const inline = richTexts('is', (text) => {
    cell.stored = text;
  });
  const pauses = workbook.archive.stream(path, {
    open(tag, attribute) {
      if (tag === 'c') {
        const stated = columnOf(attribute('r'));
        const column = stated < 0 ? cell.column + 1 : stated;
        cell = {
          column,
          type: attribute('t') ?? 'n',
          style: Number(attribute('s') ?? 0),
          stored: '',
          formula: undefined,
        };
      } else if (tag === 'row') {
        row = { number: Number(attribute('r')) || row.number + 1, cells: [] };
        cell.column = -1;
      } else if (tag === 'mergeCell') {
        const [, letters, top, bottom] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(attribute('ref') ?? '') ?? [];
        if (letters) merged.push({ column: columnOf(letters), top: Number(top), bottom: Number(bottom) });
      }
    },
    close(tag, text) {
      if (tag === 'v') cell.stored = text;
      else if (tag === 'f') cell.formula = text;
      else if (tag === 'c') {
        const value = valueIn(cell, workbook);
        if (value !== undefined) row.cells[cell.column] = value;
      } else if (tag === 'row' && row.cells.length > 0) rows.push(row);
      else inline.close(tag, text);
    },
  });
  for (const _ of pauses) yield* rows.splice(0);
}

function valueIn(
  { type, style, stored, formula }: { type: string; style: number; stored: string; formula?: string },
  { strings, styles, archive }: Workbook,
): Cell | Void {
  if (stored === '') return formula !== undefined && type !== 'str' ? { formula } : undefined;
  if (type === 'e') return { error: stored };
  if (type === 'b') return stored === '1' ? 'TRUE' : 'FALSE';
  const number = Number(stored);
  if (type === 'n' && !Number.isNaN(number)) return styles[style]?.(number) ?? number;
  const text = type === 's' ? strings[number] : type === 'str' ? unescaped(stored) : stored;
  if (text === undefined) throw damaged(archive.name, WORKBOOK, 'a text is not in its list');
  return text.trim() === '' ? undefined : text;
}

/** Of a cell such as `AB12`, from 0. It is −1 if there are no letters. */
function columnOf(reference = ''): number {
  let column = 0;
  for (let at = 0; at < MOST_LETTERS && reference.charCodeAt(at) >= LETTER_A; at++) {
    column = 26 * column + ((reference.charCodeAt(at) - LETTER_A) % 32) + 1;
  }
  return column - 1;
}
