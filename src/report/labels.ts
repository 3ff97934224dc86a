import { BASELINE, CHANCE, MAIN_ANALYSIS, MAIN_COHORT } from '../evaluate/analysis.ts';
import type { MetricName } from '../stats/metrics.ts';
import type { ModelKey } from '../summary/results.ts';
import { capitalised, type Format, measure, threePlaces } from './format.ts';

interface MetricLabel {
  /** As it is written inside a sentence. */
  readonly name: string;
  /** As it is written at the head of a column or an axis. */
  readonly heading: string;
  readonly write: Format;
}

const label = (name: string, write = threePlaces): MetricLabel => ({ name, heading: capitalised(name), write });

export const metricLabels: Record<MetricName, MetricLabel> = {
  auc: label('AUC'),
  accuracy: label('accuracy'),
  balanced_accuracy: label('balanced accuracy'),
  sensitivity: label('sensitivity'),
  specificity: label('specificity'),
  f1: label('F1'),
  brier: label('Brier score'),
  log_loss: label('log loss'),
  rmse: label('RMSE', measure),
  mae: label('MAE', measure),
  r: label('correlation'),
  r2: label('R²'),
};

export function isBaseline({ model }: ModelKey): boolean {
  return model === BASELINE;
}

/** `svm on imaging`, `covariates and site alone`, or `chance`. */
export function modelLabel(key: ModelKey): string {
  if (!isBaseline(key)) return `${key.model} on ${key.feature_set === 'all' ? 'all features' : key.feature_set}`;
  return key.feature_set === CHANCE ? CHANCE : `${key.feature_set.replace('+', ' and ')} alone`;
}

/** For use under the heading of its feature set. */
export function shortLabel(key: ModelKey): string {
  return isBaseline(key) ? modelLabel(key) : key.model;
}

/** A label such as `1` or `yes` means nothing without its column. */
export function classLabel(outcome: string, level: string): string {
  return /^([-\d.]+|yes|no|true|false|.)$/i.test(level) ? `${outcome}\u00a0=\u00a0${level}` : level;
}

export function cohortLabel(cohort: string): string {
  return cohort === MAIN_COHORT ? 'main cohort' : `external cohort “${cohort}”`;
}

/** To end a title. */
export function analysisSuffix(analysis: string): string {
  return analysis === MAIN_ANALYSIS ? '' : `, analysis ${analysis}`;
}

/** Who was scored, to follow `in`. */
export function scoredLabel(cohort: string): string {
  return cohort === MAIN_COHORT ? 'held-out people' : `the ${cohortLabel(cohort)}`;
}

/** Each with its modality, when they come from more than one. */
export function featureLabels(features: readonly { modality: string; feature: string; level?: string }[]): string[] {
  const isMixed = features.some(({ modality }) => modality !== features[0].modality);
  return features.map(({ modality, feature, level }) =>
    termLabel({ name: isMixed ? `${feature} (${modality})` : feature, level }),
  );
}

export function termLabel({ name, level }: { name: string; level?: string }): string {
  return level === undefined ? name : `${name} for ${level}`;
}
