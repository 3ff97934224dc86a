import type { OutcomeSpec } from '../definition/schema.ts';
import type { Inputs } from '../joins/inputs.ts';
import type { PeopleSettings } from '../joins/people-table.ts';
import { scoreScale } from '../modalities/scale.ts';
import { sourceOf } from './modality-source.ts';
import type { Roster } from './roster.ts';

/** Gives the participants' table a column for each outcome that is summed from a scale's items. */
export async function addScoredOutcomes(
  roster: Roster,
  outcomes: readonly OutcomeSpec[],
  settings: PeopleSettings,
  inputs: Inputs,
): Promise<void> {
  for (const { column: name, scale } of outcomes) {
    if (!scale) continue;
    const { extraction } = await scoreScale(sourceOf(name, roster, inputs, settings), { ...scale, scores: [name] });
    const { features, positions, quality } = extraction;
    const { values } = features[0];
    roster.addNumbers(
      name,
      Float64Array.from(positions, (at) => (typeof at === 'number' ? values[at] : Number.NaN)),
    );
    if (quality) roster.quality.push({ modality: name, ...quality });
  }
}
