import { expect, test } from 'vitest';
import { indices } from '../../src/base/arrays.ts';
import { numbersOf } from '../../src/io/column-values.ts';
import { parseTable } from '../../src/io/delimited/delimited.ts';
import { columnNames, requireColumn } from '../../src/io/table.ts';
import { refusal } from '../support/studies.ts';

const HEADER = 'id,dx,age,volume\n';
const BODY = indices(12).reduce((text, at) => `${text}sub-${at},${at % 2 ? 'SZ' : 'HC'},${20 + at},${at}.5\n`, '');
const read = (text) => parseTable(text, 't', { verbatim: new Set(['id']) });
const clean = () => read(HEADER + BODY).columns;
const importIds = ['_recordId', 'QID1', 'QID2', 'QID3'].map((id) => `"{""ImportId"":""${id}""}"`).join();

test.each([
  ['units', ',,years,mm3'],
  ['units in a short row', ',,years'],
  ['units with dashes', '-,-,years,0-100'],
  ['dashes for units', ',,-,-'],
  ['labels', 'Record ID,Diagnosis,Age at scan,Volume (cm3)'],
  ['the header again', HEADER.trim()],
  ["Qualtrics' two rows", `Response ID,Diagnosis?,"How old\nare you?",Volume\n${importIds}`],
  ['a rule', '--------+----+----+----'],
])('%s under the header', (_, rows) => {
  const table = read(`${HEADER}${rows}\n${BODY}`);
  expect(table.columns).toEqual(clean());
  expect(table.warnings).toEqual([expect.stringMatching(/units or labels under the header, \w+ t, line 2\./)]);
  expect(table.placeOf(0)).toBe(`t, line ${2 + rows.split('\n').length}`);
});

test.each([
  'Total,,306,"1,072"',
  'Mean,,25.5,#DIV/0!\nSD,,3.6,3.6\nN,12,12,12',
  'Total (n = 12),6 SZ,,',
  'N = 12',
  'N=12,,,',
  '(12 rows)',
  'Confidential',
  'Exported on May 2, 2021',
  'Notes:\n* one, two, three, four, five\nSource: clinic records',
  ',,,see the lab book',
])('%j below the data', (rows) => {
  const table = read(`${HEADER}${BODY}${rows}`);
  for (const [name, { numbers, doubt }] of table.columns)
    expect([numbers, doubt]).toEqual([clean().get(name).numbers, undefined]);
  expect(table.warnings).toEqual([expect.stringMatching(/totals or notes below the data, \w+ t, line 14\./)]);
});

test.each([
  'sub-99,,,',
  'sub-99 (withdrawn),,,',
  'sub-99,SZ,ND,refused',
  'sub-99,BD,ND,ND',
  'pilot,SZ,ND,ND',
  'pilot,,30,1.5',
  'the first pilot,SZ,30,1.5',
  'the first pilot,,30,',
  'SD,HC,30,1.5',
])('%j is a person, first or last', (row) => {
  for (const text of [`${HEADER}${row}\n${BODY}`, `${HEADER}${BODY}${row}`]) {
    expect(read(text)).toMatchObject({ rowCount: 13, warnings: [] });
  }
});

test('among names, Max is one', () => expect(read('name,x\nAda,1\nBo,2\nCy,3\nMax,4').rowCount).toBe(4));

test('a rare label in the last row is no note', () => {
  expect(read('dx,sex\nSZ,M\nSZ,M\nSZ,M\nHC,F').rowCount).toBe(4);
  expect(read('iq,id\nLow,s1\nLow,s2\nHigh,s3\nAverage,s4').rowCount).toBe(4);
});

test("the bars in a protein's name separate nothing", () => {
  expect(columnNames(read('Protein\nsp|P02649|APOE_HUMAN\nsp|P02768|ALBU_HUMAN\n'))).toEqual(['Protein']);
});

test.each([
  ['a file that was cut short', `${HEADER}${BODY}sub-12,HC`, /line 14: .* is short/],
  ['a note among the people', `${HEADER}${BODY}second wave from here\n${BODY}`, /line 14: .* is short/],
  ['a mean that could be a label', 'iq,age\nLow,1\nLow,2\nHigh,3\nAverage,2', /line 5: .*summary/],
  ['units beside a number', `${HEADER},,years,1\n${BODY}`, /line 2.*"years".*\n.*units or labels/],
])('refuses %s', async (_, text, message) => {
  const ages = (table) => numbersOf({ table, column: requireColumn(table, 'age'), rows: indices(table.rowCount) });
  expect(await refusal(() => ages(read(text)))).toMatch(message);
});
