import type { Document } from 'yaml';
import type { Table } from '../io/table.ts';
import { HEADERS, headerOf } from '../proteomics/headers.ts';
import { filesOf } from './entries.ts';
import type { Filled } from './fill-study.ts';
import { settingsOf } from './raw/found.ts';

/** A table with proteins and peptides in its rows is read as `peptides`. */
export function isPeptideReport(table: Table): boolean {
  return Boolean(headerOf(table, HEADERS.protein) && headerOf(table, HEADERS.sequence));
}

/** With the protocol's own settings, if it has some. */
export function peptideModality(study: Document, reports: readonly Table[]): Map<string, object> {
  if (reports.length === 0) return new Map();
  const file = filesOf(reports.map(({ name }) => ({ file: name })));
  return new Map([['serum', { type: 'peptides', ...settingsOf(study, 'serum'), file, sample: undefined }]]);
}

/** What `init multimodel-proteomics` needs beyond the usual guesses. */
export function finishPeptideStudy(study: Document, { people: { age, sex }, advice }: Filled): string[] {
  const demographics = [age, sex].filter((name) => name !== undefined);
  if (demographics.length > 0) {
    study.setIn(['modalities', 'demographics'], study.createNode({ columns: demographics }, { flow: true }));
  }
  study.delete('feature_sets');
  for (const model of ['sex_fraction', 'sex_probability']) {
    if (sex) study.setIn(['models', model, 'learner', 'base', 'with'], sex);
    else study.deleteIn(['models', model]);
  }
  for (const key of ['external', 'enrichment']) study.set(key, null);
  return [
    ...advice,
    ...(sex ? [] : ['No column looks like sex, so the models with interactions are left out.']),
    'Name a test cohort under `external`, and annotations under `enrichment`, if you have them.',
  ];
}
