import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { randomFrom } from '../../src/base/random.ts';
import { lockFolder } from '../../src/exec/folder/lock.ts';
import { storeIn } from '../../src/exec/folder/store.ts';
import { extract, run, status } from '../../src/index.ts';
import { folderWith, refusal } from '../support/studies.ts';
import { contentsOf, plainRunOf, start, studyFiles, studyFolder, until } from './support.ts';

const RUN = ['run', 'study.yaml', '--out', 'out'];
const isLinux = process.platform === 'linux';

async function expectToResume(path) {
  await run(path('study.yaml'), { out: path('out'), threads: 1 });
  expect(contentsOf(path('out'))).toEqual(await plainRunOf(path));
}

test('a run that is killed at twenty random moments, while it replaces other results, resumes to the same files', async () => {
  const other = studyFiles(0, { models: { other: { learner: 'logistic' } } })['study.yaml'];
  const path = folderWith({ ...studyFiles(4), 'other.yaml': other });
  await run(path('other.yaml'), { out: path('before') });
  const replace = (out, env) => {
    cpSync(path('before'), path(out), { recursive: true });
    return start(path(), ['run', 'study.yaml', '--out', out, '--overwrite'], { env });
  };
  const calls = Number((await replace('whole', { COUNT_CALLS: '1' })).stderr.trim().split('\n').at(-1));
  const [before, whole] = ['before', 'whole'].map((name) => contentsOf(path(name)));
  const random = randomFrom(['kills']);
  for (let round = 0; round < 20; round++) {
    const out = path(`out${round}`);
    expect((await replace(`out${round}`, { KILL_AT_CALL: String(1 + random.below(calls)) })).status).toBe('SIGKILL');
    // Without `overwrite` too, the folder is never taken for finished while it holds a file of the other run.
    await run(path('study.yaml'), { out }).catch(() => {
      expect(readFileSync(`${out}/results.json`, 'latin1')).toBe(before['results.json']);
      return run(path('study.yaml'), { out, overwrite: true });
    });
    expect(contentsOf(out)).toEqual(whole);
  }
});

test('a crashed thread is reported, and the run resumes', async () => {
  const path = studyFolder(30);
  const crashed = await start(path(), [...RUN, '--threads', '2'], { env: { CRASH_THREAD: '1' } });
  expect(crashed).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: A thread crashed/m) });
  await expectToResume(path);
});

test.skipIf(!isLinux)('a write that is cut short leaves no part of a file, and the run resumes', async () => {
  const path = studyFolder(0);
  const failed = await start(path(), RUN, { ulimit: '-f 60' });
  expect(failed).toMatchObject({ status: 1, stderr: expect.stringContaining('Make room') });
  expect(existsSync(path('out/report.html'))).toBe(false);
  expect((await status(path('out'))).state).toBe('failed');
  await expectToResume(path);
});

test.skipIf(!isLinux)('a folder that not even root can make is refused', async () => {
  const refused = await start(studyFolder(0)(), ['run', 'study.yaml', '--out', '/proc/psymark/out']);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/No folder can be made.*--out/s) });
});

test.skipIf(!isLinux).each([2_500_000, 4_000_000])('it runs within %i KB of address space', async (limit) => {
  const path = studyFolder(30);
  expect((await start(path(), [...RUN, '--threads', '2'], { ulimit: `-v ${limit}` })).status).toBe(0);
  await expectToResume(path);
});

test.skipIf(!isLinux).each([
  ['SIGINT', '', 130],
  ['SIGINT', '-v 4000000', 130],
  ['SIGKILL', '-v 4000000', 'SIGKILL'],
])('%s with the limit "%s" stops all of a run that held its folder', async (signal, ulimit, exit) => {
  const path = studyFolder(100_000);
  const running = start(path(), [...RUN, '--threads', '1'], { ulimit });
  await until(() => existsSync(path('out/.psymark/status.json')));
  expect((await status(path('out'))).state).toBe('running');
  expect(await refusal(() => extract(path('study.yaml'), { out: path('out') }))).toMatch(/Another run .*process \d+/);
  running.kill(signal);
  expect((await running).status).toBe(exit);
  await until(async () => (await status(path('out'))).state === 'stopped');
});

