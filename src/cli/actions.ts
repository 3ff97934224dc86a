// Each action loads its own command, so that none pays for the others and `--help` pays for none.
import type {
  CheckOptions,
  ExtractOptions,
  InitOptions,
  PredictOptions,
  RunOptions,
  SimulateOptions,
  ValidateOptions,
} from '../index.ts';
import { analysedIn, counted, people, rowsOf } from '../report/format.ts';
import { warn } from './print.ts';
import { type Detachable, detach } from './slurm-commands.ts';
import { watched } from './watched.ts';

interface Out {
  readonly out: string;
}

export async function demo(protocol: string | undefined, options: RunOptions): Promise<void> {
  const [command, { printResults }] = await Promise.all([import('../commands/demo.ts'), import('./print-results.ts')]);
  const { study, out, results } = await watched((watch) => command.demo(protocol, { ...options, ...watch }));
  printResults(results, out);
  console.log(`The simulated cohort and its study file: ${study}`);
}

export async function simulate(protocol: string, options: SimulateOptions): Promise<void> {
  const command = await import('../commands/simulate.ts');
  const { study, n } = await command.simulate(protocol, options);
  console.log(`Wrote a simulated cohort of ${people(n)}, and its study file: ${study}`);
}

export async function init(first: string | undefined, rest: string[], options: InitOptions): Promise<void> {
  const command = await import('../commands/init.ts');
  const isPath = first !== undefined && command.standsForPath(first);
  const { study, advice } = await command.init(isPath ? undefined : first, isPath ? [first, ...rest] : rest, options);
  console.log([`Wrote ${study}.`, ...advice, `Read it through, then try \`psymark check ${study}\`.`].join('\n'));
}

export async function check(study: string, options: CheckOptions): Promise<void> {
  const [command, { printCheck }] = await Promise.all([import('../commands/check.ts'), import('./print-check.ts')]);
  printCheck(await watched((watch) => command.check(study, { ...options, ...watch })));
}

export async function extract(study: string, options: ExtractOptions & Detachable): Promise<void> {
  if (options.detach) return detach('extract', [study], options);
  const command = await import('../commands/extract.ts');
  const { modalities, warnings } = await watched((watch) => command.extract(study, { ...options, ...watch }));
  warn(warnings);
  for (const { path, features, excluded, quality, ...modality } of modalities) {
    const lacking = excluded.length > 0 ? `; no row for ${rowsOf(modality, excluded.length)}` : '';
    console.log(`Wrote ${path}: ${analysedIn(modality)}, ${counted(features, 'feature')}${lacking}.`);
    for (const finding of quality?.findings ?? []) console.log(`  ${finding}`);
  }
}

export async function run(study: string, options: RunOptions & Detachable): Promise<void> {
  if (options.detach) return detach('run', [study], options);
  const [command, { printResults }] = await Promise.all([import('../commands/run.ts'), import('./print-results.ts')]);
  printResults(await watched((watch) => command.run(study, { ...options, ...watch })), options.out);
}

export async function audit(study: string, options: RunOptions & Detachable): Promise<void> {
  if (options.detach) return detach('audit', [study], options);
  const [command, { printAudit }] = await Promise.all([import('../commands/audit.ts'), import('./print-audit.ts')]);
  printAudit(await watched((watch) => command.audit(study, { ...options, ...watch })), options.out);
}

export async function predict(model: string, tables: string[], options: PredictOptions & Out): Promise<void> {
  const command = await import('../commands/predict.ts');
  const { predictions, warnings } = await watched((watch) => command.predict(model, tables, { ...options, ...watch }));
  warn(warnings);
  const counts = { analysed: predictions.length, people: new Set(predictions.map(({ id }) => id)).size };
  console.log(`Wrote ${options.out}: predictions for ${analysedIn(counts)}.`);
}

export async function validate(model: string, tables: string[], options: ValidateOptions & Out): Promise<void> {
  const [command, { printValidation }] = await Promise.all([
    import('../commands/validate.ts'),
    import('./print-results.ts'),
  ]);
  printValidation(await watched((watch) => command.validate(model, tables, { ...options, ...watch })), options.out);
}
