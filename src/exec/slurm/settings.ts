import { badOption, InputError, listed } from '../../base/errors.ts';
import { type ExecutionOptions, threadCount } from '../pool.ts';

export interface SlurmOptions {
  /** Where jobs run: on this machine's threads, by default, or as Slurm job arrays. Results do not depend on it. */
  readonly executor?: 'local' | 'slurm';
  readonly partition?: string;
  readonly account?: string;
  /** The limit for each task, as `sbatch --time` takes it: `30` minutes, `2:00:00`. By default, the partition's. */
  readonly time?: string | number;
  /** For each task, as `sbatch --mem` takes it: `4G`. By default, the partition's. */
  readonly memory?: string | number;
  /** The most tasks to run at once. */
  readonly concurrency?: number;
  /** About how long a task should last. By default 5, and never over a third of `time`. */
  readonly taskMinutes?: number;
  /** How often unfinished work is submitted again. By default 3. */
  readonly retries?: number;
}

export interface SlurmSettings {
  /** The options of `sbatch` that every job gets. */
  readonly request: readonly string[];
  readonly concurrency?: number;
  /** The work for one task, in seconds of one core. */
  readonly secondsEach: number;
  readonly retries: number;
}

const SETTINGS = ['partition', 'account', 'time', 'memory', 'concurrency', 'taskMinutes', 'retries'] as const;

/** Undefined if the work is to be done locally. `threads` is the number of cores for each task. */
export function slurmSettings(options: SlurmOptions & ExecutionOptions): SlurmSettings | undefined {
  const { executor = 'local', partition, account, time, memory, concurrency, taskMinutes = 5, retries = 3 } = options;
  if (executor === 'local') {
    const given = SETTINGS.filter((name) => options[name] !== undefined);
    if (given.length === 0) return undefined;
    throw new InputError({ problem: `Only Slurm takes ${listed(given)}.`, fix: 'Add --executor slurm.' });
  }
  if (executor !== 'slurm') throw badOption('executor', executor, 'local or slurm');
  if (concurrency !== undefined && !(Number.isInteger(concurrency) && concurrency > 0)) {
    throw badOption('concurrency', concurrency, 'a whole number above 0');
  }
  if (!(taskMinutes > 0)) throw badOption('task-minutes', taskMinutes, 'a number above 0');
  if (!(Number.isInteger(retries) && retries >= 0)) throw badOption('retries', retries, 'a whole number, 0 or more');
  const cores = threadCount({ threads: options.threads ?? 1 });
  const request = Object.entries({ partition, account, time, mem: memory, ntasks: 1, 'cpus-per-task': cores })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `--${name}=${value}`);
  const secondsEach = cores * Math.min(60 * taskMinutes, secondsIn(String(time ?? 0)) / 3);
  return { request, concurrency, secondsEach, retries };
}

/** `minutes[:seconds]`, `hours:minutes:seconds` or `days-hours[:minutes[:seconds]]`. Zero is no limit. */
export function secondsIn(time: string): number {
  const [, days, clock] = /^(?:(\d+)-)?(\d+(?::\d+){0,2})$/.exec(time) ?? [];
  if (clock === undefined)
    throw badOption('time', time, 'minutes, hours:minutes:seconds or days-hours, such as 2:00:00');
  const parts = clock.split(':').map(Number);
  const [hours, minutes = 0, seconds = 0] = days !== undefined || parts.length === 3 ? parts : [0, ...parts];
  return ((24 * Number(days ?? 0) + hours) * 60 + minutes) * 60 + seconds || Number.POSITIVE_INFINITY;
}
