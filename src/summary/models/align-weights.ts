import { memoized } from '../../base/memo.ts';
import type { Feature } from '../../data/features.ts';
import type { FitSummary } from '../../model/fitted.ts';

/** Steps may keep other features in each fit. A feature that a fit lacks has the weight 0 there. */
export function alignWeights(fits: readonly FitSummary['weights'][]) {
  const features: Feature[] = [];
  const byModality = new Map<string, Map<string, number>>();
  const positionOf = (feature: Feature) => {
    const group = feature.level === undefined ? feature.modality : `${feature.modality}\0${feature.level}`;
    const byName = byModality.get(group) ?? new Map<string, number>();
    if (byName.size === 0) byModality.set(group, byName);
    const position = byName.get(feature.name) ?? features.push(feature) - 1;
    byName.set(feature.name, position);
    return position;
  };
  const positionsOf = memoized((own?: readonly Feature[]) => own?.map(positionOf) ?? []);
  const positions = fits.map((weights) => positionsOf(weights?.features));
  const byFit = fits.map((weights, fit) => {
    const aligned = new Float64Array(features.length);
    weights?.values.forEach((weight, column) => {
      aligned[positions[fit][column]] = weight;
    });
    return aligned;
  });
  return { features, byFit };
}
