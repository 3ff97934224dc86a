import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { indices } from '../../src/base/arrays.ts';
import { holdsNumbers } from '../../src/io/column-values.ts';
import { readTable } from '../../src/io/read-table.ts';
import { requireColumn, textAt } from '../../src/io/table.ts';
import { hasSharedData, sharedData } from '../support/shared.ts';
import { folderWith, refusal } from '../support/studies.ts';
import { spss, workbook, workbookParts, zipped } from './writers.ts';

const fixture = (name) => fileURLToPath(new URL(`../fixtures/tables/${name}`, import.meta.url));
const open = async (path, options) => (await readTable(path, 't', options)).table;
const read = (content, options) => open(folderWith({ t: content })('t'), options);
const textsOf = (column) => Array.from(column.numbers, (_, row) => textAt(column, row) ?? null);
const cellsOf = ({ columns }) =>
  Object.fromEntries([...columns.values()].map((column) => [column.name, textsOf(column)]));
const isNumeric = (table, name) =>
  holdsNumbers({ table, column: requireColumn(table, name), rows: indices(table.rowCount) });

describe('SPSS', () => {
  test.each(['plain.sav', 'bytecode.sav', 'blocks.zsav'])('%s has the codes that pyreadstat reads', async (name) => {
    const { after, ...cells } = cellsOf(await open(fixture(name), { valueLabels: false }));
    const { after: _, ...expected } = JSON.parse(readFileSync(fixture('spss.json'), 'utf8'), (_, value) =>
      typeof value === 'number' ? String(value) : value,
    );
    expect(cells).toEqual(expected);
    expect(after).toEqual(['001', '002', '003', '004']);
  });

  test('labels stand for codes where each has one, and only nominal ones are no numbers', async () => {
    const table = await open(fixture('bytecode.sav'));
    expect(cellsOf(table)).toMatchObject({
      diagnosis: ['Schizophrénie', '对照', '对照', null],
      severity: ['mild', 'severe', 'moderate', 'severe'],
      pain: ['0', '4', '10', null],
      smoker: ['yes', 'no', null, 'yes'],
      clinic: ['North', 'South', null, 'North'],
    });
    expect(['diagnosis', 'severity', 'pain'].map((name) => isNumeric(table, name))).toEqual([false, true, true]);
    expect([...requireColumn(table, 'severity').numbers]).toEqual([1, 3, 2, 3]);
  });

  test('the declared encoding is used, and without one `encoding` is asked for', async () => {
    const file = (encoding) =>
      spss([['site'], ['Zürich']], { encoding, encode: (text) => Buffer.from(text, 'latin1') });
    const expected = { site: ['Zürich'] };
    expect(cellsOf(await read(file('windows-1252'), { encoding: 'gbk' }))).toEqual(expected);
    expect(await refusal(() => read(file('')))).toContain('`encoding`');
    expect(cellsOf(await read(file(''), { encoding: 'windows-1252' }))).toEqual(expected);
  });

  test.each(['plain.sav', 'bytecode.sav', 'blocks.zsav'])('%s is refused when it is cut short', async (name) => {
    const bytes = readFileSync(fixture(name));
    for (const size of [100, 1000, bytes.length - 40]) {
      expect(await refusal(() => read(bytes.subarray(0, size)))).toContain('cut short');
    }
  });

  describe.skipIf(!hasSharedData)('public samples', () => {
    const sample = async (name, options) => cellsOf(await open(sharedData(`formats/spss/${name}`), options));

    test.each(['sample.sav', 'sample.zsav', 'sample_missing.sav'])('%s holds what the CSV file does', async (name) => {
      const [cells, expected] = [await sample(name, { valueLabels: false }), await sample('sample.csv')];
      const plain = (text) => text?.replace(/(?:T00:00:00)?\.0{6}$/, '').replace(/^0:/, '00:') ?? null;
      for (const [column, texts] of Object.entries(expected)) {
        expect(cells[column].slice(0, 5)).toEqual(texts.map(plain));
        if (column !== 'mychar') expect(cells[column].slice(5).filter(Boolean)).toEqual([]);
      }
      expect((await sample(name)).mylabl.slice(0, 2)).toEqual(['Male', 'Female']);
    });

    test('ordered labels, and Hebrew and Telugu text', async () => {
      expect(await sample('ordered_category.sav')).toEqual({ Col1: ['high', 'low', 'medium', 'low'] });
      const [[name, numbers]] = Object.entries(await sample('hebrews.sav'));
      expect(name).toMatch(/^\p{Script=Hebrew}{3}_\p{Script=Hebrew}$/u);
      expect([numbers.length, numbers[0]]).toEqual([99, '33']);
      expect(Object.values(await sample('tegulu.sav'))[1][0]).toMatch(/^[\p{Script=Telugu} ]{18}$/u);
    });
  });
});

