import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { indices } from '../../src/base/arrays.ts';
import { randomFrom } from '../../src/base/random.ts';
import { extract } from '../../src/commands/extract.ts';
import { packCalls } from '../../src/genetics/formats/calls.ts';
import { CallPlanes } from '../../src/genetics/qc/call-planes.ts';
import { outliersAmong } from '../../src/genetics/qc/loadings.ts';
import { checkMainCohort } from '../../src/genetics/qc/main-cohort.ts';
import { emptyMarkers, joinMarkers } from '../../src/genetics/qc/markers.ts';
import { qcSettings } from '../../src/genetics/qc/settings.ts';
import { correlation } from '../../src/stats/moments.ts';
import { psymark } from '../support/cli.ts';
import { folderWith, loadStudy, refusal } from '../support/studies.ts';
import { idsOf, rewritten, simulatedVariants, tsv, vcfOf } from './cohorts.ts';
import { open, workplace } from './genotype-files.ts';

const PEOPLE = 120;
const IDS = idsOf(PEOPLE);
/** Places among the people. */
const [PARENT, CHILD, TWIN, OTHER_TWIN, POOR, MISLABELLED, DISTANT] = [0, 2, 4, 6, 8, 10, 12];
const isMale = (person) => person % 4 < 2;
const isMaleAsStated = (person) => isMale(person) !== (person === MISLABELLED);

/** Two populations, the even and the odd, with one person for each way of failing, and then one variant for each. */
function cohort(seed) {
  const [population, random] = [randomFrom(['populations']), randomFrom([seed])];
  const variants = Array.from(indices(3600), (index) => {
    const chromosome = index < 3300 ? 21 + Number(index >= 1650) : 'X';
    const [base, gap, far] = [0.3 + 0.4 * population.uniform(), 0.3 * population.uniform() - 0.15, population.below(2)];
    const draw = (person) =>
      Number(random.uniform() < (person === DISTANT ? 0.05 + 0.9 * far : base + (person % 2 ? gap : -gap)));
    const alleles = IDS.map((_, person) => [draw(person), draw(person)]);
    if (chromosome !== 'X') [alleles[CHILD][0], alleles[OTHER_TWIN]] = [alleles[PARENT][0], alleles[TWIN]];
    const copies = alleles.map(([first, second], person) => {
      if (random.uniform() < (person === POOR ? 0.2 : person === PARENT || person === TWIN ? 0.02 : 0.001))
        return Number.NaN;
      return chromosome === 'X' && (isMale(person) || person === DISTANT) ? 2 * first : first + second;
    });
    return { id: `rs${index + 1}`, chromosome, position: 3e6 + 1000 * index, ref: 'A', alt: 'C', copies };
  });
  variants[10].copies = variants[10].copies.map((count, person) => (person % 10 === 1 ? Number.NaN : count));
  variants[11].copies = IDS.map(() => 0);
  variants[12].copies = IDS.map(() => 1);
  return variants;
}

const people = (more = () => ({})) => ({
  rows: IDS.map((id, person) => ({
    id,
    dx: person % 3 ? 'SZ' : 'HC',
    sex: isMaleAsStated(person) ? 'M' : 'F',
    ...more(person),
  })),
});
const MAIN = vcfOf(cohort(1), IDS);
const LOCI = tsv([['id'], ['rs1'], ['rs2'], ['rs3']]);

function studyIn(path, qc = {}, more = {}) {
  return {
    participants: people(),
    id: 'id',
    outcome: { column: 'dx', positive: 'SZ' },
    modalities: { genes: { type: 'variants', genotypes: path('a.vcf'), list: path('loci.tsv'), qc } },
    models: { ridge: { learner: { type: 'logistic', C: 1 } } },
    validation: { outer: { type: 'k-fold', folds: 2 } },
    ...more,
  };
}

async function extracted(qc, more, vcf = MAIN) {
  const path = folderWith({ 'a.vcf': vcf, 'loci.tsv': LOCI });
  const { modalities, warnings } = await extract(studyIn(path, qc, more), { out: path('out') });
  const [{ excluded, quality }] = modalities;
  return {
    reasons: Object.fromEntries(excluded.map(({ id, reason }) => [IDS.indexOf(id), reason])),
    quality,
    warnings,
    path,
  };
}

