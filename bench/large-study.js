import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { max, mean } from 'd3-array';
import { writeImage } from '../dist/index.js';
import { psymark, python } from './measure.js';

const FACTORS = 20;
const SIGNALS = 50;
const SITES = 8;
const OUTER = 5;
export const INNER = 10;
const CORES = 2;
/** One person in this many lacks one cell. */
const GAP = 11;

/** Uniform on [−1, 1), by xorshift: a cohort takes 200 million draws. */
function uniformFrom(seed) {
  const state = Int32Array.of(seed);
  return () => {
    state[0] ^= state[0] << 13;
    state[0] ^= state[0] >>> 17;
    state[0] ^= state[0] << 5;
    return state[0] / 2 ** 31;
  };
}

/** Simulated people. Each feature has up to half its variance from a general factor and one of 20 others, as brain measures do. */
function* peopleOf({ people, features }) {
  const uniform = uniformFrom(12_345);
  const bell = () => uniform() + uniform() + uniform();
  const loadings = Float64Array.from({ length: features }, () => 0.35 + 0.35 * Math.abs(uniform()));
  const noise = loadings.map((loading) => Math.sqrt(3 * (1 - loading ** 2)));
  const slopes = Array.from({ length: SIGNALS }, () => 0.2 * bell());
  const cells = new Float32Array(features);
  for (let person = 0; person < people; person++) {
    const [site, age, sex] = [person % SITES, 45 + 10 * bell(), uniform() > 0 ? 'F' : 'M'];
    const general = bell() + 0.05 * site + 0.02 * (age - 45);
    const factors = Float64Array.from({ length: FACTORS }, () => Math.SQRT1_2 * (general + bell()));
    for (let at = 0; at < features; at++) cells[at] = 5 + loadings[at] * factors[at % FACTORS] + noise[at] * uniform();
    const score = slopes.reduce((total, slope, at) => total + slope * (cells[(7 * at) % features] - 5), 1.5 * bell());
    if (person % GAP === 0) cells[(person * 7919) % features] = Number.NaN;
    const folds = [person % OUTER, Math.floor(person / OUTER) % INNER];
    yield {
      id: `sub-${person}`,
      facts: [`site${site}`, age.toFixed(1), sex, Number(score > 0), score, ...folds],
      cells,
    };
  }
}

/** Writes cells between 0 and 10 to four decimals, each after a comma, and gives the length. */
function spell(cells, bytes) {
  let end = 0;
  for (let at = 0; at < cells.length; at++) {
    bytes[end++] = 44;
    if (Number.isNaN(cells[at])) continue;
    let digits = (Math.min(Math.max(cells[at], 0), 9.9999) * 1e4) | 0;
    for (let place = 5; place > 1; place--, digits = (digits / 10) | 0) bytes[end + place] = 48 + (digits % 10);
    bytes[end] = 48 + digits;
    bytes[end + 1] = 46;
    end += 6;
  }
  return end;
}

async function asTable(folder, features) {
  const file = openSync(join(folder, 'features.csv'), 'w');
  const bytes = new Uint8Array(7 * features + 1);
  writeSync(file, `id,${Array.from({ length: features }, (_, at) => `x${at + 1}`)}`);
  return {
    modality: { file: 'features.csv' },
    write(id, cells) {
      writeSync(file, `\n${id}`);
      writeSync(file, bytes, 0, spell(cells, bytes));
    },
    close: () => closeSync(file),
  };
}

async function asImages(folder, features) {
  const affine = [0, 1, 2].map((axis) => [0, 1, 2, 3].map((column) => (column === axis ? 2 : 0)));
  const write = (name, voxels) => writeImage(join(folder, name), { shape: [50, 50, features / 2500], affine, voxels });
  mkdirSync(join(folder, 'images'));
  await write('mask.nii', new Float32Array(features).fill(1));
  return {
    modality: { type: 'voxels', images: 'images/{id}.nii', mask: 'mask.nii', nan: 'zero' },
    write: (id, cells) => write(`images/${id}.nii`, cells),
  };
}