describe('Excel', () => {
  test('a sheet as people keep one: offset, with a title, merged cells, dates, errors and numbers as text', async () => {
    const table = await open(fixture('people.xlsx'));
    expect(cellsOf(table)).toMatchObject({
      id: ['007', '18281983803382534746', '012'],
      site: ['Zürich & <Bern>', 'Zürich & <Bern>', '北京'],
      age: ['31.5', '40', '22'],
      score: ['1.25', null, null],
      seen: ['2021-03-04', '1950-12-31T08:15:00', null],
      at: ['09:30:00', null, null],
      ill: ['TRUE', 'FALSE', 'TRUE'],
    });
    expect(table.warnings).toEqual([
      expect.stringMatching(/2 in all.*#DIV\/0! at t, sheet "People", row 5, column "score"/),
    ]);
    expect(await refusal(() => requireColumn(table, 'twice'))).toMatch(/row 4.*saved without its value/);
  });

  test('of several tables, `sheet` chooses one by name or number', async () => {
    const sheet = (value) => [
      ['id', 'x'],
      ['a', value],
    ];
    const book = workbook({ First: sheet('1'), 'Second visit': sheet('2') });
    expect(await refusal(() => read(book))).toMatch(/"First", "Second visit".*\n.*`sheet`/);
    for (const sheet of ['second visit', '2']) expect(cellsOf(await read(book, { sheet })).x).toEqual(['2']);
    expect(await refusal(() => read(book, { sheet: 'Frist' }))).toContain('Did you mean "First"?');
  });

  test('dates may count from 1904', async () => {
    const parts = workbookParts({ s: [['day'], ['1']] });
    const changes = {
      'book.xml': parts['book.xml'].replace('<x:sheets>', '<x:workbookPr date1904="1"/>$&'),
      '_rels/book.xml.rels': parts['_rels/book.xml.rels'].replace(
        '</',
        '<Relationship Type="styles" Target="/s.xml"/></',
      ),
      's.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
      'sheet0.xml': parts['sheet0.xml'].replace('<x:c>', '<x:c s="1">'),
    };
    expect(cellsOf(await read(zipped({ ...parts, ...changes })))).toEqual({ day: ['1904-01-02'] });
  });
});

test('an index that pandas stores as a range is a column', async () => {
  const note = { index_columns: [{ kind: 'range', name: 'id', start: 101, stop: 105, step: 2 }] };
  const kvMetadata = [{ key: 'pandas', value: JSON.stringify(note) }];
  const file = parquetWriteBuffer({ columnData: [{ name: 'a', type: 'DOUBLE', data: [1, 2] }], kvMetadata });
  expect(cellsOf(await read(Buffer.from(file)))).toEqual({ a: ['1', '2'], id: ['101', '103'] });
});

test("Parquet's decimals are exact, its times are no numbers, and a JSON column spoils no other", async () => {
  const table = await open(fixture('types.parquet'));
  const { note, ...cells } = cellsOf(table);
  expect(cells).toEqual({
    id: ['1000000000000000001', '1000000000000000002'],
    dose: ['-869.87', '0.3'],
    woke: ['10:45:36', null],
  });
  expect(await refusal(() => requireColumn(table, 'note'))).toContain('records');
});

test.each(['snappy', 'zstd', 'gzip', 'brotli', 'lz4'])('Parquet from pyarrow, with %s', async (codec) => {
  const table = await open(fixture(`${codec}.parquet`));
  const { visits, ...cells } = cellsOf(table);
  expect(cells).toEqual({
    id: ['9007199254740993', '7', '-1', '12'],
    group: ['SZ', '对照', null, 'SZ'],
    age: ['31.5', null, null, '-2.25'],
    dose: ['1.1', null, '-0.05', '20'],
    seen: ['2021-03-04', '1950-12-31', null, '2000-02-29'],
    ill: ['true', 'false', null, 'true'],
    unasked: [null, null, null, null],
  });
  expect(await refusal(() => requireColumn(table, 'visits'))).toContain('lists');
});

const ARFF =
  "% note\r\n@relation 'a b'\n@attribute 'the id' string\n@Attribute x real % note\n@attribute g{2,3, 'a,b'}\n@data\n";

test('ARFF, with quotations, escapes, comments, and dense and sparse rows', async () => {
  const table = await read(gzipSync(`${ARFF}'O\\'Neil 5%',-1.5e1,?\n"007"\t.5\t3 % note\n{0 c, 1 ?}\n{0 d,2 'a,b'}`));
  expect(cellsOf(table)).toEqual({
    'the id': ["O'Neil 5%", '007', 'c', 'd'],
    x: ['-15', '0.5', null, '0'],
    g: [null, '3', '2', 'a,b'],
  });
  expect(isNumeric(table, 'g')).toBe(false);
});

test.each([
  ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old \.xls.*\n.*\.xlsx/],
  ['another zip archive', zipped({ 't.csv': 'id,x' }), /not an \.xlsx workbook/],
  ['a cut workbook', readFileSync(fixture('people.xlsx')).subarray(0, 3000), /cut short/],
  [
    'a value outside the header',
    workbook({
      s: [
        ['id', 'x'],
        ['a', '1'],
        ['b', '1', 'why'],
        ['c', '1'],
      ],
    }),
    /row 3: .*"why"/,
  ],
  ['a cut Parquet file', readFileSync(fixture('gzip.parquet')).subarray(0, 900), /cut short/],
  ['a short ARFF row', `${ARFF}a,1`, /line 7: .* 2 of the header's 3 cells/],
  ['a sparse value of no attribute', `${ARFF}{3 1}`, /line 7.*"3 1"/],
  ['an open ARFF quotation', `${ARFF}'a,1,2`, /line 7.*not closed/],
  ['a relational attribute', '@relation r\n@attribute bag relational', /line 2/],
])('refuses %s', async (_, content, message) => expect(await refusal(() => read(content))).toMatch(message));