const axesIn = (path) =>
  new Map(
    readFileSync(path('out/genes.covariates.csv'), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(','))
      .map(([id, ...scores]) => [IDS.indexOf(id), scores.map(Number)]),
  );

const FAILING = {
  [POOR]: 'too many missing genotypes',
  [MISLABELLED]: 'genetic sex differs from stated sex',
  [DISTANT]: 'ancestry outlier',
};
const RELATIVE = 'relative of another participant';

test.each([{}, { ancestry: 'mds', king: 'none', pi_hat: 0.25, hwe: 0.001, hwe_test: 'two-sided' }])(
  'with %o, each fault is found',
  async (qc) => {
    const { reasons, quality, path } = await extracted(qc);
    expect(reasons).toEqual({ ...FAILING, [PARENT]: RELATIVE, [TWIN]: RELATIVE });
    expect(quality.flows[1].losses.map(({ count }) => Math.sign(count))).toEqual([0, 1, 1, 1]);
    expect(quality.findings.join(' ')).toContain('duplicates or identical twins: 1; first degree: 1');
    expect(JSON.stringify(quality)).not.toMatch(/"p\d+"/);
    const axes = [...axesIn(path)];
    expect(
      Math.abs(
        correlation(
          axes.map(([person]) => person % 2),
          axes.map(([, scores]) => scores[0]),
        ),
      ),
    ).toBeGreaterThan(0.99);
  },
);

test.each(['pca', 'mds'])('relatives of one family stay, and %s projects a twin onto the other', async (ancestry) => {
  const family = (person) => ({ family: person === TWIN || person === OTHER_TWIN ? 'twins' : `f${person}` });
  const { reasons, warnings, path } = await extracted(
    { ancestry, axes: 13 },
    { participants: people(family), family: 'family' },
  );
  expect(reasons).toEqual({ ...FAILING, [PARENT]: RELATIVE });
  expect(warnings.join()).toMatch(/relatives who share no declared family \(1\)/);
  const axes = axesIn(path);
  expect(axes.get(TWIN)).toHaveLength(13);
  for (const [axis, score] of axes.get(TWIN).entries())
    expect(Math.abs(score - axes.get(OTHER_TWIN)[axis])).toBeLessThan(0.15);
});

test.each([{}, { king: 'none', pi_hat: 0.25 }])('with %o, relatives who lack different calls are found', async (qc) => {
  const lacking = cohort(1).map((variant, index) => ({
    ...variant,
    copies: variant.copies.with([PARENT, CHILD, POOR][index % 3], Number.NaN),
  }));
  const { reasons } = await extracted({ ...qc, person_missing: 'none', ancestry: 'none' }, {}, vcfOf(lacking, IDS));
  expect([reasons[PARENT], reasons[CHILD]]).toContain(RELATIVE);
});

test('stated sex is not read when it is the outcome', async () => {
  const { reasons } = await extracted({}, { outcome: { column: 'sex', positive: 'M' } });
  expect(reasons[MISLABELLED]).toBeUndefined();
});

test('badly imputed variants are dropped, and uncertain calls count as missing only when asked', async () => {
  const cell = (person, sure) =>
    ['1,0,0', '0,1,0', '0,0,1', '0,1,0'][person % 4].replace('0,1,0', sure || person % 8 > 1 ? '0,1,0' : '0.25,0.75,0');
  const variants = [true, false, true].map((sure, index) => ({
    ...{ id: `rs${index + 1}`, chromosome: 1, position: index + 1, ref: 'A', alt: 'C', format: 'GP' },
    calls: IDS.map((_, person) => (index === 2 ? '0.3,0.4,0.3' : cell(person, sure))),
  }));
  const lossesWith = async (qc) =>
    (await extracted(qc, {}, vcfOf(variants, IDS))).quality.flows[1].losses.map(({ count }) => count);
  expect(await lossesWith({})).toEqual([1, 0, 0, 0]);
  expect(await lossesWith({ hard_calls: 0.8 })).toEqual([1, 1, 0, 0]);
});

