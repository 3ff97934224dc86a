import { suggest } from '../../base/errors.ts';
import { wildcard } from '../../base/wildcard.ts';
import { nameKey } from '../../io/table.ts';
import type { Settings } from '../definition/schema.ts';
import type { Finding } from './findings.ts';

/** These keys apply to whichever tables have the column, so a slip in one shows only once all have been read. */
export function* unknownColumns(
  { visit, missing_codes: codes, categorical = [] }: Partial<Pick<Settings, 'visit' | 'missing_codes' | 'categorical'>>,
  columns: readonly string[],
): Generator<Finding> {
  const keys = columns.map(nameKey);
  const named = [
    ...(visit ? [{ path: ['visit', 'column'], name: visit.column }] : []),
    ...categorical.map((name) => ({ path: ['categorical'], name })),
  ].filter(({ name }) => !keys.includes(nameKey(name)));
  const patterns = Object.keys(codes ?? {}).flatMap((name) => {
    const pattern = wildcard(nameKey(name));
    return keys.some((key) => pattern.test(key)) ? [] : { path: ['missing_codes', name], name };
  });
  for (const { path, name } of [...named, ...patterns]) {
    yield [path, `No table that the study uses has a column "${name}".`, suggest(name, columns)];
  }
}
