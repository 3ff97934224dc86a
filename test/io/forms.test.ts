// A table gives one study, however it was saved.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { hashOfData } from '../../src/base/hash.ts';
import { once } from '../../src/base/memo.ts';
import { extract, init, predict, run } from '../../src/index.ts';
import { hasSharedData, sharedData } from '../support/shared.ts';
import { featuresOf, folderWith, loadStudy, refusal, simulatedPeople } from '../support/studies.ts';
import { APARC, ASEG, arff, delimited, parquet, spss, workbook } from './writers.ts';

const mapBody = ([header, ...rows], change) => [
  header,
  ...rows.map((row, at) => row.map((cell, column) => change(cell, at, column))),
];
const withCommas = (rows) => mapBody(rows, (cell) => cell.replace('.', ','));
const withMissing = (rows, spellings) => mapBody(rows, (cell, at) => cell || spellings[at % spellings.length]);
const quoted = (rows) => rows.map((row) => row.map((cell) => `"${cell}"`));
const numbered = (rows) => rows.map((row, at) => [at ? String(at) : '', ...row]);
const titled = (rows) => [['Export of 2 May'], [], ...rows];
const described = ([header, ...rows]) => [header, header.map((name) => `The ${name} of the subject`), ...rows];
// Below a first column of labels, a total could be one of them, and is refused.
const totalOf = (row) => (/\d/.test(row[0]) ? row.map((_, column) => (column ? '12.5' : 'Total')) : []);
const totalled = (rows) => [...rows, totalOf(rows.at(-1)), [], ['N = 40']];
const LABELLED = ['dx', 'sex', 'Diagnostic_group'];

const FORMS = Object.entries({
  tabs: (rows) => delimited(rows, '\t'),
  bars: (rows) => delimited(rows, '|'),
  'descriptions, totals and a note': (rows) => delimited(totalled(described(rows))),
  'Excel, with descriptions, totals and a note': (rows) => workbook({ s: totalled(described(rows)) }),
  'semicolons and decimal commas': (rows) => delimited(withCommas(rows), ';', '\r\n'),
  'every cell quoted, with decimal commas': (rows) => delimited(quoted(withCommas(rows))),
  'a UTF-8 mark and old Mac line ends': (rows) => `\ufeff${delimited(rows, ',', '\r')}`,
  'UTF-16': (rows) => Buffer.from(`\ufeff${delimited(rows, '\t', '\r\n')}`, 'utf16le'),
  gzip: (rows) => gzipSync(delimited(rows)),
  'a title, empty rows and trailing columns': (rows) => delimited(titled(rows), ',', ',,\n,,\n'),
  'padded cells': (rows) => delimited(rows, '  ,  '),
  'spellings of missing': (rows) => delimited(withMissing(rows, ['NA', 'n/a', 'NaN', '.', '#N/A', 'NULL'])),
  "R's write.csv": (rows) => delimited(quoted(numbered(rows))),
  "R's write.table": (rows) => delimited(quoted(numbered(withMissing(rows, ['NA']))), ' ').slice('"" '.length),
  "R's write.table, with commas": (rows) => delimited(quoted(numbered(rows))).slice('"",'.length),
  'saved twice by R': (rows) => delimited(numbered(numbered(rows).with(0, ['X', ...rows[0]]))),
  'saved twice by pandas': (rows) => delimited(numbered(numbered(rows).with(0, ['Unnamed: 0', ...rows[0]]))),
  "REDCap's own columns": (rows) =>
    delimited(
      rows.map((row, at) => [
        ...row,
        ...(at ? ['baseline_arm_1', String(at % 3)] : ['redcap_event_name', 'form_complete']),
      ]),
    ),
  'a title with as many commas as the header': (rows) => `${rows[0].map(() => 'word').join(', ')}\n${delimited(rows)}`,
  "a spreadsheet's errors, and invisible marks": (rows) =>
    delimited(
      mapBody(withMissing(rows, ['#DIV/0!', '#WERT!', '-nan']), (cell, at) =>
        at === 1 && cell === 'SZ' ? 'SZ\u200b' : cell,
      ),
    ),
  Excel: (rows) => workbook({ Notes: [['See the next sheet.']], Data: titled(rows) }),
  'Excel, with numbers as text and errors': (rows) =>
    workbook({ s: withMissing(rows, ['#DIV/0!', '#N/A']) }, { asText: true }),
  SPSS: (rows) => spss(rows, { labelled: LABELLED }),
  'compressed SPSS': (rows) => spss(rows, { labelled: LABELLED, zlib: true }),
  Parquet: parquet,
  ARFF: (rows) => arff(rows),
  'sparse ARFF': (rows) => arff(rows, { sparse: true }),
});

