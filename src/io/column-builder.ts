import type { Problem } from '../base/errors.ts';
import type { Reading } from './cell-reader.ts';
import type { RowRange } from './margins.ts';
import type { DecimalMark } from './numbers.ts';
import { type Column, cellPlace, type Table, type ValueLabels } from './table.ts';

const MANY_TEXTS = 1000;

/** Collects a column cell by cell. A plain number costs eight bytes and no string. */
export class ColumnBuilder {
  readonly name: string;
  /** Whether to keep the spelling of every cell, as an id needs. */
  readonly isVerbatim: boolean;
  /** The table lends it this room. */
  numbers = new Float64Array(0);
  readonly texts: string[] = [];
  /** The decimal mark, once a cell has left no doubt of it. */
  mark?: DecimalMark;
  /** Why it cannot be used, and the first row that shows it. */
  fault?: { readonly row: number; readonly problem: Problem };
  valueLabels?: ValueLabels;
  /** A spreadsheet's errors: how many, and the first. */
  errors?: { count: number; readonly row: number; readonly text: string };
  /** For each mark, the first cell like `1.234`, whose mark could also separate thousands. It was read as decimal. */
  private readonly unsure: { readonly row: number; readonly reading: Reading }[] = [];

  constructor(name: string, isVerbatim: boolean) {
    this.name = name;
    this.isVerbatim = isVerbatim;
  }

  add(row: number, reading: Reading): void {
    const { value, text, isFaithful, mark, couldBeThousands, error } = reading;
    if (error) this.noteError(row, error);
    this.numbers[row] = value;
    if (text !== undefined && (this.isVerbatim || !isFaithful)) this.addText(row, text);
    if (!couldBeThousands) this.mark ??= mark;
    else if (!this.unsure.some((first) => first.reading.mark === mark)) this.unsure.push({ row, reading });
  }

  noteError(row: number, text: string): void {
    this.errors ??= { count: 0, row, text };
    this.errors.count++;
  }

  /** `usualMark` is the only decimal mark that the rest of the table shows, if there is just one. */
  finish({ start, end }: RowRange, usualMark: DecimalMark | undefined, placeOf: Table['placeOf']): Column {
    const { name, valueLabels } = this;
    if (this.texts.length > end) this.texts.length = end;
    const texts = start > 0 ? this.texts.slice(start) : this.texts;
    const fault = this.fault && this.fault.row < end ? this.fault.problem : undefined;
    const first = this.unsure.find(({ row, reading }) => row < end && reading.mark !== (this.mark ?? usualMark));
    const doubt = first && {
      place: cellPlace({ placeOf }, this, first.row),
      problem: `The ${first.reading.mark} in "${first.reading.text}" could be a decimal mark or could separate thousands.`,
      fix: 'State the decimal mark with the `decimal` key: `decimal: point` or `decimal: comma`.',
    };
    return { name, texts, numbers: this.numbers.subarray(start, end), fault, doubt, valueLabels };
  }

  private addText(row: number, text: string): void {
    // A column that is text this far is given all its room at once, which spares copying it as it grows.
    if (row === MANY_TEXTS && this.texts.length === row) this.texts.length = this.numbers.length;
    this.texts[row] = text;
  }
}
