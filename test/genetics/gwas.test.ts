import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { siteOf } from '../../src/genetics/align/frozen.ts';
import { readGwas } from '../../src/genetics/gwas/read.ts';
import { hasSharedData, sharedData } from '../support/shared.ts';
import { folderWith, refusal } from '../support/studies.ts';

async function rowsAt(path, columns = {}) {
  const rows = [];
  await readGwas({ path, name: 'gwas' }, columns, ({ variants, weights, pValues }) => {
    for (let row = 0; row < variants.count; row++) rows.push([...siteOf(variants, row), weights[row], pValues[row]]);
  });
  return rows;
}
const rowsOf = (content, columns) => rowsAt(folderWith({ gwas: content })('gwas'), columns);
const tabs = (text) => text.replaceAll(' ', '\t');
const VCF = '##fileformat=VCFv4.2\n#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT';

describe('summary statistics', () => {
  const or = Math.exp(0.25);
  it.each([
    [
      'daner',
      tabs(`CHR SNP BP A1 A2 FRQ_A_10 FRQ_U_20 INFO OR SE P ngt Direction\n7 rs1 500 A G .1 .1 1 ${or} .1 0.001 0 +-?`),
    ],
    [
      'PGC',
      tabs(
        '##a=b\nCHROM ID POS A1 A2 FCAS FCON IMPINFO BETA SE PVAL NCAS NCON NEFF\n7 rs1 500 A G .1 .1 1 0.25 .1 1e-03 1 1 1',
      ),
    ],
    ['GWAS-VCF', tabs(`${VCF} trait\nchr7 500 rs1 G A . PASS . SE:LP:ES 0.1:3:0.25\n7 9 rs2 G A . . . ES:LP .:.`)],
    [
      'GWAS-SSF',
      tabs(
        'chromosome base_pair_location effect_allele other_allele beta standard_error neg_log_10_p_value variant_id rsid\n7 500 A G 0.25 #NA 3 7_500_G_A rs1',
      ),
    ],
    [
      'the GWAS Catalog, with an empty column of betas',
      `rsid chromosome base_pair_location effect_allele other_allele beta odds_ratio p_value\nrs1 7 500 A G NA ${or} 0.001`,
    ],
    ['REGENIE', 'CHROM GENPOS ID ALLELE0 ALLELE1 TEST BETA LOG10P\n7 500 rs1 G A ADD 0.25 3\n7 500 rs1 G A DOM 9 9'],
    ['SAIGE', 'CHR POS MarkerID Allele1 Allele2 AF_Allele2 BETA p.value\n7 500 rs1 G A 0.1 0.25 1.0E-3'],
    ['METAL', 'MarkerName Chromosome Position Allele1 Allele2 Effect P-value\nrs1 7 5e+02 A G .25 .001'],
    ['REF and ALT', tabs('#chrom pos ref alt rsids pval beta\n7 500 G A rs1 0.001 0.25')],
    [
      'a spreadsheet',
      '\ufeffResults\r\n\r\n"SNP";"CHR";"BP";"A1";"A2";"BETA";"P"\r\n"rs1";7;500;"A";"G";0,25;0,001\r\n;;;;;;\r\n',
    ],
    ['pandas, with bars', 'SNP|CHR|BP|A1|A2|BETA|P\nrs1|7.0|500.0|A|G|0.25|0.001'],
    ['gzip', gzipSync('  SNP  CHR BP A1 A2 BETA P\n  rs1  7 500 A G 0.25 0.001\n  rs2 7 9 A G NA NA\n')],
  ])('are read from %s', async (_, content) => {
    expect(await rowsOf(content)).toEqual([['rs1', 7, 500, 'A', 'G', expect.closeTo(0.25, 12), 0.001]]);
  });

  it('take named columns, and a position from the id', async () => {
    const columns = { id: 'name', effect_allele: 'A2', beta: 'OR', neg_log10_p: 'P' };
    const rows = await rowsOf('name,A1,A2,OR,P\nchrX:12:G:A,G,A,-0.5,2\n', columns);
    expect(rows).toEqual([['chrX:12:G:A', 23, 12, 'A', 'G', -0.5, 0.01]]);
  });

  it("prefer the PGS Catalog's harmonised positions, and refuse weights that are not additive", async () => {
    const header =
      '#pgs_name=a, b, c\nrsID chr_name chr_position effect_allele effect_weight is_recessive hm_chr hm_pos hm_inferOtherAllele';
    expect(await rowsOf(tabs(`${header}\n 1 5 A 0.5 False 1 9 G`))).toEqual([['', 1, 9, 'A', 'G', 0.5, Number.NaN]]);
    expect(await refusal(() => rowsOf(tabs(`${header}\n 1 5 A 0.5 True 1 9 G`)))).toContain('not additive');
  });

  it('round numbers as Number does', async () => {
    const spelled = fc.tuple(fc.double({ min: 0, max: 1, noNaN: true }), fc.integer({ min: 1, max: 18 }));
    const texts = fc
      .sample(spelled, { seed: 1, numRuns: 300 })
      .flatMap(([p, digits]) => [p.toFixed(digits), p.toExponential(digits).replace(/e-(\d)$/, 'e-0$1')]);
    texts.push(...Array.from({ length: 1000 }, (_, edge) => (edge / 1000).toFixed(3)));
    const rows = await rowsOf(`SNP A1 BETA P\n${texts.map((text) => `rs1 A -${text} ${text}\n`).join('')}`);
    expect(rows.map((row) => row.slice(5))).toEqual(texts.map((text) => [-Number(text), Number(text)]));
  });

  const many = (header, row) => `${header}\n${`${row}\n`.repeat(30)}`;
  it.each([
    [
      'log odds under OR',
      'SNP A1 OR P\nrs1 A -0.02 0.1',
      /column "OR": This seems to hold log odds.*\n.*columns: \{ beta: OR \}/,
    ],
    ['positive log odds under OR', many('SNP A1 OR P', 'rs1 A 0.02 0.1'), /log odds/],
    ['odds ratios under BETA', many('SNP A1 BETA P', 'rs1 A 1.02 0.1'), /odds_ratio: BETA/],
    ['−log10 p under P', 'SNP A1 BETA P\nrs1 A 0.1 7.3', /line 2: 7.3 in the column "P".*\n.*neg_log10_p: P/],
    ['a cut line', 'SNP A1 BETA P\nrs1 A 0.1 0.1\nrs2 A 0.', /line 3: It has 3 cells/],
    ['a cut gzip', gzipSync(many('SNP A1 BETA P', 'rs1 A 0.1 0.1')).subarray(0, 40), /damaged or cut short/],
    ['a word', 'SNP A1 BETA P\nrs1 A big 0.1', /"big" in the column "BETA"/],
    ['no effect', '# made today\nSNP A1 Z P\nrs1 A 1 0.1', /"Z".*the effect size/],
    ['two traits', tabs(`${VCF} one two\n`), /2 columns of traits/],
    ['nothing', '', /no header/],
  ])('with %s are refused', async (_, content, message) => {
    expect(await refusal(() => rowsOf(content))).toMatch(message);
  });

  it.skipIf(!hasSharedData).each([
    ['ALSvcf.vcf', 'A', 'G', 0.0312],
    ['PGS000001.txt.gz', 'T', 'C', 0.1622],
    ['PGS000001_hmPOS_GRCh37.txt', 'T', 'C', 0.1622],
    ['eduAttainOkbay.txt', 'A', 'C', 0.027],
    ['example.SAIGE.vcf.dosage.txt', 'C', 'A', -0.07056],
    ['test_bin_out_firth_Y1.regenie', '1', '2', 0.07757],
  ])('are read from the published %s', async (name, effect, other, weight) => {
    const [first] = await rowsAt(sharedData(`formats/gwas/${name}`));
    expect(first.slice(3, 6)).toEqual([effect, other, expect.closeTo(weight, 4)]);
  });
});
