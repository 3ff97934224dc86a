import type { ComponentChildren } from 'preact';
import type { Estimate } from '../../summary/results.ts';
import { type Format, interval, UNDEFINED } from '../format.ts';

export interface Column<Row> {
  readonly heading: ComponentChildren;
  /** Words wrap and align left. Numbers, the default, do neither. */
  readonly words?: boolean;
  cell(row: Row): ComponentChildren;
}

interface RowGroup<Row> {
  readonly heading?: string;
  readonly rows: readonly Row[];
}

interface TableProps<Row> {
  readonly title: string;
  readonly caption?: string;
  /** The first one names the row. */
  readonly columns: readonly Column<Row>[];
  readonly groups: readonly RowGroup<Row>[];
  readonly highlight?: (row: Row) => boolean;
}

const LONGEST_UNBROKEN = 16;

/** A numbered table. */
export function Table<Row>({ title, caption, columns, groups, highlight }: TableProps<Row>) {
  const [first, ...others] = columns;
  const isLong = groups.flatMap(({ rows }) => rows).length > LONGEST_UNBROKEN;
  return (
    <figure class={isLong ? 'table long' : 'table'}>
      <figcaption>
        <b>{title}.</b> {caption}
      </figcaption>
      <div class="scroll">
        <table>
          <thead>
            <tr>
              {columns.map(({ heading, words }, index) => (
                <th scope="col" class={words || index === 0 ? 'words' : undefined}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          {groups.map(({ heading, rows }) => (
            <tbody>
              {heading !== undefined && (
                <tr class="group">
                  <th scope="rowgroup" colSpan={columns.length}>
                    {heading}
                  </th>
                </tr>
              )}
              {rows.map((row) => (
                <tr class={highlight?.(row) ? 'lead' : undefined}>
                  <th scope="row">{first.cell(row)}</th>
                  {others.map(({ cell, words }) => (
                    <td class={words ? 'words' : undefined}>{cell(row)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </div>
    </figure>
  );
}

/** An estimate above its interval, which has a dash to save room unless that would stand beside a minus. */
export function stacked(value: Estimate | undefined, write: Format): ComponentChildren {
  if (!value || value.estimate === null) return UNDEFINED;
  const range = interval(value, write);
  const isSigned = range.includes('−');
  return [write(value.estimate), <small>{isSigned ? range : range.replace(' to ', '–')}</small>];
}
