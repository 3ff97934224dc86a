import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { check, init, simulate } from '../../src/index.ts';
import { scratchFolders } from '../support/cli.ts';
import { hasSharedData, sharedData } from '../support/shared.ts';
import { loadStudy } from '../support/studies.ts';

const newFolder = scratchFolders();
let [cohort, studies] = ['', 0];
const ids = Array.from({ length: 16 }, (_, row) => `sim-${String(row + 1).padStart(2, '0')}`);

beforeAll(async () => {
  cohort = newFolder();
  await simulate('multisite-fusion', { out: cohort, n: 16, images: true, genotypes: true });
});

async function initIn(folder, names, protocol) {
  const paths = names.map((name) => join(folder, name));
  const { study, advice } = await init(protocol, paths, { out: join(folder, `${studies++}.yaml`) });
  return { study, advice: advice.join(' '), keys: parse(readFileSync(study, 'utf8')) };
}

function copyMaps(pathOf) {
  for (const id of ids) {
    const path = join(cohort, pathOf(id));
    mkdirSync(join(path, '..'), { recursive: true });
    copyFileSync(join(cohort, 'mri', `mwp1${id}.nii.gz`), path);
  }
}

test('a folder of maps, an atlas, genotypes and a GWAS gives the modalities that the simulator names', async () => {
  const { keys } = await initIn(cohort, ['.']);
  const { gmv, prs } = parse(readFileSync(join(cohort, 'study.yaml'), 'utf8')).modalities;
  expect(keys.modalities).toEqual({
    gmv: { type: 'regional-volumes', images: gmv.images, atlas: gmv.atlas, labels: gmv.labels },
    prs: { type: 'polygenic-scores', genotypes: prs.genotypes, gwas: prs.gwas },
  });
});

test('asks for an atlas, takes a mask for voxels, and passes over raw scans', async () => {
  expect((await initIn(cohort, ['participants.tsv', 'mri'])).advice).toContain('need an atlas');
  copyFileSync(join(cohort, 'atlas.nii.gz'), join(cohort, 'mask.nii.gz'));
  copyMaps((id) => `raw/${id}/T1w.nii.gz`);
  const { keys, advice } = await initIn(cohort, ['raw', 'participants.tsv', 'mri', 'mask.nii.gz']);
  expect(keys.modalities).toEqual({ gmv: { type: 'voxels', images: 'mri/mwp1{id}.nii.gz', mask: 'mask.nii.gz' } });
  expect(advice).toMatch(/preprocess.*raw\/\{id\}\/T1w/);
});

test('raw scans alone are sent to be preprocessed', async () => {
  copyMaps((id) => `alone/${id}_T1.nii.gz`);
  writeFileSync(
    join(cohort, 'alone', 'people.csv'),
    ['id,group', ...ids.map((id, row) => `${id},${row % 2}`)].join('\n'),
  );
  await expect(initIn(cohort, ['alone'])).rejects.toThrow('psymark preprocess');
});

test('reads a BIDS derivatives folder', async () => {
  const subject = (id) => `sub-${id.replace('-', '')}`;
  copyMaps((id) => `derived/${subject(id)}/anat/${subject(id)}_space-MNI152NLin2009cAsym_label-GM_probseg.nii.gz`);
  writeFileSync(join(cohort, 'derived', 'dataset_description.json'), '{}');
  const { keys } = await initIn(cohort, ['participants.tsv', 'derived', 'atlas.nii.gz']);
  expect(keys.modalities).toEqual({ gmv: { type: 'regional-volumes', bids: 'derived', atlas: 'atlas.nii.gz' } });
});

test("genotypes with a list keep the protocol's checks, and without one give every variant", async () => {
  const folder = newFolder();
  await simulate('genotype-phenotype', { out: folder, n: 60 });
  const files = ['participants.tsv', 'discovery.bed', 'discovery.bim', 'discovery.fam'];
  const { keys } = await initIn(folder, [...files, 'loci.tsv'], 'genotype-phenotype');
  expect(keys.modalities.snps).toMatchObject({ genotypes: 'discovery.bed', list: 'loci.tsv', qc: { maf: 0.05 } });
  const { study } = await initIn(folder, files);
  writeFileSync(study, readFileSync(study, 'utf8').replace('list: all', 'list: all, qc: none'));
  const variants = readFileSync(join(folder, 'discovery.bim'), 'utf8').trim().split('\n');
  expect((await check(study)).analyses[0].modalities[0].features).toEqual(variants.map((line) => line.split(/\s/)[1]));
});

test('series are found with their confounds, and also beside the table, where they are taken to be clean', async () => {
  const folder = newFolder();
  await simulate('connectome-radiomics', { out: folder, n: 16 });
  const { keys, study } = await initIn(folder, ['participants.tsv'], 'connectome-radiomics');
  expect(keys.modalities.fc).toMatchObject({
    confounds: 'confounds/{id}.tsv',
    tr: null,
    denoise: { drop: 10, band: 'none' },
  });
  writeFileSync(study, readFileSync(study, 'utf8').replace('band: none', 'band: [0.01, 0.1]'));
  await expect(check(study)).rejects.toThrow(/and 6 more: The band-pass filter needs the TR/);
  rmSync(join(folder, 'confounds'), { recursive: true });
  for (const id of ids) renameSync(join(folder, 'series', `${id}.csv`), join(folder, `${id}.csv`));
  const flat = await initIn(folder, ['.']);
  expect(flat.keys.modalities).toEqual({ fc: { type: 'connectome', series: '{id}.csv', denoise: 'none' } });
});

test('columns named CHR and BP, and files numbered as people are, still make tables of people', async () => {
  const folder = newFolder();
  const rows = (from, rowOf) => Array.from({ length: 20 }, (_, row) => `${from + row},${rowOf(row)}\n`).join('');
  for (const site of [1, 2, 3]) {
    writeFileSync(join(folder, `site${site}.csv`), `id,group\n${rows(20 * site - 19, (row) => row % 2)}`);
  }
  writeFileSync(join(folder, 'risk.csv'), `id,CHR,BP\n${rows(1, (row) => `${row % 3},${100 + (row % 7)}`)}`);
  const { keys } = await initIn(folder, ['.']);
  expect([keys.participants.length, keys.modalities]).toEqual([3, { risk: { file: 'risk.csv' } }]);
});

test('needs a table of participants', async () => {
  await expect(initIn(cohort, ['cohort.bed', 'mri'])).rejects.toThrow('table of participants');
});

test.skipIf(!hasSharedData)('a VCF for each chromosome becomes one pattern', async () => {
  const { study } = await init(undefined, [sharedData('1000-genomes')], { out: newFolder() });
  expect(readFileSync(study, 'utf8')).toContain('subset_chr{chr}.vcf.gz');
});

test.each([
  ['cohort.bed', 'file of genotypes'],
  ['atlas.nii.gz', 'NIfTI image'],
])('a study that names %s as a table is told what it is', async (name, kind) => {
  const modalities = { wrong: { file: join(cohort, name) } };
  const study = { participants: join(cohort, 'participants.tsv'), id: 'participant_id', outcome: 'age', modalities };
  await expect(loadStudy(study)).rejects.toThrow(kind);
});

test('a table or a folder in place of a study is told what to do', async () => {
  await expect(check(join(cohort, 'participants.tsv'))).rejects.toThrow('psymark init');
  await expect(check(cohort)).rejects.toThrow(/Did you mean .*study.yaml/);
});
