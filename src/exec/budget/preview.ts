import { groupBy, sum } from '../../base/arrays.ts';
import { scoreColumns } from '../../data/outcome.ts';
import type { Analysis } from '../../evaluate/analysis.ts';
import { fitCountOf, type Job, jobsOf, planOf } from '../../evaluate/plan.ts';
import { threadCount } from '../pool.ts';
import { bytesForFitting } from './footprint.ts';
import { threadsThatFit } from './memory.ts';
import { secondsOfJobs } from './pilot.ts';

/** To rank a feature's weights and write them to the tables and the saved model, on one thread. */
const SECONDS_A_WEIGHT = 1.5e-5;

export interface Preview {
  readonly plans: readonly {
    readonly analysis: string;
    readonly outcome: string;
    readonly people: number;
    readonly outerSplits: number;
    readonly permutations: number;
    /** Models to tune and fit, over feature sets, splits and permutations. */
    readonly fits: number;
  }[];
  readonly threads: number;
  /** An estimate, from timing one split of each feature set. */
  readonly seconds: number;
}

/** The work that a run would do. Fitting one split also finds what only a fit can, such as a value left missing. */
export function previewAnalyses(analyses: readonly Analysis[], threadsGiven?: number): Preview {
  const plan = planOf(analyses);
  const threads = threadsThatFit(threadCount({ threads: threadsGiven }), bytesForFitting(plan));
  const jobs = jobsOf(plan);
  const taskOf = (job: Job) => plan.tasks[job.task];

  const plans = [...groupBy(jobs, (job) => plan.labellingOf(taskOf(job)))].map(([labelling, own]) => {
    const { analysis, outcome } = taskOf(own[0]);
    return {
      analysis: analysis.name,
      outcome: analysis.main.outcomes[outcome].name,
      people: labelling.present.length,
      outerSplits: labelling.observed().splits.length,
      permutations: analysis.validation.permutations,
      fits: sum(own.map((job) => fitCountOf(plan, job) * taskOf(job).models.length)),
    };
  });

  const weights = plan.tasks.map(
    ({ analysis, outcome, features, models }) =>
      features.length * scoreColumns(analysis.main.outcomes[outcome]) * models.length,
  );
  return { plans, threads, seconds: sum(secondsOfJobs(plan, jobs)) / threads + SECONDS_A_WEIGHT * sum(weights) };
}
