import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { audit, checkContracts, predict, run, studyJsonSchema, validate } from '../../dist/index.js';
import { psymark, scratchFolders } from '../support/cli.ts';
import { folderWith, simulatedPeople } from '../support/studies.ts';

const scratch = scratchFolders();
const page = readFileSync(new URL('../../docs/plugins.md', import.meta.url), 'utf8');
const block = (language) => page.split(`\`\`\`${language}\n`)[1].split('```')[0];

test('the example runs as the docs show it, alike on one thread and on two', async () => {
  const folder = scratch();
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  writeFileSync(join(folder, 'centroid.mjs'), block('js'));
  writeFileSync(join(folder, 'study.yaml'), block('yaml'));
  const commands = block('sh').trim().split('\n');
  for (const line of commands) expect(await psymark(folder, ...line.split(' ').slice(1))).toMatchObject({ status: 0 });
  expect(JSON.parse(read('results/results.json')).summaries[0].headline.verdict).toBe('above-chance');
  expect(read('results/methods.md')).toContain('soft-thresholded differences (shrinkage = 0 or 0.1 or 0.3)');
  expect(read('results/results.json')).not.toContain(folder);

  for (const threads of ['1', '2']) {
    await psymark(folder, 'run', 'study.yaml', '--plugin', 'centroid.mjs', '--threads', threads, '--out', threads);
    expect(read(`${threads}/results.json`)).toBe(read('results/results.json'));
  }
  const unnamed = await psymark(folder, 'run', 'study.yaml', '--out', 'unnamed');
  expect(unnamed).toMatchObject({ status: 2, stderr: expect.stringContaining('--plugin') });
});

const people = { rows: simulatedPeople(60) };
const studyWith = (learner, column = 'dx') => ({
  participants: people,
  id: 'pid',
  outcome: { column, ...(column === 'dx' && { positive: 'SZ' }) },
  modalities: { m: { columns: ['a', 'b'] } },
  models: { own: { learner } },
  validation: { outer: { type: 'k-fold', folds: 3 }, inner: { type: 'k-fold', folds: 3 } },
});

/** A learner that scores by the first feature, with these keys changed. */
const pluginWith = (keys = '', before = '') => `${before}
export default ({ learner, z }) => learner({ type: 'first', summary: 'the first feature', outcomes: ['binary'],
  options: { sign: z.number().default(1) }, fit: (_, { sign }) => ({ sign }), predict: ({ sign }, row) => sign * row[0], ${keys} });`;

test('a grid is tuned, and an ensemble takes the learner as its base', async () => {
  const plugins = [pathToFileURL(folderWith({ 'p.mjs': pluginWith() })('p.mjs')).href];
  const tuned = await run(studyWith({ type: 'first', sign: [-1, 1] }), { plugins });
  expect(tuned.folds.filter(({ model }) => model === 'own').map(({ settings }) => settings.sign)).toEqual([1, 1, 1, 1]);
  const bagged = await run(studyWith({ type: 'bagging', base: 'first', bags: 2 }), { plugins, threads: 2 });
  expect(bagged.models[0].plugins).toMatchObject([{ file: 'p.mjs', types: ['first'] }]);
  const audited = await audit(studyWith({ type: 'first', sign: [-1, 1] }), { plugins, threads: 2 });
  expect(audited.rows.map(({ shortcut }) => shortcut)).toContain('tune-on-test');
  await expect(run(studyWith({ type: 'first', sing: 1 }), { plugins })).rejects.toThrow('Did you mean "sign"?');
  expect(JSON.stringify(studyJsonSchema())).not.toContain('the first feature');
});

test('a model needs its plugin to be named again, even in the process that fitted it', async () => {
  const path = folderWith({ 'p.mjs': pluginWith(), 'edited.mjs': pluginWith('', '// Edited.') });
  const plugins = [path('p.mjs')];
  const [model] = (await run(studyWith('first'), { plugins })).models;
  await expect(predict(model, people)).rejects.toThrow('needs "first" from the plugin "p.mjs"');
  expect((await validate(model, people, { plugins })).warnings).toEqual([]);
  expect((await predict(model, people, { plugins: [path('edited.mjs')] })).warnings[0]).toContain('other content');
});

test('calls that overlap each have their own plugin', async () => {
  const path = folderWith({ 'up.mjs': pluginWith(), 'other.mjs': pluginWith('predict: (_, row) => row[1]') });
  const aucWith = async (file) => (await run(studyWith('first'), { plugins: [path(file)] })).metrics[0].estimate;
  const together = await Promise.all(['up.mjs', 'other.mjs'].map(aucWith));
  expect(together).toEqual([await aucWith('up.mjs'), await aucWith('other.mjs')]);
  expect(together[0]).toBeGreaterThan(together[1]);
});

test('an edit to a file that the plugin imports makes another study of it', async () => {
  const path = folderWith({
    'p.mjs': pluginWith('', "import './helper.mjs';"),
    'helper.mjs': '',
    'study.json': JSON.stringify({ ...studyWith('first'), participants: 'people.csv' }),
    'people.csv': [Object.keys(people.rows[0]), ...people.rows.map(Object.values)].join('\n'),
  });
  const again = () => psymark(path(), 'run', 'study.json', '--plugin', 'p.mjs', '--out', 'out');
  expect([(await again()).status, (await again()).status]).toEqual([0, 0]);
  writeFileSync(path('helper.mjs'), '// Edited.');
  expect(await again()).toMatchObject({ status: 2, stderr: expect.stringContaining('--overwrite') });
});

test('a study cannot name code to run', async () => {
  const path = folderWith({
    'p.mjs': "import fs from 'node:fs'; fs.writeFileSync(new URL('ran', import.meta.url), '');",
  });
  await expect(run({ ...studyWith('first'), plugins: [path('p.mjs')] })).rejects.toThrow(
    '"plugins" is not a known key',
  );
  expect(existsSync(path('ran'))).toBe(false);
});

test.each([
  ['export default {', 'could not be loaded'],
  ['export const other = 1;', 'gives no step or learner'],
  [pluginWith("type: 'logistic'"), '"logistic" is taken'],
  [pluginWith('outcomes: []'), 'first, outcomes'],
  [pluginWith('fit: undefined'), 'no function named fit'],
  [pluginWith('predict: () => NaN'), 'Its predict gave [NaN]'],
  [pluginWith('fit: () => ({ sign: 1, more: new Float64Array(1) })'), 'cannot be saved'],
])('a faulty plugin is refused with its fault, %#', async (source, message) => {
  const running = run(studyWith('first'), { plugins: [folderWith({ 'p.mjs': source })('p.mjs')] });
  await expect(running).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining(message) });
});

test.each([
  ['fit: ({ random }) => ({ sign: random.uniform() })', undefined],
  ["outcomes: ['multi-class'], predict: (_, row) => [...row.slice(0, 3)]", undefined],
  ["outcomes: ['continuous']", undefined],
  ['fit: () => ({ sign: Math.random() })', 'held-out rows'],
  ['predict: (state, row) => row[0] * state.sign++', 'a row alone'],
])('the contracts judge a learner with %s', async (keys, broken) => {
  const checked = await checkContracts(folderWith({ 'p.mjs': pluginWith(keys) })('p.mjs'));
  expect(checked).toHaveLength(5);
  expect(checked.find(({ failure }) => failure)?.contract).toEqual(broken && expect.stringContaining(broken));
});
