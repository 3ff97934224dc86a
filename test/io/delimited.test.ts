import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { indices } from '../../src/base/arrays.ts';
import { factorOf, holdsNumbers, numbersOf } from '../../src/io/column-values.ts';
import { parseTable } from '../../src/io/delimited/delimited.ts';
import { decodeText } from '../../src/io/files/read-file.ts';
import { columnNames, requireColumn, textAt } from '../../src/io/table.ts';
import { refusal } from '../support/studies.ts';

const read = (content, options = {}) =>
  parseTable(decodeText(Buffer.from(content), 't.csv', options.encoding), 't.csv', options);
const cells = (table, name) => ({ table, column: requireColumn(table, name), rows: indices(table.rowCount) });
const numbers = (content, options) => [...numbersOf(cells(read(content, options), 'x'))];

const CLEAN = 'id,group,x\n007,Sé,1.5\n18281983803382534746,HC,-20\nc,HC,1234.25\n';
const utf16 = Buffer.from(`\ufeff${CLEAN}`, 'utf16le');

describe('a table saved another way reads the same', () => {
  test.each([
    ['as it is', CLEAN],
    ['tabs', CLEAN.replaceAll(',', '\t')],
    ['semicolons and decimal commas', CLEAN.replaceAll(',', ';').replaceAll('.', ',')],
    ['quoted decimal commas', CLEAN.replace(/(\d+)\.(\d+)/g, '"$1,$2"')],
    ['thousands commas', CLEAN.replace('1234.25', '"1,234.25"')],
    ['thousands spaces', CLEAN.replace('1234.25', '1\u00a0234.25')],
    ['a typographic minus and an exponent', CLEAN.replace('-20', '−2.0E+01')],
    ['full-width digits', CLEAN.replace('1.5', '１．５')],
    ['a title with commas', `Cohort A, export of 2 May\n${CLEAN}`],
    ['a space before a quotation', CLEAN.replace(',Sé', ', "Sé"')],
    ['Windows line ends', CLEAN.replaceAll('\n', '\r\n')],
    ['mixed line ends, and none at the end', CLEAN.replace('\n', '\r').replace('\n', '\r\n').trimEnd()],
    ['a UTF-8 mark', `\ufeff${CLEAN}`],
    ['UTF-16, little-endian', utf16],
    ['UTF-16, big-endian', Buffer.from(utf16).swap16()],
    ['gzip', gzipSync(CLEAN)],
    ['a title', `Cohort export,,\n\n${CLEAN}`],
    ["Excel's separator line", `sep=;\n${CLEAN.replaceAll(',', ';')}`],
    ['empty rows', `${CLEAN.replace('\nc', '\n  \n,,\nc')},,\n\n`],
    ['trailing columns', CLEAN.replaceAll('\n', ',,\n')],
    ['padded cells', CLEAN.replaceAll(',', ' , ')],
    [
      "the row numbers of R's write.csv",
      '"","id","group","x"\n"1",007,Sé,1.5\n"2",18281983803382534746,HC,-20\n"3",c,HC,1234.25',
    ],
    [
      "the row numbers of R's write.table",
      'id\tgroup\tx\n1\t007\tSé\t1.5\n2\t18281983803382534746\tHC\t-20\n3\tc\tHC\t1234.25',
    ],
  ])('%s', (_, content) => {
    const table = read(content);
    expect(columnNames(table)).toEqual(['id', 'group', 'x']);
    expect([0, 1, 2].map((row) => textAt(requireColumn(table, 'ID '), row))).toEqual([
      '007',
      '18281983803382534746',
      'c',
    ]);
    expect(factorOf(cells(table, 'group'))).toMatchObject({ levels: ['HC', 'Sé'], codes: Int32Array.of(1, 0, 0) });
    expect(numbers(content)).toEqual([1.5, -20, 1234.25]);
  });
});

test('a legacy code page is read only when it is named', async () => {
  const bytes = Buffer.from('id,g\na,\x80é\n', 'latin1');
  expect(await refusal(() => read(bytes))).toContain('`encoding`');
  expect(textAt(requireColumn(read(bytes, { encoding: 'windows-1252' }), 'g'), 0)).toBe('€é');
});