test('another cohort is projected with frozen loadings, whatever its strand, alleles and array', async () => {
  const other = rewritten(cohort(1)).filter((_, index) => index % 5 !== 4);
  const path = folderWith({ 'a.vcf': MAIN, 'b.vcf': vcfOf(other, idsOf(PEOPLE, 'q')), 'loci.tsv': LOCI });
  const participants = people((person) => ({ id: `q${person + 1}` }));
  const external = { again: { participants, modalities: { genes: { genotypes: path('b.vcf') } } } };
  const [{ analysis }] = (await loadStudy(studyIn(path, {}, { covariates: ['ancestry_1'], external }))).analyses;
  const [main, again] = [analysis.main, analysis.external[0]].map(
    ({ rows }) => rows.variables.get('ancestry_1').values,
  );
  // Relatives stay, and so does the outlier, whose ancestry the final axes know nothing of.
  const same = again.filter((_, person) => ![PARENT, TWIN, DISTANT - 2].includes(person));
  expect(same).toHaveLength(main.length);
  expect(Math.max(...same.map((score, person) => Math.abs(score - main[person])))).toBeLessThan(0.1);
});

test('outliers are sought on the distinct axes alone, unless all are asked for', () => {
  const found = { axes: [Float64Array.of(7, 0, 0), Float64Array.of(0, -7, 0)], distinct: 1 };
  const outliers = (qc) => [...outliersAmong(indices(3), found, qcSettings.parse(qc))];
  expect([{}, { outlier_axes: 'all' }].map(outliers)).toEqual([[0], [0, 1]]);
});

test('too many markers are thinned evenly, each with its own calls and counts', () => {
  const parts = [0, 1, 2].map((part) => {
    const markers = emptyMarkers(100_000, 1);
    markers.variants.set(indices(100_000).map((row) => 100_000 * part + row));
    markers.calls.set(markers.variants);
    markers.counts.set(markers.counts.map((_, at) => markers.variants[Math.floor(at / 3)]));
    return markers;
  });
  const { variants, calls, counts } = joinMarkers(parts, 1);
  expect(variants).toHaveLength(200_000);
  const isRight = (variant, row) =>
    Math.abs(variant - 1.5 * row) <= 2 && calls[row] === variant % 256 && counts[3 * row + 2] === variant;
  expect(variants.every(isRight)).toBe(true);
});

test('people are found where PLINK has joined their FID and IID', async () => {
  const joined = IDS.map((id, person) => `${person % 2 ? id : `family_${person}`}_${id}`);
  const path = folderWith({ 'a.vcf': vcfOf(cohort(1).slice(0, 5), joined), 'loci.tsv': LOCI });
  const { modalities } = await extract(studyIn(path, 'none'), { out: path('out') });
  expect(modalities[0].people).toBe(PEOPLE);
});

test('a run adjusts for ancestry, draws the checks without ids, and its model predicts from genotypes', async () => {
  const steps = ['impute', 'regress-out'];
  const study = studyIn(
    (name) => name,
    {},
    {
      participants: 'people.tsv',
      covariates: ['ancestry_1', 'ancestry_2'],
      models: { ridge: { steps, learner: { type: 'logistic', C: 1 } } },
    },
  );
  const table = tsv([['id', 'dx', 'sex'], ...people().rows.map(Object.values)]);
  const path = folderWith({
    'a.vcf': MAIN,
    'loci.tsv': LOCI,
    'people.tsv': table,
    'study.json': JSON.stringify(study),
  });
  expect((await psymark(path(), 'run', 'study.json', '--out', 'out')).status).toBe(0);
  const report = readFileSync(path('out/report.html'), 'utf8');
  for (const title of ['Flow of people', 'Flow of variants', 'Ancestry, axes 1 and 2', 'Relatedness', 'Sex check'])
    expect(report).toContain(title);
  expect(report).not.toMatch(/\bp1\d\d\b/);
  expect(
    (await psymark(path(), 'predict', 'out/models/dx.all.ridge.json', 'study.json', '--out', 'new.csv')).status,
  ).toBe(0);
  expect(readFileSync(path('new.csv'), 'utf8').trim().split('\n')).toHaveLength(1 + PEOPLE - 2);
});

