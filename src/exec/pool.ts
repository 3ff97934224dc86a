import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { InputError, RunError } from '../base/errors.ts';
import { availableCores } from '../base/machine.ts';
import { collectSeldom, shareAddressSpace } from './budget/memory.ts';
import type { Progress } from './progress.ts';
import type { Reply } from './reply.ts';
import type { Cluster } from './slurm/cluster.ts';

export interface ExecutionOptions {
  /** By default, the cores that the process may use. Results do not depend on it. */
  readonly threads?: number;
  /** Aborting it stops the work, and rejects with its reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** @internal Where jobs are sent, if not to this machine's threads. */
  readonly cluster?: Cluster;
}

export interface Executor<Job, Result> {
  /** How many jobs to have under way. */
  readonly concurrency: number;
  run(job: Job): Promise<Result>;
  /** Stops whatever is still running. */
  close(): Promise<void>;
}

export type Worker = '#worker' | '#audit-worker' | '#extraction-worker' | '#power-worker';

export const workerFile = (worker: Worker) => createRequire(import.meta.url).resolve(worker);

export function threadCount({ threads = availableCores() }: ExecutionOptions): number {
  if (Number.isInteger(threads) && threads >= 1 && threads <= 1024) return threads;
  throw new InputError({ place: 'threads', problem: `${threads} is not a number of threads.`, fix: 'Give 1 to 1024.' });
}

export function inlineExecutor<Job, Result>(work: (job: Job) => Result | Promise<Result>): Executor<Job, Result> {
  return {
    concurrency: 1,
    async run(job) {
      // Lets signals and timers through between jobs.
      await setImmediate();
      return work(job);
    },
    async close() {},
  };
}

/** Each thread gets `workerData` once. What is in shared memory is not copied. */
export async function threadExecutor<Job, Result>(
  worker: Worker,
  workerData: unknown,
  threads: number,
): Promise<Executor<Job, Result>> {
  const { Piscina } = await import('piscina');
  const collectAsUsual = collectSeldom();
  const pool = new Piscina<Job, Reply<Result>>({
    filename: pathToFileURL(workerFile(worker)).href,
    workerData,
    minThreads: threads,
    maxThreads: threads,
    execArgv: [],
    // Matrices are freed only when their small handles are collected, so collections must come often.
    resourceLimits: { maxYoungGenerationSizeMb: 12, ...shareAddressSpace(threads) },
  });
  return {
    // Results are taken in order, so this is how far the other threads may run ahead of a slow job.
    concurrency: 16 * threads,
    async run(job) {
      const reply = await pool.run(job).catch(explainCrash);
      if ('problems' in reply) throw new InputError(reply.problems);
      return reply.result;
    },
    close() {
      // Piscina takes a result that was on its way for an error, which would end the process if nobody listened.
      pool.on('error', () => {});
      return pool.destroy().finally(collectAsUsual);
    },
  };
}

function explainCrash(error: NodeJS.ErrnoException): never {
  if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY' && !error.message.startsWith('worker exited')) throw error;
  throw new RunError(
    `A thread crashed (${error.message}).\n  Run the same command again to resume, perhaps with fewer --threads.`,
  );
}

/** Starts `count` jobs as the executor has room, hands their results to `take` in order, and closes the executor. */
export async function runInOrder<Result>(
  executor: Omit<Executor<never, unknown>, 'run'>,
  { count, signal }: { readonly count: number; readonly signal?: AbortSignal },
  start: (index: number) => Promise<Result>,
  take: (result: Result, index: number) => void,
): Promise<void> {
  const stop = () => void executor.close();
  signal?.addEventListener('abort', stop);
  try {
    const underWay: Promise<Result>[] = [];
    for (let index = 0; index < count; index++) {
      signal?.throwIfAborted();
      while (underWay.length < Math.min(executor.concurrency, count - index)) {
        const result = start(index + underWay.length);
        // A failure is raised when its turn comes, not as an unhandled rejection before.
        result.catch(() => {});
        underWay.push(result);
      }
      take(await underWay[0], index);
      underWay.shift();
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener('abort', stop);
    await executor.close();
  }
}
