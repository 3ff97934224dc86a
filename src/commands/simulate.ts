import { basename, join, relative } from 'node:path';
import type { Document } from 'yaml';
import { badOption, InputError } from '../base/errors.ts';
import { openGenotypes } from '../genetics/formats/open.ts';
import { writeFiles } from '../io/files/write-files.ts';
import { plantTrait } from '../simulate/planted-trait.ts';
import { RAW_DATA, tableText } from '../simulate/protocol.ts';
import { protocolNamed, studyTemplate, studyText } from '../simulate/registry.ts';

export interface SimulateOptions {
  /** The folder to write. */
  readonly out: string;
  /** The number of people. By default, that of the published study. */
  readonly n?: number;
  /** Scales the planted signal: 1, the default, performs like the published study, and 0 is pure noise. */
  readonly effect?: number;
  /** Draws the people. 1 by default. */
  readonly seed?: number;
  /** For multisite-fusion: small grey-matter maps and an atlas, in place of the table of regional means. */
  readonly images?: boolean;
  /** For multisite-fusion: genotypes and a GWAS, in place of the table of scores. Given a path, those genotypes. */
  readonly genotypes?: boolean | string;
  /** Whether to replace files that exist with other content. */
  readonly overwrite?: boolean;
}

export interface Simulated {
  /** The path of the study file, which is ready to run. */
  readonly study: string;
  readonly n: number;
}

const FEWEST_PEOPLE = 16;
/** Past this, a table would not fit in one string. */
const MOST_PEOPLE = 200_000;
const MOST_WITH_RAW_DATA = 20_000;

/** Writes a simulated cohort of a protocol's shape, and its study file. */
export function simulate(protocol: string, options: SimulateOptions): Promise<Simulated> {
  return simulateStudy(protocol, options);
}

/** @internal As `simulate`, with a last edit to the study file. */
export async function simulateStudy(
  name: string,
  options: SimulateOptions,
  edit?: (study: Document) => void,
): Promise<Simulated> {
  const protocol = protocolNamed(name);
  const real = typeof options.genotypes === 'string' ? await openGenotypes([options.genotypes]) : undefined;
  const genotyped = real && Math.min(real.samples.ids.length, MOST_WITH_RAW_DATA);
  const { out, n = genotyped ?? protocol.size, effect = 1, seed = 1, overwrite } = options;
  const raw = RAW_DATA.filter((kind) => options[kind]);
  const most = genotyped ?? protocol.most ?? (raw.length > 0 ? MOST_WITH_RAW_DATA : MOST_PEOPLE);
  if (!Number.isInteger(n) || n < FEWEST_PEOPLE || n > most) {
    throw badOption('n', n, `a whole number from ${FEWEST_PEOPLE} to ${most}`);
  }
  if (!Number.isFinite(effect) || effect < 0) throw badOption('effect', effect, '0 for pure noise, or more');
  if (!Number.isSafeInteger(seed)) throw badOption('seed', seed, 'a whole number');

  const size = { n, effect, seed: ['simulate', seed] };
  const planted = real && (await plantTrait(real, relative(out, real.name), size));
  const simulation = { ...size, images: options.images, genotypes: Boolean(options.genotypes), planted };

  const study = await studyTemplate(protocol);
  const what = real ? 'Real genotypes, with all else simulated' : 'Simulated data, of no real person';
  const origin = ` ${what}: psymark simulate ${name} --n ${n} --effect ${effect} --seed ${seed}${raw.map((kind) => ` --${kind}`).join('')}${real ? ` ${basename(real.name)}` : ''}`;
  study.commentBefore = `${origin}\n\n${study.commentBefore}`;
  study.set('simulated', true);
  for (const kind of raw) {
    const useRaw = protocol.raw?.[kind];
    if (!useRaw)
      throw new InputError({ place: `--${kind}`, problem: `${name} has no such form.`, fix: 'Leave it out.' });
    useRaw(study, simulation);
  }
  protocol.edit?.(study);
  edit?.(study);

  const tables = protocol.simulate(simulation);
  const files = tables.map((table) => ({
    path: join(out, table.file),
    content: 'content' in table ? table.content : tableText(table),
  }));
  const path = join(out, 'study.yaml');
  await writeFiles([...files, { path, content: studyText(study) }], { overwrite });
  return { study: path, n };
}
