import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { readTable } from '../../../src/io/read-table.ts';
import { APARC, ASEG, arff, delimited, spss, zipped } from '../../io/writers.ts';
import { asModality, below, fixture, ids, load, many, ofEachPerson, people, STUDY } from './support.ts';

const asParticipants = (content) => () => ({
  files: { people: content() },
  read: () => load({ ...STUDY, site: 'site', modalities: { m: {} } }),
});
const asTable = (path) => () => ({ files: { table: fixture(path) }, read: () => readTable('table') });

export const TABLES = {
  csv: asParticipants(() => `Export\n${delimited(people).replace('p2,', '"p2",')}`),
  semicolons: asParticipants(() => delimited(people, ';', '\r\n').replaceAll('.', ',')),
  'utf-16': asParticipants(() => Buffer.from(`\ufeff${delimited(people, '\t')}`, 'utf16le')),
  gzip: asParticipants(() => gzipSync(delimited(people))),
  arff: asParticipants(() => arff(people)),
  'sparse-arff': asParticipants(() => arff(people, { sparse: true })),
  'big-endian-sav': asParticipants(() => spss(people, { labelled: ['dx'] })),
  sav: asTable('tables/bytecode.sav'),
  zsav: asTable('tables/blocks.zsav'),
  parquet: asTable('tables/snappy.parquet'),
  'zstd-parquet': asTable('tables/zstd.parquet'),
  'lz4-parquet': asTable('tables/lz4.parquet'),
  'xlsx-archive': asTable('tables/people.xlsx'),
  'xlsx-parts'() {
    const parts = Object.entries(unzipSync(fixture('tables/people.xlsx'))).filter(
      ([name]) => !/theme|docProps/.test(name),
    );
    return {
      files: Object.fromEntries(parts.map(([, content], at) => [`part${at}`, content])),
      read() {
        writeFileSync(
          'book',
          zipped(Object.fromEntries(parts.map(([name], at) => [name, readFileSync(`part${at}`)])), 0),
        );
        return readTable('book');
      },
    };
  },
  freesurfer: () =>
    ofEachPerson({ file: ['{id}.aseg', '{id}.aparc'] }, (id) => ({
      [`${id}.aseg`]: ASEG(below(999)),
      [`${id}.aparc`]: APARC('lh', 2),
    })),
  scale: () =>
    asModality(
      { type: 'scale', file: 'bprs.tsv', instrument: 'bprs' },
      {
        'bprs.tsv': delimited(
          [['id', ...many(18, (at) => `bprs${at + 1}`)], ...ids.map((id) => [id, ...many(18, () => 1 + below(7))])],
          '\t',
        ),
        'bprs.json': '{ "bprs1": { "Description": "Somatic concern", "Levels": { "1": "absent" } } }',
      },
    ),
};