async function mainCohort(files, study) {
  const path = folderWith({ ...files, 'study.json': JSON.stringify(study) });
  return (await loadStudy(path('study.json'))).analyses[0].analysis.main;
}

/** A hash of all that models are given. */
async function outcomeOf(tables, study, write) {
  const files = Object.entries(tables).map(([name, rows]) => [name, write(rows)]);
  const { rows, outcomes } = await mainCohort(Object.fromEntries(files), study);
  return hashOfData([rows, outcomes]);
}

function sameInEveryForm(tablesOf, study) {
  const tables = once(tablesOf);
  const clean = once(() => outcomeOf(tables(), study, delimited));
  test.each(FORMS)('%s', async (_, write) => {
    expect(await outcomeOf(tables(), study, write)).toBe(await clean());
  });
}

const asRows = (people) => [Object.keys(people[0]), ...people.map((person) => Object.values(person).map(String))];
const people = asRows(simulatedPeople(40).map((person, at) => ({ ...person, c: at % 9 ? person.c : '' })));
const STUDY = {
  participants: 'people',
  id: 'pid',
  outcome: { column: 'dx', positive: 'SZ' },
  modalities: { m: { columns: ['a', 'c', 'sex'] } },
};

describe('simulated people', () => sameInEveryForm(() => ({ people }), STUDY));

describe.skipIf(!hasSharedData)('real tables', () => {
  const rowsIn = (path, separator, count) =>
    readFileSync(sharedData(path), 'utf8')
      .trim()
      .split(/\r?\n/, count)
      .map((line) => line.split(separator, 30).map((cell) => cell.trim().replace(/^(?:n\/a|NA)$/, '')));

  describe('serum analytes', () =>
    sameInEveryForm(
      () => ({
        serum: rowsIn('serum-two-centres/male_centre1.csv', ','),
      }),
      {
        participants: 'serum',
        outcome: { column: 'Diagnostic_group', positive: 'SZ' },
        modalities: { serum: {} },
      },
    ));

  describe("twins' anatomy, joined by id", () =>
    sameInEveryForm(
      () => ({
        people: rowsIn('twins-anatomy/participants.tsv', '\t', 200),
        anatomy: rowsIn('twins-anatomy/fs5.3_ses-01.tsv', '\t', 200),
      }),
      {
        participants: 'people',
        id: 'participant_id',
        family: 'family_id',
        covariates: ['age'],
        outcome: { column: 'sex', positive: 'F' },
        modalities: { anatomy: { file: 'anatomy' } },
      },
    ));
});

test('a labelled value may be named by its label or by its code', async () => {
  const files = { people: spss(people, { labelled: LABELLED }) };
  const byLabel = await mainCohort(files, { ...STUDY, where: { sex: 'M' }, modalities: { m: { columns: 'a' } } });
  const outcome = { column: 'dx', positive: 2, negative: 1 };
  const byCode = await mainCohort(files, { ...STUDY, outcome, where: { sex: 2 }, modalities: { m: { columns: 'a' } } });
  expect(byLabel.outcomes[0].levels).toEqual(['HC', 'SZ']);
  expect(byCode).toEqual(byLabel);
});

test('init is told the sheet, and writes it into the study', async () => {
  const path = folderWith({ book: workbook({ Old: people.slice(0, 3), People: people }) });
  const { study } = await init(undefined, [path('book')], { out: path(), sheet: 'People' });
  expect((await loadStudy(study)).analyses[0].analysis.main.rows.count).toBe(40);
});

test('a modality names its sheet beside its file', async () => {
  const part = (...columns) => people.map((row) => columns.map((name) => row[people[0].indexOf(name)]));
  const book = workbook({ People: part('pid', 'dx'), Blood: part('pid', 'a') });
  const study = {
    ...STUDY,
    participants: { file: 'book', sheet: 'People' },
    modalities: { m: { file: 'book', sheet: 'Blood' } },
  };
  expect(Object.keys(featuresOf(await mainCohort({ book }, study)))).toEqual(['a']);
});

