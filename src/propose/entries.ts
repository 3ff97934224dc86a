// Guesses as a study file gives them.
import { type Document, isMap } from 'yaml';
import { indices } from '../base/arrays.ts';
import { holdsNumbers } from '../io/column-values.ts';
import { requireColumn } from '../io/table.ts';
import { replace } from '../simulate/edit-study.ts';
import type { TableFile } from '../study/definition/schema-parts.ts';
import type { People } from './guess-study.ts';
import type { Survey } from './survey.ts';

const MOST_IN_A_LINE = 110;

/** A path or a list, with options only where there are some. */
export function filesOf(files: readonly TableFile[]): unknown {
  const entries = files.map((file) => (Object.keys(file).length === 1 ? file.file : file));
  return entries.length === 1 ? entries[0] : entries;
}

/** It returns the covariates. */
export function fillPeople(study: Document, { keys }: Survey, people: People): string[] {
  const { participants, joined, table, family, age, sex } = people;
  const covariates = [age, sex].filter((name) => name !== undefined);
  replace(study, 'participants', filesOf(participants.files));
  replace(study, 'id', keys.id ?? null);
  replace(study, 'family', family ?? null);
  replace(study, 'covariates', covariates);
  if (study.has('subgroups')) replace(study, 'subgroups', sex ? [sex] : []);
  const join = joined.length > 0 ? filesOf(joined.flatMap(({ files }) => files)) : undefined;
  const isCoded = sex && holdsNumbers({ table, column: requireColumn(table, sex), rows: indices(table.rowCount) });
  const categorical = isCoded && [sex];
  for (const [key, value] of Object.entries({ categorical, join, visit: keys.visit, match_ids: keys.match_ids })) {
    if (!value) continue;
    if (!study.has(key) && isMap(study.contents)) {
      const { items } = study.contents;
      items.splice(items.findIndex((pair) => String(pair.key) === 'id') + 1, 0, study.createPair(key, null));
    }
    replace(study, key, value);
  }
  return covariates;
}

export function replaceEntries(study: Document, key: string, entries: Iterable<readonly [string, object]>): void {
  const inFlow = ([name, value]: readonly [string, unknown]) =>
    [name, study.createNode(value, { flow: true })] as const;
  const inLines = (value: object) =>
    new Map(
      Object.entries(value)
        .filter(([, item]) => item !== undefined)
        .map(inFlow),
    );
  const nodes = [...entries].map(([name, value]) =>
    Array.isArray(value) || JSON.stringify(value).length <= MOST_IN_A_LINE
      ? inFlow([name, value])
      : ([name, inLines(value)] as const),
  );
  study.set(key, study.createNode(new Map<string, unknown>(nodes)));
}
