import { truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { readBytes } from '../../src/io/files/read-file.ts';
import { LIMITS } from '../../src/io/limits.ts';
import { readTable } from '../../src/io/read-table.ts';
import { TableBuilder } from '../../src/io/table-builder.ts';
import { sharedZeros } from '../../src/math/matrix.ts';
import { folderWith, refusal } from '../support/studies.ts';
import { spss, workbookParts, zipped } from './writers.ts';

const refused = (content) => refusal(() => readTable(folderWith({ t: content })('t'), 't'));

/** A gzip file may be several, end to end. */
const gzipOf = (start, megabyte, count) =>
  Buffer.concat([gzipSync(start), ...Array(count).fill(gzipSync(Buffer.alloc(2 ** 20, megabyte)))]);

test('a file that is too large is refused unread', async () => {
  const path = folderWith({ t: '' })('t');
  truncateSync(path, LIMITS.bytes + 1);
  expect(await refusal(() => readTable(path))).toContain('8,589,934,592 bytes');
  expect(await refusal(() => readBytes(path))).toContain('2,097,152,000 bytes');
});

test('so are too many columns, rows or cells', async () => {
  expect(await refused(`${'x,'.repeat(LIMITS.columns)}x\n`)).toContain('1,000,000 columns');
  const reserve = (rows, columns) => refusal(() => new TableBuilder('t', Array(columns).fill('x'), {}).reserve(rows));
  expect(await reserve(LIMITS.rows + 1, 1)).toContain('10,000,000 rows');
  expect(await reserve(1_000_001, 1000)).toContain('1,000,000,000 cells');
});

test('and a line without end, and a gzip file that swells', async () => {
  expect(await refused(gzipOf('id,x\n', 'a', 100))).toMatch(/line 2: .*67,108,864 bytes/);
  expect(await refused(gzipOf(`id,x\n${'a,1\n'.repeat(9)}`, `${' '.repeat(1023)}\n`, 2000))).toContain(
    'once it is decompressed',
  );
});

test('and a workbook or an SPSS file that declares too much', async () => {
  const book = zipped(workbookParts({ s: Array(20_000).fill(['1']) }), 0);
  book.writeUInt32LE(3e8, book.lastIndexOf('sheet0.xml') - 22);
  const zsav = spss([['x'], ['1']], { zlib: true });
  zsav.writeUInt32BE(2 ** 30, zsav.length - 8);
  for (const file of [book, zsav]) expect(await refused(file)).toContain('268,435,456 bytes once it is decompressed');
});

test('a table whose numbers do not fit in memory is refused, unless it only began as if they would not', () => {
  vi.stubEnv('SLURM_MEM_PER_NODE', '1');
  onTestFinished(() => vi.unstubAllEnvs());
  const table = new TableBuilder('big.csv', ['a', 'b'], {});
  table.reserve(10, 9e6);
  expect(table.columns[0].numbers).toHaveLength(10);
  expect(() => table.reserve(9e6)).toThrow(/big.csv.*Reading it needs about .* this process may use 1 MB/);
  expect(() => sharedZeros(9e6, 2)).toThrow(InputError);
});
