import { groupBy } from '../base/arrays.ts';
import { lookUp } from '../data/component.ts';
import { encodeImage } from '../imaging/nifti/nifti-writer.ts';
import { safeName } from '../study/file-names.ts';
import type { LoadedAnalysis } from '../study/load-analysis.ts';
import { modalities } from '../study/modalities/registry.ts';
import type { Results, RowKey } from '../summary/results.ts';

type Row = RowKey & { readonly modality: string; readonly feature: string | null; readonly level?: string };

const dotted = (...names: string[]) => names.map(safeName).join('.');

/** The columns of importance.csv as images: one for each model, modality of voxels, and level of a multi-class outcome. */
export function weightMaps({ analysis, blueprint }: LoadedAnalysis, { importance, held_out_importance }: Results) {
  return blueprint.modalities.flatMap(({ name, type, state }) => {
    const { imageOf } = lookUp(modalities, type);
    if (!imageOf) return [];
    const own = analysis.main.rows.features.columns.filter(({ modality }) => modality === name);
    const places = new Map<string | null, number>(own.map((feature, place) => [feature.name, place]));

    const mapsOf = <Own extends Row>(kind: string, all: readonly Own[], valueIn: (row: Own) => number | null) => {
      const known = all.filter(
        (row) => row.analysis === analysis.name && row.modality === name && valueIn(row) !== null,
      );
      const byMap = groupBy(known, (row) => `${row.outcome}\0${row.feature_set}\0${row.model}\0${row.level}`);
      return [...byMap.values()].flatMap((rows) => {
        // Steps such as `pca` make features that lie nowhere in the image.
        if (!rows.some(({ feature }) => places.has(feature))) return [];
        const values = new Float32Array(own.length);
        for (const row of rows) {
          const place = places.get(row.feature);
          if (place !== undefined) values[place] = valueIn(row) ?? 0;
        }
        const [{ outcome, feature_set, model, level }] = rows;
        const stem = level === undefined ? dotted(kind, name) : dotted(kind, name, level);
        const path = `maps/${dotted(outcome, feature_set, model)}/${stem}.nii.gz`;
        return { path, content: encodeImage(imageOf(state, values), path) };
      });
    };
    return [
      ...mapsOf('weight', importance, (row) => (row.measure === 'coefficient' ? row.final_weight : null)),
      ...mapsOf('importance', importance, (row) => (row.measure === 'coefficient' ? null : row.final_weight)),
      ...mapsOf('pattern', importance, ({ pattern }) => pattern),
      ...mapsOf('rise', held_out_importance, ({ rise }) => rise),
    ];
  });
}
