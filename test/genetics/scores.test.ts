import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { indices, mean, sum } from '../../src/base/arrays.ts';
import { openGenotypes } from '../../src/genetics/formats/open.ts';
import { binsOf } from '../../src/genetics/scores/bins.ts';
import { clumpExtractor } from '../../src/genetics/scores/clump.ts';
import { extract, predict, run, simulate } from '../../src/index.ts';
import { featuresOf, folderWith, loadStudy, refusal } from '../support/studies.ts';
import {
  flipped,
  idsOf,
  participantsOf,
  rewritten,
  simulatedVariants,
  studyOf,
  swapped,
  tsv,
  vcfOf,
} from './cohorts.ts';

const fixture = (name) => fileURLToPath(new URL(`../fixtures/scores/${name}`, import.meta.url));
const cellsOf = (name) =>
  readFileSync(fixture(name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
const closeTo = (values, digits = 9) => values.map((value) => expect.closeTo(value, digits));

describe('against PLINK 1.9', () => {
  it('clumping keeps the same variants, also when it has to work in rounds', async () => {
    const genotypes = await openGenotypes([fixture('cohort.bed')]);
    const pValues = Float64Array.from(cellsOf('gwas.tsv').slice(1), (cells) => Number(cells[6]));
    for (const mostCalls of [undefined, 90 * 70]) {
      const clumping = { genotypes, samples: indices(90), pValues, r2: 0.1, kb: 250, mostCalls };
      const kept = await clumpExtractor.prepare(clumping)(indices(400));
      expect(Array.from(kept, (variant) => `rs${variant + 1}`)).toEqual(
        cellsOf('clumped.txt')
          .flat()
          .sort((first, second) => Number(Number(first.slice(2)) > 200) - Number(Number(second.slice(2)) > 200)),
      );
    }
  });

  it('scores agree when a third of the rows are swapped and a third flipped', async () => {
    const [header, ...rows] = cellsOf('gwas.tsv');
    const changed = rows.map(([id, chromosome, position, alt, ref, beta, p], row) => {
      const site = [{ alt, ref }, { alt: ref, ref: alt }, flipped({ alt, ref })][row % 3];
      return [id, chromosome, position, site.alt, site.ref, row % 3 === 1 ? -beta : beta, p];
    });
    const gwas = folderWith({ gwas: tsv([header, ...changed]) })('gwas');
    const modality = { type: 'polygenic-scores', genotypes: fixture('cohort.bed'), gwas, bins: { edges: [0, 0.5, 1] } };
    const { analyses } = await loadStudy(studyOf(idsOf(90), modality));
    // Counting the other allele with the opposite sign moves everyone's score alike.
    const centred = (scores) => scores.map((score) => score - mean(scores));
    for (const [bin, scores] of Object.values(featuresOf(analyses[0].analysis.main)).entries()) {
      expect(centred(scores)).toEqual(closeTo(centred(cellsOf('scores.tsv').map((cells) => Number(cells[bin]))), 4));
    }
  });
});

describe('bins', () => {
  it('are half-open on exact edges, and the last includes 1', () => {
    const { names, binOf } = binsOf('stepwise');
    expect(names).toHaveLength(145);
    expect(names.map((name) => binOf(Number(name.split('_')[1])))).toEqual([...indices(145)]);
    expect([0.009, 0.0499, 0.57, 1].map((p) => names[binOf(p)])).toEqual([
      'p_0.009_0.01',
      'p_0.049_0.05',
      'p_0.57_0.58',
      'p_0.99_1',
    ]);
  });
});

describe('the polygenic-scores modality', () => {
  const [ids, others] = [idsOf(41), idsOf(41, 'q')];
  const typed = simulatedVariants(60, 41).map((one, index) => ({ ...one, beta: Math.sin(index), p: (index + 1) / 60 }));
  const gwasOf = (rows) =>
    tsv([
      ['SNP', 'CHR', 'BP', 'A1', 'A2', 'OR', 'P'],
      ...rows.map((one) => [one.id, one.chromosome, one.position, one.alt, one.ref, Math.exp(one.beta), one.p]),
    ]);
  const meanOf = ({ copies }) => mean(copies.filter((count) => count >= 0));
  const scoreOf = (rows, trained = rows) =>
    ids.map((_, person) =>
      sum(rows.map(({ beta, copies }, row) => beta * (copies[person] >= 0 ? copies[person] : meanOf(trained[row])))),
    );

  function studyWith({ main = typed, gwas = typed, other }, options = {}) {
    const path = folderWith({
      'main.vcf': vcfOf(main, ids),
      'other.vcf': vcfOf(other ?? [], others),
      gwas: gwasOf(gwas),
    });
    const files = { genotypes: path('main.vcf'), gwas: path('gwas') };
    const second = { participants: participantsOf(others), modalities: { genes: { genotypes: path('other.vcf') } } };
    const modality = { type: 'polygenic-scores', ...files, bins: 'single', clump: 'none', ...options };
    return { path, second, study: studyOf(ids, modality, other && { external: { second } }) };
  }
  async function load(data, options) {
    const [{ analysis, cohorts, warnings }] = (await loadStudy(studyWith(data, options).study)).analyses;
    const [main, other] = [analysis.main, ...analysis.external].map(featuresOf);
    return { main, other, findings: cohorts[0].quality[0].findings.join(' '), warnings: warnings.join(' ') };
  }

  it('sums effect alleles up to each threshold, however the genotypes are written', async () => {
    const { main, findings } = await load({ main: rewritten(typed) }, { bins: { thresholds: [0.5, 1] } });
    expect(main).toEqual({ 'p_up_to_0.5': closeTo(scoreOf(typed.slice(0, 30))), p_up_to_1: closeTo(scoreOf(typed)) });
    expect(findings).toContain('60 were aligned, 30 of them with the alleles swapped and 30 from');
  });

  it('sums dosages', async () => {
    const imputed = typed.map((one) => ({ ...one, copies: one.copies.map((count) => 0.25 + count / 2) }));
    const main = rewritten(imputed).map((one) => ({
      ...one,
      format: 'DS',
      calls: one.copies.map((dosage) => dosage || '.'),
    }));
    expect((await load({ main })).main.score).toEqual(closeTo(scoreOf(imputed)));
  });

  it('counts a repeated row once, and drops rows that contradict each other or are ambiguous', async () => {
    const main = [...typed.slice(0, -1), { ...typed[59], alt: 'C', ref: 'G' }];
    const { main: scores } = await load({ main, gwas: [...main, typed[1], { ...typed[0], beta: 2 }] });
    expect(scores.score).toEqual(closeTo(scoreOf(typed.slice(1, -1))));
  });

  it('stops at another genome build, unless ids alone are to count', async () => {
    const gwas = typed.map((one) => ({ ...one, position: one.position + 7 }));
    expect(await refusal(() => load({ gwas }))).toMatch(/different genome builds.*rs1 is at 1:1007 and at 1:1000/);
    expect((await load({ gwas }, { match_by: 'id' })).main.score).toEqual(closeTo(scoreOf(typed)));
  });

  it('stops at too little overlap, and warns of a chromosome that hardly matches', async () => {
    const gwas = typed.map((one, row) => (row < 6 ? one : { ...one, id: '.', position: one.position + 7 }));
    expect(await refusal(() => load({ gwas }))).toMatch(/too little overlap: 6 of the 60/);
    const third = typed.map((one) => ({ ...one, id: '.', chromosome: 3 }));
    expect((await load({ gwas: [...typed, ...third] })).warnings).toContain('poorly or not at all on chromosome 3');
  });

  it('names ids that match nobody', async () => {
    const { study } = studyWith({});
    expect(await refusal(() => loadStudy({ ...study, participants: participantsOf(others) }))).toContain(
      'None of its ids',
    );
  });

  const replication = simulatedVariants(60, 41, 2).map((one, row) => ({ ...typed[row], copies: one.copies }));

  it("gives another cohort the first one's variants and means, and no variant of its own", async () => {
    const extra = { ...replication[0], id: 'rs99', position: 99 };
    const { other } = await load({ gwas: [...typed, extra], other: [extra, ...rewritten(replication).slice(3)] });
    const lacking = replication.map((one, row) => (row < 3 ? { ...one, copies: [] } : one));
    expect(other.score).toEqual(closeTo(scoreOf(lacking, typed)));
  });

  it('predicts from a saved model, with no GWAS, as for an external cohort', async () => {
    const { study, path, second } = studyWith(
      { other: replication.map(swapped) },
      { bins: 'cumulative', clump: {}, independent: true },
    );
    const results = await run(study, { out: path('out'), threads: 1 });
    const genes = { type: 'polygenic-scores', ...second.modalities.genes };
    const { predictions } = await predict(path('out/models/dx.all.ridge.json'), {
      ...second,
      id: 'id',
      modalities: { genes },
    });
    const external = results.predictions.filter(({ cohort, model }) => cohort === 'second' && model === 'ridge');
    expect(predictions.map(({ score }) => score)).toEqual(closeTo(external.map(({ score }) => score)));
    expect(results.summaries[0].limits.map(({ kind }) => kind)).not.toContain('leak');

    await extract(study, { out: path('tables') });
    await expect(predict(path('out/models/dx.all.ridge.json'), path('tables/genes.csv'))).rejects.toThrow(
      /names the genotypes/,
    );
  });

  it.each([
    [undefined, 'does not state that the cohort is independent'],
    [false, 'is not independent'],
  ])('with independent: %s, heads the limits with the leak', async (independent, text) => {
    const { summaries } = await run({ ...studyWith({}, { independent }).study, simulated: true }, { threads: 1 });
    expect(summaries[0].limits[0]).toEqual({ kind: 'leak', text: expect.stringContaining(text) });
  });
});

it('simulated genotypes pass quality control, and their first score is higher in cases', async () => {
  const out = folderWith()();
  const { study } = await simulate('multisite-fusion', { out, n: 200, effect: 2, genotypes: true });
  const [{ analysis }] = (await loadStudy(study)).analyses;
  const scores = featuresOf(analysis.main)['p_0_0.001'];
  const [controls, cases] = [0, 1].map((label) =>
    scores.filter((_, row) => analysis.main.outcomes[0].values[row] === label),
  );
  expect(scores.length).toBeGreaterThan(195);
  expect(mean(cases.flatMap((high) => controls.map((low) => Number(high > low))))).toBeGreaterThan(0.75);
}, 30_000);
