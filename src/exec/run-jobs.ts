import { sum } from '../base/arrays.ts';
import { fitsInMemory } from '../base/memory.ts';
import { threadsThatFit } from './budget/memory.ts';
import type { Store } from './folder/store.ts';
import { type ExecutionOptions, inlineExecutor, runInOrder, threadCount, threadExecutor, type Worker } from './pool.ts';
import { progressMeter } from './progress.ts';

/** Work smaller than this, in the units of `sizeOf`, is done before threads would have started. */
const SMALLEST_FOR_THREADS = 1e6;

/** Jobs that name their work and carry no data. */
export interface Work<Job, Result> {
  readonly jobs: readonly Job[];
  sizeOf(job: Job): number;
  /** The memory that each thread needs. */
  readonly bytesEach?: number;
  /** About how long each job takes. Finding out takes time itself. */
  seconds?(): readonly number[];
  /** Runs a job on this thread. */
  run(job: Job): Result;
  /** Does the same on another thread, from `workerData`. */
  readonly worker: Worker;
  readonly workerData: unknown;
  /** Is handed the results in the order of the jobs. */
  take(job: Job, result: Result): void;
}

export interface JobOptions<Result> extends ExecutionOptions {
  readonly store?: Store<Result>;
  /** Called when one job is left, so that a core is free for other work. */
  readonly duringLastJob?: () => void;
}

/** Runs the jobs whose results are not yet stored. */
export async function runJobs<Job, Result>(work: Work<Job, Result>, options: JobOptions<Result>): Promise<void> {
  const { signal, store, cluster } = options;
  const { jobs } = work;
  signal?.throwIfAborted();
  const sizes = jobs.map(work.sizeOf);
  const { worker, workerData, bytesEach = 0 } = work;
  const isOnCluster = cluster !== undefined && store !== undefined;
  if (isOnCluster) {
    await cluster.complete({
      order: { worker, workerData, jobs, bytesEach, store: store.folder },
      results: store.folder,
      isDone: (index) => store.read(index) !== undefined,
      // A job too large to be timed here gets a task of its own.
      seconds: () => (fitsInMemory(bytesEach) && work.seconds?.()) || jobs.map(() => Number.POSITIVE_INFINITY),
    });
  }
  const useful = sum(sizes) < SMALLEST_FOR_THREADS ? 1 : Math.min(threadCount(options), jobs.length);
  const threads = isOnCluster ? 1 : threadsThatFit(useful, bytesEach);
  const executor =
    threads === 1 ? inlineExecutor(work.run) : await threadExecutor<Job, Result>(worker, workerData, threads);
  const count = progressMeter(sum(sizes), isOnCluster ? undefined : options.onProgress);
  // The first job of a large study may take minutes.
  count(0, false);
  let left = jobs.length;

  async function resultOf(index: number): Promise<Result> {
    const stored = store?.read(index);
    const result = stored ?? (await executor.run(jobs[index]));
    if (!stored) store?.write(index, result);
    count(sizes[index], stored !== undefined);
    if (--left === 1) options.duringLastJob?.();
    return result;
  }

  await runInOrder(executor, { count: jobs.length, signal }, resultOf, (result, index) =>
    work.take(jobs[index], result),
  );
}
