import type { ModelKey } from './rows.ts';

export const keyOf = (model: { readonly featureSet: string; readonly model: string }): ModelKey => ({
  feature_set: model.featureSet,
  model: model.model,
});

export const isModel = (key: ModelKey) => (row: ModelKey) =>
  row.feature_set === key.feature_set && row.model === key.model;
