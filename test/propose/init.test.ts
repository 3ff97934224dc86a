import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { check, init, run } from '../../src/index.ts';
import { scratchFolders } from '../support/cli.ts';
import { hasSharedData, sharedData } from '../support/shared.ts';
import { loadStudy } from '../support/studies.ts';

const newFolder = scratchFolders();
const table = (header, rowOf, from = 0) =>
  [header, ...Array.from({ length: 30 }, (_, row) => rowOf(from + row))].join('\n');
const measures = (header) => table(header, (row) => `s${row},${(row * 7) % 11}.5,${(row * 5) % 13}.25`);

async function initFrom(files, out = '', { protocol, outcome } = { protocol: 'multisite-fusion' }) {
  const folder = newFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const paths = Object.keys(files).map((name) => join(folder, name));
  const { study, advice } = await init(protocol, paths, { out: join(folder, out), outcome });
  const text = readFileSync(study, 'utf8');
  return { study, advice: advice.join(' '), text, keys: parse(text) };
}

test('without tables, writes the protocol with its comments', async () => {
  const { text, keys } = await initFrom({});
  expect(text).toContain('# A list is a grid');
  expect(keys).toEqual(parse(readFileSync(new URL('../../protocols/multisite-fusion.yaml', import.meta.url), 'utf8')));
});

test('finds the participants, their columns and the modalities, in any order and from another folder', async () => {
  const person = (row) =>
    `s${row},c${row % 3},f${row >> 1},${20 + row},${'FM'[(row >> 2) % 2]},${row % 2 ? 'Control' : 'BD'}`;
  const { study, text, keys } = await initFrom(
    {
      'Left #1.csv': measures('Subject ID,a,b'),
      'clinic.csv': table('Subject ID,Centre,Family_ID,Age,Gender,DX', person),
      'right.csv': measures('Subject ID,a,b'),
    },
    join('plans', 'mine.yaml'),
  );
  expect(keys).toMatchObject({
    participants: '../clinic.csv',
    id: 'Subject ID',
    site: 'Centre',
    family: 'Family_ID',
    covariates: ['Age', 'Gender'],
    outcome: { column: 'DX', positive: 'BD' },
    modalities: { left_1: { file: '../Left #1.csv' }, right: { file: '../right.csv' } },
    feature_sets: { left_1: ['left_1'], right: ['right'], fusion: ['left_1', 'right'] },
  });
  expect(text).toContain('# one row a person');
  expect((await check(study)).analyses[0].cohorts[0].people).toBe(30);
});

test('stacks tables of other people, takes their other columns as predictors, and does without sites', async () => {
  const part = (from) =>
    table('code,sex,relapse,a', (row) => `s${row},${'FM'[row % 2]},${Number(row % 3 === 0)},${row % 7}.5`, from);
  const { study, keys, advice } = await initFrom({ 'a.csv': part(0), 'b.csv': part(30) });
  expect(keys).toMatchObject({ participants: ['a.csv', 'b.csv'], id: 'code', validation: { outer: 'k-fold' } });
  expect(advice).toMatch(/"relapse", with "1" as the cases.*looks like a site/);
  expect((await check(study)).analyses[0].modalities).toEqual([{ name: 'features', features: ['a'] }]);
});

test('a sex that is coded by numbers is taken for labels', async () => {
  const rowOf = (row) => `s${row},${1 + (row % 2)},${Number(row % 3 === 0)},${row % 7}.5`;
  const { study, keys } = await initFrom({ 'a.csv': table('id,sex,relapse,a', rowOf) });
  expect(keys.categorical).toEqual(['sex']);
  await check(study);
});

test('stacks tables that share a few people, and keeps the rows of each together', async () => {
  const part = (from) => table('id,relapse,a', (row) => `s${row},${Number(row % 3 === 0)},${row % 7}.5`, from);
  const { keys } = await initFrom({ 'a.csv': part(0), 'b.csv': part(28) });
  expect(keys).toMatchObject({ participants: ['a.csv', 'b.csv'], family: 'id' });
});

test('picks two of three classes, or says that it found no outcome', async () => {
  const three = await initFrom({ 'a.csv': table('group,a', (row) => `${['BD', 'HC', 'SZ'][row % 3]},${row}.5`) });
  expect(three.keys.outcome).toEqual({ column: 'group', positive: 'BD', negative: 'HC' });
  expect((await initFrom({ 'a.csv': measures('id,a,b') })).advice).toContain('No column looks like a diagnosis');
});

test('refuses tables that cannot be joined, and never replaces a file', async () => {
  await expect(
    initFrom({ 'a.csv': measures('x,a,b'), 'b.csv': table('y,c,d', (row) => `${row},1,2`) }),
  ).rejects.toThrow(/could be an id/);
  const { study } = await initFrom({});
  writeFileSync(study, 'mine');
  await expect(init('multisite-fusion', [], { out: study })).rejects.toThrow(/exists already/);
  expect(readFileSync(study, 'utf8')).toBe('mine');
});

