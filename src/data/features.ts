import { nameKey } from '../base/names.ts';
import type { Matrix } from '../math/matrix.ts';

export interface Feature {
  /** Unique within its modality. An indicator is named `<column>=<level>`. */
  readonly name: string;
  readonly modality: string;
  readonly kind: 'numeric' | 'indicator';
  /** Only for an indicator. Its name does not tell this, since a column's name and a label may both hold `=`. */
  readonly column?: string;
  /** Only for the weight of a feature in one level of a multi-class outcome. */
  readonly level?: string;
  /** Only for a term that a learner made, named `<feature> × <variable>`. */
  readonly interaction?: { readonly feature: string; readonly variable: string };
}

/** Predictors: a row of the matrix for each person, a column for each entry of `columns`. */
export interface Features {
  readonly columns: readonly Feature[];
  readonly matrix: Matrix;
}

/** By its column's name or its modality's. */
export function isNamed(feature: Feature, wanted: string): boolean {
  return feature.modality === wanted || isOfColumn(feature, wanted);
}

/** In any letter case and spacing. A column of labels stands for all of its indicators. */
export function isOfColumn({ name, kind }: Feature, column: string): boolean {
  const [own, wanted] = [nameKey(name), nameKey(column)];
  return own === wanted || (kind === 'indicator' && own.startsWith(`${wanted}=`));
}

/** The same for all the indicators of one column of labels. */
export function columnKey({ modality, name, column = name }: Feature): string {
  return `${modality}\0${column}`;
}

/** Tells apart the terms of all modalities and levels. */
export function termKey({ modality, name, level = '' }: Feature): string {
  return `${modality}\0${name}\0${level}`;
}

/** Which of `count` terms have a weight, in any level. */
export function weightedTerms(weights: readonly number[], count: number): number[] {
  const weighted = new Set(weights.flatMap((weight, place) => (weight === 0 ? [] : place % count)));
  return [...weighted].sort((first, second) => first - second);
}
