import type { Audit, AuditedOutcome, AuditKey, AuditRow } from '../../audit/results.ts';
import { groupBy } from '../../base/arrays.ts';
import type { MetricName } from '../../stats/metrics.ts';
import { isModel } from '../../summary/model-key.ts';
import { sentences } from '../format.ts';
import { metricLabels, modelLabel } from '../labels.ts';
import { type Column, Table } from '../parts/table.tsx';
import { asObserved, SIDE_BY_SIDE, sideBySide } from './numbers.ts';

interface TableProps {
  readonly audit: Audit;
  readonly audited: AuditedOutcome;
  readonly metric: MetricName;
}

/** One metric of every model, shortcut by shortcut. */
export function ModelsTable({ audit, audited: { outcome, applied }, metric }: TableProps) {
  const { heading, write } = metricLabels[metric];
  const byShortcut = <Row extends AuditKey>(rows: readonly Row[]) =>
    groupBy(
      rows.filter((row) => row.outcome === outcome && row.metric === metric),
      (row) => row.shortcut,
    );
  const [observed, permuted] = [byShortcut(audit.rows), byShortcut(audit.permuted)];
  const permutedOf = (row: AuditRow) => permuted.get(row.shortcut)?.find(isModel(row));
  const columns = (labels: string, cells: (row: AuditRow) => string[]) =>
    SIDE_BY_SIDE.map(
      (name, place): Column<AuditRow> => ({
        heading: [name, <small>{labels}</small>],
        cell: (row) => cells(row)[place],
      }),
    );
  const ofPermutations = [
    ...columns('permuted', (row) => sideBySide(asObserved(permutedOf(row)), metric)),
    { heading: ['SE', <small>of change</small>], cell: (row: AuditRow) => write(permutedOf(row)?.standard_error) },
  ];
  return (
    <Table
      title={`${heading} with and without each shortcut`}
      caption={sentences(
        'A model is listed under the shortcuts that touch it.',
        permuted.size > 0 && 'The standard error is over permutations.',
      )}
      columns={[
        { heading: 'Model', cell: modelLabel },
        ...columns('observed', (row) => sideBySide(row, metric)),
        ...(permuted.size > 0 ? ofPermutations : []),
      ]}
      groups={applied.map(({ shortcut, title }) => ({ heading: title, rows: observed.get(shortcut) ?? [] }))}
    />
  );
}

/** What each shortcut does, or why it does not apply. */
export function ShortcutsTable({ audited: { applied, not_applicable, chosen_by } }: Pick<TableProps, 'audited'>) {
  const looksAtTest = applied.some(({ shortcut }) => shortcut.endsWith('-on-test'));
  const groups = [
    { heading: 'Taken', rows: applied.map((row) => ({ ...row, text: row.summary })) },
    { heading: 'Not applicable to this study', rows: not_applicable.map((row) => ({ ...row, text: row.reason })) },
  ];
  return (
    <Table<{ shortcut: string; title: string; text: string }>
      title="The shortcuts"
      caption={sentences(
        'Under each is its name in audit.csv.',
        looksAtTest && `Choices on the test fold go by ${metricLabels[chosen_by].name}.`,
      )}
      columns={[
        { heading: 'Shortcut', cell: ({ title, shortcut }) => [title, <small>{shortcut}</small>] },
        { heading: 'In this study', words: true, cell: ({ text }) => text },
      ]}
      groups={groups.filter(({ rows }) => rows.length > 0)}
    />
  );
}