/** Writes a cohort whose features are a `table` or `images`, and gives the keys of a study that name it. */
export async function writeLargeCohort(folder, size) {
  const { modality, write, close } = await { table: asTable, images: asImages }[size.form](folder, size.features);
  const lines = ['id,site,age,sex,case,score,outer,inner'];
  for (const { id, facts, cells } of peopleOf(size)) {
    lines.push([id, ...facts].join());
    await write(id, cells);
  }
  close?.();
  writeFileSync(join(folder, 'people.csv'), lines.join('\n'));
  return { participants: 'people.csv', id: 'id', modalities: { x: modality } };
}

const LEARNERS = {
  l2: { title: 'L2 logistic', type: 'logistic', penalty: 'l2', C: [0.001, 0.01, 0.1, 1, 10, 100] },
  l1: { title: 'L1 logistic', type: 'logistic', penalty: 'l1', C: [0.001, 0.01, 0.1, 1, 10, 100] },
  svm: { title: 'Linear SVM', type: 'linear-svm', C: [0.0001, 0.001, 0.01, 0.1, 1, 10] },
  ols: { title: 'Least squares', type: 'linear-regression' },
};

export const CASES = { outcome: { column: 'case', positive: 1 }, metric: 'auc' };
export const NUMBERS = { outcome: { column: 'score' }, metric: 'rmse' };

/**
 * A row of the table for each peer. psymark runs whole. A peer runs one outer fold a core, with a `share` of the tuning,
 * and is scaled to all the tuning, all the folds and the final fit.
 */
export async function* rowsBeside(peers, folder, size, cohort, { name, title, learner, outcome, metric }) {
  const [file, out] = [`${name}.json`, name].map((path) => join(folder, path));
  const validation = { outer: { type: 'column', column: 'outer' }, inner: { type: 'column', column: 'inner' } };
  writeFileSync(file, JSON.stringify({ ...cohort, outcome, models: { model: { learner } }, validation }));
  const ours = await psymark('run', file, '--out', out, '--threads', CORES);
  const own = JSON.parse(readFileSync(join(out, 'results.json'), 'utf8')).folds.filter(
    ({ model }) => model === 'model',
  );
  for (const peer of peers) {
    const slice = await python(peer.script, folder, ...peer.args);
    const folds = JSON.parse(slice.stdout);
    const reading = slice.seconds - max(folds, ({ tuning, rest }) => tuning + rest);
    const fold = mean(folds, ({ tuning, rest }) => tuning / peer.share + rest);
    const scores = folds.map((theirs, at) => `${own[at][metric].toFixed(3)} / ${theirs[metric].toFixed(3)}`);
    yield {
      workload: `${title}, ${size.people.toLocaleString('en')} × ${size.features.toLocaleString('en')}`,
      ours,
      peerName: `${peer.name}, scaled`,
      peer: { seconds: reading + (fold * (OUTER + 1)) / CORES },
      target: 3,
      agreement: `${metric.toUpperCase()} of two folds ${scores.join(', ')}`,
    };
  }
}

/** Rows for learners on their default grids. A peer tunes on `inner` of the inner folds, and may be given `products`. */
export async function* largeRows(folder, size, peersOf) {
  const cohort = await writeLargeCohort(folder, size);
  for (const [name, given] of Object.entries(peersOf)) {
    const { title, ...learner } = LEARNERS[name];
    const peers = given.map(({ peerName, inner = INNER, products }) => ({
      name: peerName,
      script: 'large_linear.py',
      args: [name, JSON.stringify(learner.C ?? []), inner, ...(products ? ['products'] : [])],
      share: inner / INNER,
    }));
    yield* rowsBeside(peers, folder, size, cohort, { name, title, learner, ...(learner.C ? CASES : NUMBERS) });
  }
}
