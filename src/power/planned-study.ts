import { indices } from '../base/arrays.ts';
import { memoized } from '../base/memo.ts';
import { component } from '../data/component-schema.ts';
import type { Feature } from '../data/features.ts';
import type { Variable } from '../data/variable.ts';
import { type Analysis, type Cohort, MAIN_ANALYSIS, MAIN_COHORT } from '../evaluate/analysis.ts';
import { Merger } from '../evaluate/merge.ts';
import { jobsOf, planOf } from '../evaluate/plan.ts';
import { runJob } from '../evaluate/run-job.ts';
import { fromLists } from '../math/matrix.ts';
import { learnerTypes } from '../model/registry.ts';
import type { Planning, Sample } from '../simulate/protocol.ts';
import { protocolNamed } from '../simulate/registry.ts';
import { splitters } from '../splits/registry.ts';
import { steps } from '../steps/registry.ts';
import { crossValidated } from '../summary/performance/learning-curve.ts';
import { mainMetric } from '../summary/performance/score-cohort.ts';
import type { Estimate } from '../summary/rows.ts';

/** One simulated study, named and not carried. */
export interface StudyJob {
  readonly protocol: string;
  readonly n: number;
  readonly effect: number;
  readonly seed: number;
  /** Which of the studies of this size. Each has its own people. */
  readonly replicate: number;
  /** A large study is split once, in halves. */
  readonly isLarge?: boolean;
}

const MODALITY = 'features';
const HALVES = { type: 'holdout', test: 0.5, repeats: 1 };

/** With every default filled in. */
export function specsOf({ steps: before, learner, outer, outcomeSteps = [] }: Planning) {
  const stepOf = (given: unknown) => component(steps).parse(given);
  return {
    model: { name: 'planned', steps: before.map(stepOf), learner: component(learnerTypes).parse(learner) },
    outcomeSteps: outcomeSteps.map(stepOf),
    outer: component(splitters).parse(outer),
    inner: component(splitters).parse('k-fold'),
    halves: component(splitters).parse(HALVES),
  };
}

const specsFor = memoized(specsOf);

/** Draws a cohort and validates the planned model as `run` would. Gives the main metric, with its interval. */
export function runStudy({ protocol, n, effect, seed, replicate, isLarge }: StudyJob): Estimate {
  const { planning } = protocolNamed(protocol);
  const { model, outcomeSteps, outer, inner, halves } = specsFor(planning);
  const analysis: Analysis = {
    name: MAIN_ANALYSIS,
    main: cohortOf(planning, planning.draw({ n, effect, seed: ['power', seed, n, replicate] })),
    external: [],
    featureSets: [{ name: 'all', modalities: [MODALITY] }],
    models: [model],
    outcomeSteps,
    covariates: [],
    validation: { outer: isLarge ? halves : outer, inner, earlyStop: true, permutations: 0 },
    seed: replicate,
  };
  const plan = planOf([analysis]);
  const merger = new Merger(plan);
  for (const job of jobsOf(plan)) if (!plan.tasks[job.task].isBaseline) merger.add(job, runJob(plan, job));
  const [evaluation] = merger.evaluations();
  const found = crossValidated(evaluation.models[0], evaluation).find(
    ({ metric }) => metric === mainMetric(planning.outcome),
  );
  return { estimate: found?.estimate ?? null, ci_low: found?.ci_low ?? null, ci_high: found?.ci_high ?? null };
}

function cohortOf({ outcome: type }: Planning, { features, outcome, site, variables = {} }: Sample): Cohort {
  const columns = Array.from(
    features[0],
    (_, column): Feature => ({ name: `x${column}`, modality: MODALITY, kind: 'numeric' }),
  );
  const numeric = (values: readonly number[]): Variable => ({ kind: 'numeric', values: Float64Array.from(values) });
  const levels = type === 'binary' ? ['control', 'case'] : [];
  return {
    name: MAIN_COHORT,
    rows: {
      count: outcome.length,
      site: site && { kind: 'factor', levels: [...new Set(site)].map(String), codes: Int32Array.from(site) },
      family: indices(outcome.length),
      variables: new Map(Object.entries(variables).map(([name, values]) => [name, numeric(values)])),
      features: { columns, matrix: fromLists(features, columns.length) },
    },
    outcomes: [{ name: 'outcome', type, levels, values: Float64Array.from(outcome) }],
  };
}
