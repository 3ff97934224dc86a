// WEKA's attribute-relation file format, dense or sparse.
import { InputError } from '../../base/errors.ts';
import { readRows, type TextSource } from '../delimited/delimited.ts';
import { TextWindow } from '../delimited/text-window.ts';
import { LIMITS, requireWithin } from '../limits.ts';
import type { Table } from '../table.ts';
import { noRows, numberedPlaces, TableBuilder, type TableOptions } from '../table-builder.ts';

interface Attribute {
  readonly name: string;
  /** The declared values of a nominal attribute. */
  readonly levels?: readonly string[];
}

/** A quoted value, a brace, a comment, a bare value, or a quotation mark left open. Commas and spaces only separate. */
const TOKEN = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|[{}]|%.*|[^\s,{}%'"][^\s,{}%]*|['"]/g;
const NOT_CSV = /['"{% \t]/;
const FIRST_BYTES = 1 << 19;
const PLAIN_TYPE = /^(?:numeric|real|integer|string|date)$/i;
const ESCAPES = new Map(Object.entries({ n: '\n', r: '\r', t: '\t' }));

export function isArff(opening: string): boolean {
  return /^@relation\s/i.test(/^[ \t]*([^%\s].*)/m.exec(opening)?.[1] ?? '');
}

export function readArff({ pieces, progress }: TextSource, name: string, options: TableOptions): Table {
  const source = linesOf(pieces, name);
  const { attributes, dataLine } = readHeader(source, name);
  const table = builderFor(attributes, name, options);
  using window = new TextWindow(asCsv(source, attributes, name, dataLine));
  window.line = dataLine + 1;
  window.fill(FIRST_BYTES);
  const lines = readRows(window, table, { delimiter: ',', rowBytes: 8 * attributes.length, progress });
  return table.finish(lines.length, numberedPlaces(`${name}, line`, lines));
}

function readHeader(source: Iterator<string>, name: string): { attributes: Attribute[]; dataLine: number } {
  const attributes: Attribute[] = [];
  for (let line = 1, next = source.next(); !next.done; line++, next = source.next()) {
    const place = `${name}, line ${line}`;
    const tokens = tokensOf(next.value, place);
    const keyword = tokens[0]?.toLowerCase();
    if (keyword === '@data') return { attributes, dataLine: line };
    if (keyword && keyword !== '@relation') attributes.push(attributeOf(tokens, place));
  }
  throw noRows(name, 'The ARFF file has no @data line.');
}

/** Most rows are CSV already. The others are written as it, each on its own line. */
function* asCsv(source: Iterable<string>, attributes: readonly Attribute[], name: string, line: number) {
  for (const text of source) {
    const place = `${name}, line ${++line}`;
    if (NOT_CSV.test(text)) yield `${cellsOf(tokensOf(text, place), attributes, place).map(csvCell)}\n`;
    else yield `${text}\n`;
  }
}

function cellsOf(tokens: readonly string[], attributes: readonly Attribute[], place: string): (string | number)[] {
  if (tokens.length === 0) return [];
  return tokens[0] === '{' ? sparseRow(tokens, attributes, place) : denseRow(tokens, attributes, place);
}

/** A row of empty cells would be passed over, and a line end would put the count of lines out. */
function csvCell(cell: string | number): string {
  return `"${
    String(cell)
      .replaceAll('"', '""')
      .replace(/[\r\n]/g, ' ')
      .trim() || '?'
  }"`;
}

function builderFor(attributes: readonly Attribute[], name: string, options: TableOptions): TableBuilder {
  const names = attributes.map((attribute) => attribute.name);
  const table = new TableBuilder(name, names, { ...options, decimal: 'point' });
  for (const [column, { levels }] of attributes.entries()) {
    if (levels) table.columns[column].valueLabels = { isNominal: true, synonyms: new Map() };
  }
  return table;
}

function* linesOf(pieces: Iterable<string>, name: string): Generator<string> {
  let rest = '';
  for (const piece of pieces) {
    rest += piece;
    requireWithin(LIMITS.bytesInRow, rest.length, 'bytes in a line', name);
    if (!/[\r\n]/.test(piece)) continue;
    // A return at the very end may yet be followed by a line feed.
    const lines = rest.split(rest.includes('\r') ? /\r\n|\r(?!$)|\n/ : '\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
  yield rest;
}

function tokensOf(line: string, place: string): string[] {
  const tokens = (line.match(TOKEN) ?? []).filter((token) => !token.startsWith('%'));
  if (!tokens.some((token) => token === "'" || token === '"')) return tokens;
  throw new InputError({ place, problem: 'A quotation is not closed.', fix: 'Close it on the same line.' });
}

function unquoted(token: string): string {
  if (!/^['"]/.test(token)) return token;
  return token.slice(1, -1).replace(/\\(.)/g, (_, character) => ESCAPES.get(character) ?? character);
}

function attributeOf([keyword, name, type = '', ...rest]: readonly string[], place: string): Attribute {
  if (keyword.toLowerCase() === '@attribute') {
    if (type === '{' && rest.at(-1) === '}') return { name: unquoted(name), levels: rest.slice(0, -1).map(unquoted) };
    if (PLAIN_TYPE.test(type)) return { name: unquoted(name) };
  }
  throw new InputError({
    place,
    problem: `"${[keyword, name, type].join(' ').trim()}" does not declare an attribute that psymark reads.`,
    fix: 'Write @attribute, a name, and numeric, string, date or the values in braces.',
  });
}

function denseRow(tokens: readonly string[], attributes: readonly Attribute[], place: string): string[] {
  if (tokens.length === attributes.length) return tokens.map(unquoted);
  throw new InputError({
    place,
    problem: `The row has ${tokens.length} values, and there are ${attributes.length} attributes.`,
    fix: 'Give a value for each attribute, ? where it is missing, and no weight. Quote a value that holds a space.',
  });
}

/** What a sparse row leaves out is 0, which for a nominal attribute is its first value. */
function sparseRow(tokens: readonly string[], attributes: readonly Attribute[], place: string): (string | number)[] {
  const cells = attributes.map(({ levels }) => levels?.[0] ?? 0);
  for (let at = 1; at !== tokens.length - 1 || tokens[at] !== '}'; at += 2) {
    const column = Number(tokens[at]);
    if (at + 2 >= tokens.length || !Number.isInteger(column) || cells[column] === undefined) {
      throw new InputError({
        place,
        problem: `The sparse row cannot be read from "${tokens.slice(at, at + 2).join(' ')}" on.`,
        fix: `Between braces, give pairs of an attribute's number, from 0 to ${cells.length - 1}, and its value.`,
      });
    }
    cells[column] = unquoted(tokens[at + 1]);
  }
  return cells;
}
