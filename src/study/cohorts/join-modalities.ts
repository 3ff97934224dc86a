import { take } from '../../base/arrays.ts';
import type { Rows } from '../../data/rows.ts';
import { featureMatrix, type Placed } from './feature-matrix.ts';
import type { NamedExtraction } from './modality-source.ts';
import type { Roster } from './roster.ts';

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
  const placed: Placed[] = [];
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
    placed.push({ features, rows, at });
  }
  return { features: { columns, matrix: featureMatrix(kept.length, placed) }, ...(lacks.size > 0 && { lacks }) };
}
