import { lookUp, type Spec } from '../../data/component.ts';
import { findColumn } from '../../io/table.ts';
import type { NamedExtraction } from '../cohorts/modality-source.ts';
import type { Roster } from '../cohorts/roster.ts';
import { modalities } from '../modalities/registry.ts';
import type { SavedModel } from './saved-model.ts';

/** Whether the model is a late fusion, which can predict people who lack some of its modalities. */
export function takesPartial({ fitted }: SavedModel): boolean {
  return fitted.kind === 'stack' && fitted.members.some(({ needs }) => needs);
}

/** An empty extraction for each modality of a late fusion that the new data neither name nor have a column of. */
export function absentModalities(
  model: SavedModel,
  specs: Readonly<Record<string, Spec>>,
  { table, rows }: Roster,
): NamedExtraction[] {
  if (!takesPartial(model)) return [];
  const given = new Map(Object.entries(specs));
  const absent = model.modalities.flatMap(({ name: modality, type, state }) => {
    const features = model.features.filter((feature) => feature.modality === modality);
    const raw = lookUp(modalities, type).rawColumns?.(state) ?? [];
    const columns = [...raw, ...features.map(({ name }) => name)];
    const spec = given.get(modality);
    const readsTable = spec?.type === 'table' || raw.length > 0;
    if (spec && (spec.file || !readsTable || columns.some((name) => findColumn(table, name)))) return [];
    return {
      modality,
      features: features.map(({ name }) => ({ name, kind: 'numeric' as const, values: new Float64Array() })),
      positions: Array.from(rows, () => `no ${modality}`),
      strangers: [],
      warnings: [`The data have nothing of the modality "${modality}", so the model goes by the others.`],
    };
  });
  // With none at all, the usual message names the columns that are wanted.
  return absent.length < model.modalities.length ? absent : [];
}
