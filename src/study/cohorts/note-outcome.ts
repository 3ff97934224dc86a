import type { Outcome } from '../../data/outcome.ts';
import type { Cells } from '../../io/column-values.ts';
import { textAt } from '../../io/table.ts';
import type { OutcomeSpec } from '../definition/schema.ts';
import { doubtsAboutRange } from './outcome-range.ts';
import type { Roster } from './roster.ts';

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
