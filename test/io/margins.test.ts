import { expect, test } from 'vitest';
import { indices } from '../../src/base/arrays.ts';
import { parseLooseTable } from '../../src/imaging/text-table.ts';
import { numbersOf } from '../../src/io/column-values.ts';
import { parseTable } from '../../src/io/delimited/delimited.ts';
import { columnNames, requireColumn } from '../../src/io/table.ts';
import { refusal } from '../support/studies.ts';

const HEADER = 'id,dx,age,volume\n';
const BODY = indices(12).reduce((text, at) => `${text}sub-${at},${at % 2 ? 'SZ' : 'HC'},${20 + at},${at}.5\n`, '');
const read = (text) => parseTable(text, 't', { verbatim: new Set(['id']), skipsMargins: true });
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
  'Total (n = 12),,,',
  'N = 12',
  'N=12,,,',
  '(12 rows)',
  'Two people withdrew after the scan.',
  'Exported on May 2, 2021',
  'Notes:\n* one, two, three, four, five\nSource: clinic records',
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
  'Max,BD,30,1.5',
  'sum,HC,30,1.5',
  '# pilot one,,30,1.5',
  ...['#12', 'Pilot subject 3 b', 'HC (retest)', 'ID:7', 'pilot', '*7'].flatMap((id) =>
    [',,', ',<LOD,n.d.', 'BD,refused,<LOD', ',30,1.5'].map((values) => `${id},${values}`),
  ),
])('%j is a person, first or last', (row) => {
  for (const text of [`${HEADER}${row}\n${BODY}`, `${HEADER}${BODY}${row}`]) {
    expect(read(text)).toMatchObject({ rowCount: 13, warnings: [] });
  }
});

test('a person is kept in a table without ids, and in a tiny one', () => {
  for (const text of ['age,crp\nrefused,<LOD\n30,1\n40,2', 'age,crp\n30,1\n40,2\nrefused,', 'id,x\npilot,ND\ns1,2'])
    expect(read(text).warnings).toEqual([]);
});

test('a table of other things than people keeps every row, or is refused', () => {
  expect(parseLooseTable('name,index\nCA1,1\nCA3,2\nTotal,3', 't').rowCount).toBe(3);
  expect(parseLooseTable('x,y\n-,-\n1,2\n3,4\nERR,', 't').rowCount).toBe(4);
  expect(() => parseLooseTable('1,2\n3,4\n5,6\nN = 3', 't')).toThrow(/line 4/);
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
  ...['SD', 'Max', 'N', 'sum'].flatMap((id) => [
    [`${id}, who could be a person`, `${HEADER}${BODY}${id},,30,1.5`, /line 14: .*summary/],
    [`${id} above a total`, `${HEADER}${BODY}${id},,30,1.5\nTotal,,336,73.5`, /line 14: .*summary/],
  ]),
  ['a mean of one group', `${HEADER}${BODY}Mean,SZ,26,6.5`, /line 14: .*summary/],
  ['a mean above an unknown note', `${HEADER}${BODY}Mean,,25.5,6\nConfidential,,,`, /line 14: .*summary/],
  ['a lone word, which could be an id', `${HEADER}${BODY}pilot`, /line 14: .* is short/],
  ['a total that could be a label', 'loss,age\nPartial,1\nPartial,2\nTotal,3', /line 4: .*summary/],
  ['units beside a number', `${HEADER},,years,1\n${BODY}`, /line 2.*"years".*\n.*units or labels/],
])('refuses %s', async (_, text, message) => {
  const ages = (table) => numbersOf({ table, column: requireColumn(table, 'age'), rows: indices(table.rowCount) });
  expect(await refusal(() => ages(read(text)))).toMatch(message);
});
