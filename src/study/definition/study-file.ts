import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Document, isMap, isNode, isPair, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { InputError } from '../../base/errors.ts';
import { decodeText, readBytes } from '../../io/files/read-file.ts';
import type { KeyPath } from './parse.ts';
import { limitPassedBy, MOST_STUDY_BYTES } from './yaml-limits.ts';

const LABEL_KEYS = ['title', 'id', 'site', 'family', 'column', 'positive', 'negative', 'where', 'rename', 'visit'];
const TABLE_NAME = /\.(?:csv|tsv|xlsx?|z?sav|parquet|arff)(?:\.gz)?$/i;
const NAME_LISTS = ['columns', 'exclude', 'covariates', 'confounders', 'categorical'];

/** The file's content, and the line of the deepest key along a path that the file has. */
export async function readStudyFile(path: string): Promise<{ content: unknown; lineOf(keys: KeyPath): number }> {
  refuseData(path);
  const lineCounter = new LineCounter();
  const tooLarge = (problem: string) =>
    new InputError({ place: path, problem, fix: 'Simplify the study. A pattern such as "gmv_*" names many columns.' });
  const bytes = readBytes(path);
  if (bytes.length > MOST_STUDY_BYTES) throw tooLarge(`A study file may have ${MOST_STUDY_BYTES / 1e6} MB.`);
  const source = decodeText(bytes, path).replace(/\r(?!\n)/g, '\n');
  const document = parseDocument(source, { lineCounter, prettyErrors: false, stringKeys: true, merge: true });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const invalid = (message: string, line?: number) =>
    new InputError({
      place: line ? `${path}, line ${line}` : path,
      problem: `This is not valid YAML: ${message}.`,
      fix: 'Give each key once, indent with spaces, and put quotation marks around text that holds any of * : # { [.',
    });
  const passed = limitPassedBy(document);
  if (passed) throw tooLarge(passed);
  const [error] = document.errors;
  if (error) throw invalid(error.message, lineAt(error.pos[0]));
  keepSpellings(document);
  try {
    return { content: document.toJS({ maxAliasCount: -1 }), lineOf: (keys) => lineAt(offsetOf(document, keys)) };
  } catch (aliasError) {
    throw invalid((aliasError as Error).message);
  }
}

function refuseData(path: string): void {
  const isFolder = existsSync(path) && statSync(path).isDirectory();
  if (!isFolder && !TABLE_NAME.test(path)) return;
  const inside = join(path, 'study.yaml');
  throw new InputError({
    place: path,
    problem: `This is a ${isFolder ? 'folder' : 'table'}, not a study file.`,
    fix: existsSync(inside) ? `Did you mean ${inside}?` : `Write one with \`psymark init ${path}\`, and name that.`,
  });
}

/** YAML reads `007` as 7 and rounds a 20-digit id. Where a name or a label is meant, the spelling is kept. */
function keepSpellings(document: Document): void {
  visit(document, {
    Scalar(_, scalar, ancestors) {
      if (typeof scalar.value !== 'number') return;
      const keys = ancestors.filter(isPair).map((pair) => String(pair.key));
      const [key, parent] = keys.toReversed();
      const isLabel =
        [...LABEL_KEYS, ...NAME_LISTS].includes(key) || ['where', 'visit'].includes(parent) || keys.includes('rename');
      if (isLabel) scalar.value = scalar.source;
    },
  });
}

function offsetOf(document: Document, keys: KeyPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of keys) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const marker = pair?.key ?? node;
    if (isNode(marker)) offset = marker.range?.[0] ?? offset;
  }
  return offset;
}