test('pruning goes by r² itself, however many calls are missing', () => {
  const [random, count, rows] = [randomFrom(['linkage']), 4101, 60];
  const [calls, stride] = [new Uint8Array(rows * 1026), 1026];
  const copies = [];
  for (let row = 0; row < rows; row++) {
    const [frequency, missing] = [random.uniform() ** 2, 0.2 * random.uniform() ** 4];
    const fresh = () => Number(random.uniform() < frequency) + Number(random.uniform() < frequency);
    copies.push(
      Array.from(indices(count), (at) =>
        random.uniform() < missing
          ? Number.NaN
          : row % 6 && random.uniform() < 0.8
            ? copies[row - 1][at] || 0
            : fresh(),
      ),
    );
    packCalls(copies[row], calls, row * stride);
  }
  using planes = new CallPlanes(rows, count, indices(count));
  planes.add(calls, rows);
  for (let row = 2; row < rows; row++) {
    const both = indices(count).filter((at) => !Number.isNaN(copies[row][at] + copies[row - 2][at]));
    const r2 = correlation(...[row, row - 2].map((one) => Array.from(both, (at) => copies[one][at]))) ** 2;
    const keptAt = (limit) => planes.prune(Int32Array.of(row - 2, row), { window: 2, step: 1, r2: limit }).length;
    expect([0.999999 * r2, 1.000001 * r2].map(keptAt)).toEqual([1, 2]);
  }
});

describe('bad input', () => {
  const few = vcfOf(cohort(1).slice(0, 5), IDS);
  test.each([
    [
      'ids that match nobody',
      {},
      {},
      vcfOf(cohort(1).slice(0, 5), idsOf(PEOPLE, 'x')),
      /None of its ids \("x1".*\n.*same cohort/,
    ],
    ['an id twice', {}, {}, few.replace('\tp2\t', '\tp1\t'), /Two people have the id "p1"/],
    ['a column of sex that is not there', { sex: 'gender' }, {}, few, /no column "gender"/],
    ['filters that leave nothing', { maf: 0.5 }, {}, few, /No variant passes/],
    [
      'shuffled people',
      {},
      { participants: people((person) => ({ sex: person % 3 ? 'M' : 'F' })) },
      MAIN,
      /ids or rows are mixed up/,
    ],
  ])('%s', async (_, qc, more, vcf, message) => {
    expect(await refusal(() => extracted(qc, more, vcf))).toMatch(message);
  });

  test('an axis that too few variants cannot give', async () => {
    const path = folderWith({ 'a.vcf': few, 'loci.tsv': LOCI });
    expect(await refusal(() => loadStudy(studyIn(path, {}, { covariates: ['ancestry_1'] })))).toMatch(
      /Ancestry was not estimated/,
    );
  });
});

test('threads, which one batch hands on to the next, change nothing', async () => {
  const [variants, ids] = [simulatedVariants(2400, 450), idsOf(450)];
  const path = folderWith({
    'chr1.vcf': vcfOf(variants.slice(0, 1200), ids),
    'chr2.vcf': vcfOf(variants.slice(1200), ids),
  });
  const genotypes = await open(path('chr{chr}.vcf'));
  const [alone, together] = [1, 2].map((threads) => async () => {
    const runBatch = (extractor, batch) => workplace('.', threads).runBatch(extractor, { ...batch, isSmall: false });
    const subjects = { genotypes, samples: indices(450), sexes: new Map(), runBatch };
    const { axes, pairs, fates, leftOut } = await checkMainCohort(subjects, qcSettings.parse({}));
    return { axes, pairs, fates, leftOut };
  });
  const expected = await alone();
  expect([expected.axes.length, expected.pairs.length]).toEqual([10, 225]);
  expect(await together()).toEqual(expected);
});
