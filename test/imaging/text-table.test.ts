import { expect, test } from 'vitest';
import { readConfounds } from '../../src/imaging/connectome/confounds.ts';
import { refusal } from '../support/studies.ts';

const HEADER = 'trans_x,trans_y,trans_z,rot_x,rot_y,rot_z\n';
const ROWS = '0.1,0,0,0,0,0\n0.2,0,0,0,0,0\n0.3,0,0,0,0,0\n';
const shifts = (text) => [...readConfounds(['f'], { bytes: () => Buffer.from(text) }, 3).motion[0]];

test('a motion file with bars', () => expect(shifts((HEADER + ROWS).replaceAll(',', ' | '))).toEqual([0.1, 0.2, 0.3]));

test.each([
  ['a note below', `${HEADER}${ROWS}Source: the scanner's log\n`, /line 5: .*"Source/],
  ['units', `${HEADER}mm,mm,mm,deg,deg,deg\n${ROWS}`, /4 rows/],
  ['a volume that failed', `${HEADER}${ROWS}ERR,,,,,\n`, /4 rows/],
])('a motion file with %s is refused, since a lost row would shift it in time', async (_, text, message) => {
  expect(await refusal(() => shifts(text))).toMatch(message);
});

test('a missing first position is not filled in', async () => {
  expect(await refusal(() => shifts(HEADER + ROWS.replace('0.1', 'n/a')))).toMatch(/line 2, column "trans_x"/);
});