test.each([
  ['data', { 'people.csv': studyFiles(4)['people.csv'].replace('p1000,HC', 'p1000,SZ') }],
  ['settings', studyFiles(4, { seed: 2 })],
])('work that was stored for other %s is not used', async (_, changed) => {
  const path = studyFolder(4);
  const controller = new AbortController();
  const onProgress = ({ fraction }) => fraction > 0.9 && controller.abort();
  await expect(run(path('study.yaml'), { out: path('out'), signal: controller.signal, onProgress })).rejects.toThrow();
  for (const [name, content] of Object.entries(changed)) writeFileSync(path(name), content);
  await expectToResume(path);
});

test('stopping while results are on their way from threads raises nothing but the reason', async () => {
  const path = studyFolder(4);
  const controller = new AbortController();
  const onProgress = ({ fraction }) => {
    if (fraction < 0.3 || controller.signal.aborted) return;
    // Holds this thread, so that the others' results queue up.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
    controller.abort('enough');
  };
  await expect(run(path('study.yaml'), { threads: 2, signal: controller.signal, onProgress })).rejects.toBe('enough');
});

test('a stored result with a hole in it is not used', () => {
  const path = folderWith();
  const store = storeIn(path());
  store.write(0, new Float64Array(100).fill(1));
  const file = path(readdirSync(path())[0]);
  writeFileSync(file, readFileSync(file).fill(0, 200, 300));
  expect(store.read(0)).toBeUndefined();
});

test('a file of the user under the name of a model stays, and so does the work', async () => {
  const path = folderWith({ ...studyFiles(0), 'out/models/dx.all.l.json': 'mine' });
  expect(await refusal(() => run(path('study.yaml'), { out: path('out') }))).toContain('--overwrite');
  expect(await refusal(() => run(path('study.yaml'), { out: path('out') }))).toContain('--overwrite');
  expect(readFileSync(path('out/models/dx.all.l.json'), 'utf8')).toBe('mine');
  expect(existsSync(path('out/.psymark/run-jobs'))).toBe(true);
});

test('a model that was edited is neither taken for finished nor replaced unasked', async () => {
  const path = studyFolder(0);
  const again = (overwrite) => run(path('study.yaml'), { out: path('out'), overwrite });
  await again();
  writeFileSync(path('out/models/dx.all.l.json'), 'mine');
  expect(await refusal(again)).toMatch(/changed.*dx.all.l.json.*--overwrite/s);
  await again(true);
  await expectToResume(path);
});

describe('the lock', () => {
  function claimFromElsewhere(path, secondsAgo) {
    mkdirSync(path('.psymark/lock'), { recursive: true });
    const claim = path('.psymark/lock/0123-77-5-abcd');
    writeFileSync(claim, 'process 77 on node9');
    utimesSync(claim, new Date(), Date.now() / 1000 - secondsAgo);
    return claim;
  }

  test('goes to one of several that ask at once, and is then free again', async () => {
    const path = folderWith();
    const tries = await Promise.allSettled([1, 2, 3].map(() => lockFolder(path())));
    const held = tries.filter(({ status }) => status === 'fulfilled');
    expect(held).toHaveLength(1);
    await held[0].value.release();
    await (await lockFolder(path())).release();
  });

  test("respects another machine's claim while it is renewed", async () => {
    const path = folderWith();
    const claim = claimFromElsewhere(path, 0);
    const renewal = setInterval(() => writeFileSync(claim, 'process 77 on node9', { flag: 'r+' }), 50);
    onTestFinished(() => clearInterval(renewal));
    expect(await refusal(() => lockFolder(path()))).toContain('process 77 on node9');
  });

  test('takes over one that lapses', async () => {
    const path = folderWith();
    const claim = claimFromElsewhere(path, 59.5);
    await (await lockFolder(path())).release();
    expect(existsSync(claim)).toBe(false);
  });

  test('keeps a run that lost it from writing', async () => {
    const path = studyFolder(0);
    const onProgress = () => rmSync(path('out/.psymark/lock'), { recursive: true, force: true });
    await expect(run(path('study.yaml'), { out: path('out'), onProgress })).rejects.toThrow('took this folder over');
    expect(readdirSync(path('out'))).toEqual(['.psymark']);
  });
});
