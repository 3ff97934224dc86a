import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { parseTable, readDelimited } from '../../src/io/delimited/delimited.ts';
import { requireColumn, textAt } from '../../src/io/table.ts';

const digits = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(...'0123456789'), minLength, maxLength });
const double = fc.double({ min: -1e15, max: 1e15, noNaN: true });

test('every number is the double that Number() gives, to the last bit', () => {
  const spelling = fc.oneof(
    double.map(String),
    fc.tuple(double, fc.integer({ min: 0, max: 22 })).map(([value, places]) => value.toExponential(places)),
    fc.tuple(digits(0, 12), digits(1, 24)).map((parts) => parts.join('.')),
    fc.tuple(digits(17, 19), fc.integer({ min: -80, max: 10 })).map((parts) => parts.join('E')),
    // Halfway between two doubles, and next to it.
    fc.tuple(fc.bigInt(2n ** 52n, 2n ** 53n - 2n), fc.constantFrom('5', '499', '501')).map((parts) => parts.join('.')),
  );
  const cells = fc.sample(spelling, { seed: 1, numRuns: 30_000 });
  const { numbers } = requireColumn(parseTable(`x\n${cells.join('\n')}`, 't', { decimal: 'point' }), 'x');
  expect(cells.filter((cell, row) => !Object.is(numbers[row], Number(cell)))).toEqual([]);
});

test('a cell means the same before a separator as at the end of its line', () => {
  const spelling = fc.oneof(
    fc.tuple(fc.constantFrom('', '-'), digits(0, 9), digits(0, 9)).map(([sign, ...parts]) => sign + parts.join('.')),
    fc.tuple(fc.constantFrom('', '-'), digits(1, 17)).map((parts) => parts.join('')),
    fc.string({ unit: fc.constantFrom(...'019-+./:e '), minLength: 1, maxLength: 6 }),
  );
  const rows = fc.sample(spelling, { seed: 1, numRuns: 20_000 }).map((cell) => `id,${cell},${cell}`);
  const table = parseTable(['id,x,y', ...rows].join('\n'), 't', { decimal: 'point' });
  const [x, y] = ['x', 'y'].map((name) => requireColumn(table, name));
  expect([x.numbers, x.texts]).toEqual([y.numbers, y.texts]);
});

test('cells come back as Papa Parse wrote them, on the right lines', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1é😀",;\t \n') }).map((text) => `<${text}>`);
  const rows = fc.array(fc.tuple(cell, cell), { minLength: 1 });
  const survives = (body, newline) => {
    const text = Papa.unparse([['a', 'b'], ...body], { newline, quotes: true });
    const table = parseTable(text, 't');
    expect(body.map((_, row) => ['a', 'b'].map((name) => textAt(requireColumn(table, name), row)))).toEqual(body);
    expect(table.placeOf(body.length - 1)).toBe(`t, line ${body.slice(0, -1).join().split('\n').length + body.length}`);
  };
  fc.assert(fc.property(rows, fc.constantFrom('\n', '\r\n', '\r'), survives), { seed: 1, numRuns: 200 });
});

test.each([
  ['long', 60_000, 2, '\r\n'],
  ['old Mac', 60_000, 2, '\r'],
  ['wide', 20, 70_000, '\n'],
])('a %s table reads the same across blocks and pieces', (_, rowCount, width, lineEnd) => {
  const cell = (row, column) => ((row + column) % 11 ? row + column / 8 : 'NA');
  const lines = Array.from(
    { length: rowCount },
    (_, row) => `"p${lineEnd}${row}",${Array.from({ length: width }, (_, at) => cell(row, at))}`,
  );
  const text = [`id,${Array.from({ length: width }, (_, at) => `x${at}`)}`, ...lines].join(lineEnd);
  const table = readDelimited({ pieces: text.match(/[\s\S]{1,4099}/g), progress: () => 1 }, 't', {});
  const [ids, ...columns] = table.columns.values();
  expect([table.rowCount, columns.length, table.placeOf(rowCount - 1)]).toEqual([
    rowCount,
    width,
    `t, line ${2 * rowCount}`,
  ]);
  expect(ids.texts.findIndex((id, row) => id !== `p\n${row}`)).toBe(-1);
  const isRight = ({ numbers }, at) => numbers.every((value, row) => Object.is(value, Number(cell(row, at))));
  expect(columns.every(isRight)).toBe(true);
});
