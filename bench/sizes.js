// Prints the tables of docs/large-studies.md: `node bench/sizes.js`, or with the names of some protocols.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { simulate } from '../dist/index.js';
import { pathOf, timed } from './measure.js';

const PERMUTATIONS = 1000;
const CORES = [100, 1000];
const LEAST_SHARE = 0.01;

/**
 * `folds` is of one repeat, and so of a permutation. At one and at ten times the size, a slice has the final fit and so
 * many `splits`, with a `share` of each learner's `rounds` or of the outcomes. `together` permutations make one job.
 */
const PAPERS = {
  'multisite-fusion': { folds: 8, repeats: 1, splits: [4, 1], together: 16 },
  'connectome-radiomics': { folds: 5, repeats: 200, splits: [40, 2] },
  'genotype-phenotype': { folds: 10, repeats: 3, splits: [1, 1], rounds: 'trees', share: [0.2, 0.05] },
  'multimodel-proteomics': { folds: 10, repeats: 1, splits: [1, 1], rounds: 'repeats', share: [1, 0.2] },
  'functional-outcome': { folds: 10, repeats: 10, splits: [1, 1], rounds: 'outcomes', share: [1, 0.5] },
};

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

function sliceOf(study, { folds, rounds }, splits, share) {
  const shorter = ({ learner, ...model }) => ({
    ...model,
    learner: learner[rounds] ? { ...learner, [rounds]: Math.round(learner[rounds] * share) } : learner,
  });
  return {
    ...study,
    ...(rounds === 'outcomes' && { outcomes: study.outcomes.slice(0, study.outcomes.length * share) }),
    models: mapValues(study.models, shorter),
    validation: { ...study.validation, outer: { type: 'holdout', test: 1 / folds, repeats: splits } },
  };
}

/** As many predictions as the whole study makes, from models that take no time: what is left is the merge. */
function standInFor(study) {
  const learner = study.outcomes ? 'risk-score' : { type: 'logistic', C: 1 };
  const { external, enrichment, outcome_steps, ...rest } = study;
  return {
    ...rest,
    ...(outcome_steps && { outcome_steps: ['standardize'] }),
    modalities: { age: { columns: ['age'] } },
    feature_sets: mapValues(study.feature_sets ?? { all: [] }, () => ['age']),
    models: mapValues(study.models, () => ({ learner })),
  };
}

async function stagesOf(study, path) {
  writeFileSync(`${path}.json`, JSON.stringify(study));
  const { stdout, megabytes } = await timed(process.execPath, [pathOf('stages.js'), `${path}.json`, `${path}.out`]);
  return { ...JSON.parse(stdout), megabytes };
}

/** Much of a slice's work does not grow with its trees or repeats, so the line is drawn through a second, with a hundredth. */
async function wholeFit(slice, share, { rounds }, sliceAt) {
  if (share === 1 || rounds === 'outcomes') return slice.fit / share;
  const least = await sliceAt(LEAST_SHARE);
  return least.fit + ((slice.fit - least.fit) * (1 - LEAST_SHARE)) / (share - LEAST_SHARE);
}

async function measure(name, paper, size, people, folder) {
  const { study: file, n } = await simulate(name, { out: folder, n: people });
  const { analyses, audit, ...study } = parse(readFileSync(file, 'utf8'));
  const [splits, share] = [paper.splits[size], paper.share?.[size] ?? 1];
  const sliceAt = (own) => stagesOf(sliceOf(study, paper, splits, own), join(folder, `slice-${own}`));
  const slice = await sliceAt(share);
  const fit = await wholeFit(slice, share, paper, sliceAt);
  const standIn = await stagesOf(standInFor(study), join(folder, 'stand-in'));
  const trained = 1 - 1 / paper.folds;
  return {
    ...slice,
    people: n,
    slice: `${splits} of ${paper.folds * paper.repeats} splits${share < 1 ? `, ${100 * share}% of ${paper.rounds}` : ''}`,
    whole: slice.start + slice.load + slice.fit + slice.merge,
    merge: Math.max(slice.merge, standIn.merge),
    megabytes: Math.max(slice.megabytes, standIn.megabytes),
    split: (fit / (1 + splits * trained)) * trained,
    tasks: (study.outcomes?.length ?? 1) * Object.keys(study.feature_sets ?? { all: [] }).length,
  };
}

/** Every core starts once and takes whole jobs. Loading and the merge are on one core. */
function secondsOn(cores, { start, load, merge, split, tasks }, { folds, repeats, together = 1 }, permutations) {
  const total = split * (folds * repeats + folds / (folds - 1) + folds * permutations);
  const job = (split * folds * together) / tasks;
  return start + load + merge + (cores === 1 ? total : start + Math.ceil(total / job / cores) * job);
}

function inWords(seconds) {
  const units = [
    ['days', 86_400],
    ['h', 3600],
    ['min', 60],
  ];
  const [unit, length] = units.find(([, length]) => seconds >= 2 * length) ?? ['s', 1];
  return `${Number((seconds / length).toPrecision(2))} ${unit}`;
}

function printTable(header, rows) {
  for (const cells of [header, header.map(() => '---'), ...rows]) console.log(`| ${cells.join(' | ')} |`);
  console.log();
}

const [measured, estimated] = [[], []];
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PAPERS)) {
  const paper = PAPERS[name];
  for (let size = 0, people; size < 2; size++) {
    const folder = mkdtempSync(join(tmpdir(), 'psymark-sizes-'));
    const cost = await measure(name, paper, size, people, folder).finally(() => rmSync(folder, { recursive: true }));
    const row = [`\`${name}\``, cost.people.toLocaleString('en')];
    const times = [cost.whole, cost.load, cost.split, cost.merge].map(inWords);
    measured.push([...row, cost.slice, times[0], `${Math.round(cost.megabytes)} MB`, ...times.slice(1)]);
    const onCores = [1, ...CORES].map((cores) => secondsOn(cores, cost, paper, PERMUTATIONS));
    estimated.push([...row, ...[secondsOn(1, cost, paper, 0), ...onCores].map(inWords)]);
    people = 10 * cost.people;
  }
}
printTable(['Protocol', 'People', 'Slice', 'Its time', 'Peak memory', 'Loading', 'A whole split', 'Merge'], measured);
const permuted = `With ${PERMUTATIONS.toLocaleString('en')} permutations: one core`;
printTable(
  ['Protocol', 'People', 'One core', permuted, ...CORES.map((cores) => `${cores.toLocaleString('en')} cores`)],
  estimated,
);