describe('without a protocol', () => {
  const sheet = table('Patient,Visit date,Age,Diagnosis,CRP,Dose,IQ,Hand,Notes', (row) =>
    [
      `P${row}`,
      `2020-01-1${row % 3}`,
      20 + row,
      ['SZ', 'Control', 'sz ', 'Healthy'][row % 4],
      row === 3 ? '<0.1' : row % 7,
      row % 2 ? 0 : 100 + row,
      85 + ((row * 7) % 31),
      'LRR'[row % 3],
      `note ${row}`,
    ].join(),
  );

  test('an ordinary spreadsheet runs, without what cannot be a predictor', async () => {
    const { study, advice } = await initFrom({ 'clinic.csv': sheet }, '', {});
    expect(advice).toMatch(/"Visit date", "CRP", "Notes".*all but equals the outcome: "Dose"/);
    const [{ cohorts, modalities }] = (await check(study)).analyses;
    expect([cohorts[0].outcomes[0].classes, modalities[0].features]).toEqual([
      [
        { name: 'Control', count: 15 },
        { name: 'SZ', count: 15 },
      ],
      ['IQ', 'Hand=R'],
    ]);
    expect((await run(study, { out: newFolder(), threads: 1 })).models).toHaveLength(1);
  });

  test('the outcome may be named, and is then no covariate', async () => {
    const { keys } = await initFrom({ 'clinic.csv': sheet }, '', { outcome: 'age' });
    expect([keys.outcome, keys.covariates]).toEqual([{ column: 'Age' }, []]);
    await expect(initFrom({ 'clinic.csv': sheet }, '', { outcome: 'IQQ' })).rejects.toThrow(/Did you mean "IQ"/);
  });

  test("ids of other names and forms, visits and a sidecar's levels are settled", async () => {
    const folder = newFolder();
    const files = {
      'participants.tsv': table('participant_id\tgroup', (row) => `sub-0${row}\t${1 + (row % 2)}`),
      'participants.json': JSON.stringify({ group: { Levels: { 1: 'patient', 2: 'healthy control' } } }),
      'tests.csv': table('record_id,event,speed', (row) => `${row},month 6,1\n${row},baseline,${(row * 7) % 11}`),
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const { study } = await init(undefined, [folder, join(folder, 'tests.csv')], { out: folder });
    expect(parse(readFileSync(study, 'utf8'))).toMatchObject({
      outcome: { positive: '1' },
      match_ids: 'loose',
      visit: { keep: 'baseline' },
    });
    expect((await check(study)).analyses[0].cohorts[0].people).toBe(30);
  });
});

test.skipIf(!hasSharedData).each([
  ['multisite-fusion', 'abide-anatomy/anatomy.csv abide-anatomy/participants.csv', 'asd', 1150],
  [undefined, 'cobre-series/participants.csv', 'group', 145],
  [undefined, 'serum-two-centres/male_centre1.csv serum-two-centres/male_centre2.csv', 'Diagnostic_group', 143],
  [undefined, 'colorectal-srm/training.csv.gz colorectal-srm/training-participants.csv', 'condition', 200],
  [undefined, 'first-episode/ds003944', 'type', 80],
  ['functional-outcome', 'first-episode/ds003944 first-episode/ds003947', 'GAS', 79],
  [undefined, 'mice-snps/mice.pheno.csv', 'Obesity.BMI', 1814],
])('protocol %s: a study that loads, from %s', async (protocol, files, outcome, people) => {
  const { study } = await init(protocol, files.split(' ').map(sharedData), { out: newFolder() });
  const [
    {
      analysis: { main },
    },
  ] = (await loadStudy(study)).analyses;
  expect([main.outcomes[0].name, main.rows.count]).toEqual([outcome, people]);
});

test.skipIf(!hasSharedData)('a report of other transitions becomes an external cohort', async () => {
  const files = ['training', 'validation'].flatMap((name) => [`${name}.csv.gz`, `${name}-participants.csv`]);
  const { study } = await init(
    undefined,
    files.map((name) => sharedData(`colorectal-srm/${name}`)),
    { out: newFolder() },
  );
  const [{ analysis, excluded }] = (await loadStudy(study)).analyses;
  expect([analysis.main.rows.count, analysis.external[0].rows.count, excluded]).toEqual([200, 269, []]);
  expect(analysis.main.rows.features.columns.length).toBeGreaterThan(70);
});

test("stacks centres whose columns are punctuated differently, and says how to name each one's site", async () => {
  const rowOf = (row) =>
    `s${row},${row % 2 ? 'SZ' : 'HC'},${[3, 5, 7, 11, 13, 17, 19, 23].map((step) => ((row + 1) * step) % 29)}`;
  const { study, keys, advice } = await initFrom(
    {
      'north.csv': table('id,diagnosis,a,b,c,d,e,f,IL_6,PYY', rowOf),
      'south.csv': table('id,diagnosis,a,b,c,d,e,f,IL-6,Peptide YY', rowOf, 30),
    },
    '',
    {},
  );
  expect(keys.participants[1]).toEqual({ file: 'south.csv', rename: { columns: { 'IL-6': 'IL_6' } } });
  expect(advice).toContain('`rename` them): "PYY", "Peptide YY"');
  expect(advice).toContain('{ file: north.csv, site: NAME }');
  const participants = [
    { file: 'north.csv', site: 'N' },
    { ...keys.participants[1], site: 'S' },
  ];
  writeFileSync(study, JSON.stringify({ ...keys, participants }));
  expect((await check(study)).analyses[0].cohorts[0].sites).toEqual(['N', 'S']);
});
