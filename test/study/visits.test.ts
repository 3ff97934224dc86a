import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { extract, predict, run } from '../../src/index.ts';
import { permuter } from '../../src/splits/permute.ts';
import { hasSharedData, sharedData } from '../support/shared.ts';
import { featuresOf, folderWith, loadStudy, refusal, simulatedPeople } from '../support/studies.ts';

const mainOf = async (study) => (await loadStudy(study)).analyses[0];
const people = simulatedPeople(24).map((person, row) => ({ ...person, kin: row < 8 ? `f${row >> 1}` : null }));
// The last person missed the first visit.
const visits = [1, 2]
  .flatMap((visit) => people.map((one) => ({ ...one, session: `ses-0${visit}`, a: one.a + visit })))
  .toSpliced(23, 1);
const only = (rows, ...names) => ({
  rows: rows.map((row) => Object.fromEntries(['pid', ...names].map((name) => [name, row[name]]))),
});
const base = { id: 'pid', outcome: { column: 'dx', positive: 'SZ' } };
const single = (keys) => ({ ...base, participants: { rows: visits }, modalities: { m: { columns: 'a' } }, ...keys });
const split = (keys) => ({
  ...base,
  participants: only(people, 'dx'),
  modalities: { m: { file: only(visits, 'session', 'a') } },
  ...keys,
});
const all = { column: 'Session', keep: 'all' };

test.each([single, split])('repeated ids are refused, with both remedies', async (study) => {
  expect(await refusal(() => loadStudy(study()))).toMatch(
    /"p1000" is a duplicate.*visit: \{ column: session, keep: ses-01 \}.*keep: all/s,
  );
});

test.each([
  ['one table', single({ visit: { column: 'session', keep: 1 } })],
  ['`where`', single({ where: { session: 'SES-01' } })],
  ['a modality', split({ visit: { column: 'session', keep: 'ses-01' } })],
])('a stated visit, in %s', async (_, study) => {
  const { analysis, excluded } = await mainOf(study);
  expect(featuresOf(analysis.main)).toEqual({ a: people.slice(0, 23).map(({ a }) => a + 1) });
  expect(excluded.map(({ id }) => id)).toEqual(['p1023']);
});

test('an outcome may come from a later visit, and a slip in a visit is refused', async () => {
  const study = split({
    visit: { column: 'session', keep: 1 },
    join: { ...only(visits, 'session', 'a'), rename: { columns: { a: 'later' } }, visit: 2 },
    outcome: 'later',
  });
  expect([...(await mainOf(study)).analysis.main.outcomes[0].values]).toEqual(
    people.slice(0, 23).map(({ a }) => a + 2),
  );
  expect(await refusal(() => loadStudy(split({ visit: { column: 'session', keep: 'ses-03' } })))).toContain(
    'No row is of the visit',
  );
});

test('all visits are joined by visit, and tables of people repeat', async () => {
  expect(await refusal(() => loadStudy(split({ visit: all })))).toContain('under `join`');
  const modalities = { m: { file: only(visits.toReversed(), 'session', 'a') }, n: { file: only(people, 'b') } };
  const { analysis, cohorts } = await mainOf(split({ visit: all, join: only(visits, 'session'), modalities }));
  const expected = cohorts[0].ids.map((id, row) =>
    visits.find(({ pid, session }) => pid === id && session === cohorts[0].visits[row]),
  );
  expect(expected).toHaveLength(47);
  expect(featuresOf(analysis.main)).toEqual({ a: expected.map(({ a }) => a), b: expected.map(({ b }) => b) });
  const twice = single({ visit: all, participants: { rows: [...visits, visits[0]] } });
  expect(await refusal(() => loadStudy(twice))).toContain('one row for each person and visit');
});

test.each([{ visit: all }, { family: 'pid' }, { visit: all, family: 'kin' }])(
  "with %j, a person's rows stay together",
  async (keys) => {
    const { analysis, cohorts } = await mainOf(single(keys));
    const { ids } = cohorts[0];
    const { rows } = analysis.main;
    expect(new Set(ids.map((id, row) => `${id} ${rows.family[row]}`)).size).toBe(24);
    expect(new Set(rows.family).size).toBe(keys.family === 'kin' ? 20 : 24);
    for (let seed = 0; seed < 10; seed++) {
      const sources = permuter(rows)([seed]);
      expect(new Set(ids.map((id, row) => `${id} ${ids[sources[row]]}`)).size).toBe(24);
    }
  },
);

test('further visits do not make groups seem more different', async () => {
  const pOf = async (keys) => {
    const { summaries } = await run(single({ covariates: 'age', validation: { outer: 'none' }, ...keys }), {
      threads: 1,
    });
    return summaries[0].cohorts[0].tables[0].variables[0].p_value;
  };
  expect(await pOf({ visit: all })).toBeCloseTo(await pOf({ participants: { rows: people } }), 10);
});

test('predictions name the visit, and the report counts people too', async () => {
  const out = folderWith()('out');
  await run(single({ visit: all, validation: { outer: { type: 'k-fold', folds: 3 } } }), { out, threads: 1 });
  const [header, ...lines] = readFileSync(`${out}/predictions.csv`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  expect(header.slice(6, 9)).toEqual(['fold', 'id', 'visit']);
  expect(new Set(lines.map((cells) => cells.slice(6, 8).join())).size).toBe(24);
  expect(readFileSync(`${out}/methods.md`, 'utf8')).toMatch(/comprised 47 visits of 24 people \([^)]*\)\. Each/);
  expect(readFileSync(`${out}/report.html`, 'utf8')).toContain('With 12 people in the smaller class');
  const model = `${out}/models/dx.all.logistic.json`;
  expect(await refusal(() => predict(model, { rows: visits }))).toContain('--visit session=all');
  const slip = { visit: { column: 'sesion', keep: 1 } };
  expect(await refusal(() => predict(model, { rows: visits }, slip))).toContain('Did you mean "session"');
  const { predictions } = await predict(model, { rows: visits }, { visit: all });
  expect(predictions.map(({ visit }) => visit)).toEqual(visits.map(({ session }) => session));
});

test('extracted tables name the visit, and people are counted once', async () => {
  const [table] = (await extract(single({ visit: all }), { out: folderWith({})('out') })).modalities;
  expect(table).toMatchObject({ analysed: 47, people: 24 });
  expect(readFileSync(table.path, 'utf8')).toMatch(/^id,visit,a\np1000,ses-01,/);
});

test.skipIf(!hasSharedData)('a BIDS phenotype table with sessions and bare labels gives the clean result', async () => {
  const file = sharedData('first-episode/ds003944/phenotype/wasi.tsv');
  const [header, ...lines] = readFileSync(file, 'utf8').trim().split(/\r?\n/);
  const long = [
    `${header}\tsession_id`,
    ...lines.flatMap((line) => [`${line.replace(/\t\d+/, '\t0')}\tses-02`, `${line}\tses-01`]),
  ];
  const study = (table, keys) => ({
    participants: sharedData('first-episode/ds003944/participants.tsv'),
    outcome: { column: 'type', positive: 'psychosis' },
    modalities: { wasi: { file: table } },
    ...keys,
  });
  const path = folderWith({ 'wasi.tsv': long.join('\n').replaceAll('sub-', '') });
  const own = await mainOf(
    study(path('wasi.tsv'), { match_ids: 'loose', visit: { column: 'session_id', keep: 'ses-01' } }),
  );
  expect(featuresOf(own.analysis.main)).toEqual(featuresOf((await mainOf(study(file))).analysis.main));
});
