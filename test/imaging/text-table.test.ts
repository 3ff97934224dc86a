import { expect, test } from 'vitest';
import { readConfounds } from '../../src/imaging/connectome/confounds.ts';
import { refusal } from '../support/studies.ts';

const HEADER = 'trans_x,trans_y,trans_z,rot_x,rot_y,rot_z\n';
const ROWS = '0.1,0,0,0,0,0\n0.2,0,0,0,0,0\n0.3,0,0,0,0,0\n';
const shifts = (text) => [...readConfounds(['f'], { bytes: () => Buffer.from(text) }, 3).motion[0]];

test.each([
  ['a note below', `${HEADER}${ROWS}\nSource: the scanner's log\n`],
  ['units', `${HEADER}mm,mm,mm,rad,rad,rad\n${ROWS}`],
  ['bars', (HEADER + ROWS).replaceAll(',', ' | ')],
])('a motion file with %s', (_, text) => expect(shifts(text)).toEqual([0.1, 0.2, 0.3]));

test('rotations in degrees are refused', async () => {
  expect(await refusal(() => shifts(`${HEADER}mm,mm,mm,deg,deg,deg\n${ROWS}`))).toContain('radians');
});

test('a missing first position is not filled in', async () => {
  expect(await refusal(() => shifts(HEADER + ROWS.replace('0.1', 'n/a')))).toMatch(/line 2, column "trans_x"/);
});