test('the usual spellings of missing are missing', () => {
  const spellings = ['', 'NA', 'n/a', 'NaN', 'null', '.', '#N/A', '?', '-', 'None'];
  const content = `id,x\na,1\n${spellings.map((cell) => `b,${cell}`).join('\n')}`;
  expect(holdsNumbers(cells(read(content), 'x'))).toBe(true);
  expect(numbers(content)).toEqual([1, ...spellings.map(() => Number.NaN)]);
});

test('dates with dots are labels', () => {
  expect(holdsNumbers(cells(read('id,x\na,13.03.2021\nb,14.03.2021'), 'x'))).toBe(false);
});

test('letter case and spacing make no new label, and "none" is one', () => {
  const table = read('id,g\na,SZ\nb,sz \nc,SZ\nd,none\ne,NA\nf,ＳＺ\ng,Sz.');
  expect(factorOf(cells(table, 'g'))).toMatchObject({
    levels: ['none', 'SZ'],
    codes: Int32Array.of(1, 1, 1, 0, -1, 1, 1),
  });
});

describe('a mark that could separate thousands', () => {
  test('is settled by the rest of its column or table', () => {
    expect(numbers('id;x\na;1,234\nb;0,5')).toEqual([1.234, 0.5]);
    expect(numbers('id;x;y\na;1,234;2,5')).toEqual([1.234]);
    expect(numbers('id,x\na,1.234\nb,2.345')).toEqual([1.234, 2.345]);
    expect(numbers('id;x\na;1.234\nb;2.345\nc;0.345')).toEqual([1.234, 2.345, 0.345]);
  });

  test.each(['id,x\na,"1,234"\nb,987', 'id;x\na;1.234\nb;987', 'id;x;y\na;1.234;2,5', 'id\tx\na\t1,234\nb\t2.5'])(
    'is otherwise refused: %j',
    async (content) => expect(await refusal(() => numbers(content))).toMatch(/line 2, column "x".*\n.*`decimal`/),
  );

  test('is settled by `decimal`, which then holds for every cell', async () => {
    expect(numbers('id,x\na,"1,234"', { decimal: 'point' })).toEqual([1234]);
    expect(numbers('id;x\na;1.234\nb;1,234', { decimal: 'comma' })).toEqual([1234, 1.234]);
    expect(await refusal(() => numbers('id;x\na;1.5', { decimal: 'comma' }))).toContain('"1.5" is not a number');
  });
});

test.each([
  ['a short row', 'id,x,y\na,1,2\n\nb,1\nc,1,2', /t\.csv, line 4: .*"b".* 2 of the header's 3/],
  ['a long row', 'id,x\na,1\nb,1,5\nc,2', /line 3, column 3: The value "5"/],
  ['unquoted decimal commas', 'id,x\na,1,5\nb,2,5', /line 2, column 3/],
  ['a duplicate header', 'title\nid,x,X \na,1,2\nb,1,2', /line 2, column "X": Two columns/],
  ['stray text in the last row', 'id,x\n"a\nb",1\nc,2\nd,ca. 3', /line 5, column "x": "ca\. 3" is not a number/],
  ['infinity', 'id,x\na,1\nb,Infinity', /line 3.*"Infinity"/],
  ['a hexadecimal number', 'id,x\na,1\nb,0x10', /line 3.*"0x10"/],
  ['an open quotation', 'id,x\na,1\n"b,2\nc,3', /line 3: A cell opens/],
  ['a column without a name', 'id,,x\na,5,1', /line 2: The value "5"/],
  ['no header', '1,2\n3,4', /only numbers/],
  ['no rows', 'id,x\n', /no rows/],
  ['an empty file', '', /empty/],
  ['unmarked UTF-16', Buffer.from('id,x\na,1', 'utf16le'), /`encoding`/],
  ['a cut gzip file', gzipSync(CLEAN).subarray(0, 30), /cut short/],
  ['a workbook', 'PK\x03\x04rest', /Excel/],
  ['an SPSS file', '$FL2@(#)', /SPSS/],
])('refuses %s', async (_, content, message) => expect(await refusal(() => numbers(content))).toMatch(message));

test('refuses genotypes that only letter case tells apart', async () => {
  expect(await refusal(() => factorOf(cells(read('id,g\n1,AA\n2,Aa\n3,aa'), 'g')))).toContain('allele counts');
});
