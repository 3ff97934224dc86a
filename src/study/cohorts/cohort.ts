import { take } from '../../base/arrays.ts';
import { lookUp, type Spec } from '../../data/component.ts';
import type { Outcome } from '../../data/outcome.ts';
import type { Rows } from '../../data/rows.ts';
import type { Factor, Variable } from '../../data/variable.ts';
import { type Cells, factorOf } from '../../io/column-values.ts';
import { renameTable } from '../../io/reshape.ts';
import { textAt } from '../../io/table.ts';
import { copyTransposed, type Matrix, rowOf, sharedZeros } from '../../math/matrix.ts';
import type { CohortSettings, OutcomeSpec } from '../definition/schema.ts';
import { tableSettingsIn } from '../definition/schema-parts.ts';
import { readKeys } from '../joins/ids.ts';
import type { Inputs } from '../joins/inputs.ts';
import { type PeopleSettings, peopleTable } from '../joins/people-table.ts';
import type { Extraction, Roles, Source } from '../modalities/modality.ts';
import { modalities } from '../modalities/registry.ts';
import { isOfEachPerson, statsTable } from '../modalities/stats-files.ts';
import { groupsOf } from './groups.ts';
import { doubtsAboutRange } from './outcome-range.ts';
import type { Roster } from './roster.ts';

/** What a modality fixed on the main cohort. */
export interface LearnedModality {
  readonly name: string;
  readonly type: string;
  readonly state: unknown;
}

export interface NamedExtraction extends Extraction {
  readonly modality: string;
}

export function sourceOf(
  name: string,
  roster: Roster,
  inputs: Inputs,
  cohort: PeopleSettings & Partial<Pick<CohortSettings, 'modalities'>>,
): Source {
  const settings = { ...cohort, ...tableSettingsIn(cohort.modalities?.[name]) };
  return {
    name,
    roster,
    files: inputs.files,
    runBatch: inputs.runBatch,
    personal: (work) => inputs.personal(name, work),
    table: (files, exact) => inputs.table(files, settings, exact),
    async people(files, id) {
      const table = files.some(isOfEachPerson)
        ? renameTable(await statsTable(files, id, this), files[0].rename, settings.rename)
        : await peopleTable(files, { ...settings, id }, inputs);
      inputs.noteColumns(table);
      return { table, keys: readKeys(table, id, { visit: settings.visit }) };
    },
  };
}

export async function learnModality(
  source: Source,
  spec: Spec,
  roles: Roles,
): Promise<{ learned: LearnedModality; extraction: NamedExtraction }> {
  const { state, extraction } = await lookUp(modalities, spec.type).learn(source, spec, roles);
  return {
    learned: { name: source.name, type: spec.type, state },
    extraction: { ...extraction, modality: source.name },
  };
}

/**
 * Leaves out whoever lacks a modality, or with `keepsPartial` all of them, and lays the others' features side by side in
 * shared memory.
 */
export function joinModalities(
  roster: Roster,
  extractions: readonly NamedExtraction[],
  keepsPartial: boolean,
): Pick<Rows, 'features' | 'lacks'> {
  const kept: number[] = [];
  const lacks = new Map<string, Int32Array>();
  const { cohort, ids } = roster;
  roster.leaveOut((_, person) => {
    const reasons = extractions.map(({ positions }) => positions[person]).filter((at) => typeof at === 'string');
    if (reasons.length > 0 && (!keepsPartial || reasons.length === extractions.length)) return reasons[0];
    roster.partial.push(...reasons.map((reason) => ({ cohort, id: ids[person], reason })));
    kept.push(person);
    return undefined;
  });
  const columns = extractions.flatMap(({ modality, features }) =>
    features.map(({ name, kind, column }) => ({ name, modality, kind, ...(column && { column }) })),
  );
  const matrix = sharedZeros(kept.length, columns.length);
  let column = 0;
  for (const {
    modality,
    features,
    rows,
    positions,
    strangers,
    warnings,
    quality,
    labels = [],
    variables = [],
    anatomy,
    motion,
  } of extractions) {
    roster.addStrangers(strangers, modality);
    roster.warnings.push(...warnings);
    if (quality) roster.quality.push({ modality, ...quality });
    // Reading at −1 gives a missing value.
    const at = Int32Array.from(kept, (person) => (typeof positions[person] === 'number' ? positions[person] : -1));
    if (at.includes(-1))
      lacks.set(
        modality,
        at.map((position) => Number(position < 0)),
      );
    if (anatomy) roster.scans.push({ modality, anatomy, motion: motion && take(motion, at) });
    for (const { name, texts } of labels)
      roster.addColumn(
        name,
        Array.from(at, (position) => texts[position]),
      );
    for (const { name, values } of variables) roster.addNumbers(name, take(values, at));
    copyFeatures({ features, rows }, at, matrix, column);
    column += features.length;
  }
  return { features: { columns, matrix }, ...(lacks.size > 0 && { lacks }) };
}

function copyFeatures(
  { features, rows }: Pick<Extraction, 'features' | 'rows'>,
  positions: Int32Array,
  target: Matrix,
  first: number,
): void {
  if (!rows) {
    copyTransposed(
      features.map(({ values }) => values),
      positions,
      target,
      first,
    );
    return;
  }
  for (const [row, position] of positions.entries()) {
    const cells = rowOf(target, row).subarray(first, first + features.length);
    const own = rows[position];
    if (own) cells.set(own);
    else cells.fill(Number.NaN);
  }
}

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

/** Records who is left out for this outcome alone, and what is doubtful about the others' values. */
export function noteOutcome(
  roster: Roster,
  cells: Cells,
  spec: OutcomeSpec,
  { name, type, levels, values }: Outcome,
): void {
  const { column, rows } = cells;
  if (type === 'continuous') roster.warnings.push(...doubtsAboutRange(cells, spec));
  roster.ids.forEach((id, person) => {
    if (!Number.isNaN(values[person])) return;
    const hasOtherLabel = levels.length > 0 && textAt(column, rows[person]) !== undefined;
    const reason = hasOtherLabel ? `${name} is neither ${levels.join(' nor ')}` : `no value for ${name}`;
    roster.excluded.push({ cohort: roster.cohort, id, outcome: name, reason });
  });
}