test('init, run and predict take every format, and ids that look like formulas come back as they were', async () => {
  const rows = mapBody(people, (cell, at, column) => (column === 0 ? `${'=+-@'[at % 4]}${cell}` : cell));
  const path = folderWith(
    Object.fromEntries([['people', delimited(rows)], ...FORMS.map(([, write], at) => [`t${at}`, write(rows)])]),
  );
  const study = { ...STUDY, participants: path('people'), models: { m: { learner: { type: 'logistic', C: 1 } } } };
  await run(study, { out: path('out'), threads: 1 });
  const scored = async (file, options) =>
    (await predict(path('out/models/dx.all.m.json'), path(file), options)).predictions;
  const expected = await scored('people', { out: path('predicted.csv') });
  expect(expected.map(({ id }) => id)).toEqual(rows.slice(1).map(([id]) => id));
  for (const at of FORMS.keys()) expect(await scored(`t${at}`)).toEqual(expected);

  await extract(study, { out: path('extracted') });
  for (const file of ['out/predictions.csv', 'predicted.csv', 'extracted/m.csv']) {
    expect(readFileSync(path(file), 'utf8')).not.toMatch(/(?:^|,)[=+@-]p/m);
  }
  const again = await mainCohort(
    {},
    { ...study, modalities: { m: { file: { file: path('extracted/m.csv'), rename: { columns: { id: 'pid' } } } } } },
  );
  expect(again.rows.count).toBe(40);

  const { study: proposed } = await init(
    'multisite-fusion',
    [path(`t${FORMS.findIndex(([name]) => name === 'SPSS')}`)],
    { out: path() },
  );
  expect(readFileSync(proposed, 'utf8')).toContain('positive: SZ');
});

describe('FreeSurfer', () => {
  const ids = people.slice(1).map((_, at) => String(at + 100));
  const numberedPeople = delimited(mapBody(people, (cell, at, column) => (column === 0 ? ids[at] : cell)));
  const features = async (files, file) =>
    featuresOf(await mainCohort({ people: numberedPeople, ...files }, { ...STUDY, modalities: { m: { file } } }));

  test.each([
    ['lh.aparc.thickness', '\t'],
    ['rh.aparc.a2009s.area', ','],
    ['Measure:volume', ' '],
  ])('the column headed %s holds the ids', async (corner, separator) => {
    const table = delimited(
      [[corner, 'insula', 'eTIV'], ...ids.map((id, at) => [at ? id : `${id}/`, at, 1e6 + at]).reverse()],
      separator,
    );
    expect((await features({ table }, 'table')).insula).toEqual([...ids.keys()]);
  });

  const stats = Object.fromEntries(
    ids.slice(1).flatMap((id) => [
      [`${id}/aseg.stats`, ASEG(`${id}.5`)],
      [`${id}/lh.aparc.stats`, APARC('lh', id / 50)],
      [`${id}/rh.aparc.stats`, APARC('rh', id / 40)],
    ]),
  );

  test("each person's stats files are gathered", async () => {
    const found = await features(stats, ['{id}/aseg.stats', '{id}/?h.aparc.stats']);
    const cortex = (side) =>
      ['MeanThickness_thickness', 'insula_thickness', 'insula_area', 'insula_volume'].map((name) => `${side}_${name}`);
    const volumes = ['BrainSegVol', 'EstimatedTotalIntraCranialVol', 'Left-Hippocampus', 'Right-Hippocampus'];
    expect(Object.keys(found)).toEqual([...volumes, ...cortex('lh'), ...cortex('rh')]);
    expect(found['Left-Hippocampus']).toEqual(ids.slice(1).map((id) => Number(id) + 0.5));
    expect(found.rh_insula_thickness).toEqual(ids.slice(1).map((id) => id / 40));
  });

  test.each([
    [ASEG(1).slice(0, -20), /101.aseg\.stats, line 7: .*cut short/],
    [ASEG(1).replace(/.*\n$/, ''), /cut short/],
    ['id,x\na,1', /not one of FreeSurfer's/],
  ])('a damaged one is refused: %#', async (content, message) => {
    expect(await refusal(() => features({ ...stats, '101/aseg.stats': content }, '{id}/aseg.stats'))).toMatch(message);
  });
});
