import type { Rows } from '../../data/rows.ts';
import type { Factor, Variable } from '../../data/variable.ts';
import { factorOf } from '../../io/column-values.ts';
import { groupsOf } from './groups.ts';
import type { Roster } from './roster.ts';

/** `knownSites` lend their spelling to this cohort's sites. */
export function rowsOf(
  roster: Roster,
  joined: Pick<Rows, 'features' | 'lacks'>,
  variables: ReadonlyMap<string, Variable>,
  knownSites?: readonly string[],
): Rows {
  return { count: roster.rows.length, site: sitesOf(roster, knownSites), ...groupsOf(roster), variables, ...joined };
}

/** In another cohort, those without a site form one that is named after the cohort. */
function sitesOf({ cohort, table, site, rows }: Roster, known?: readonly string[]): Factor | undefined {
  if (!site) return known && { kind: 'factor', levels: [cohort], codes: new Int32Array(rows.length) };
  const { levels, codes } = factorOf({ table, column: site, rows }, known);
  const present = [...new Set(codes.toSorted())];
  return {
    kind: 'factor',
    levels: present.map((code) => levels[code] ?? cohort),
    codes: codes.map((code) => present.indexOf(code)),
  };
}
