import { renumber } from '../../base/groups.ts';
import type { OutcomeType } from '../../data/outcome.ts';
import { type HeldOut, labelled, poolRepeats } from '../../stats/estimate.ts';
import { heterogeneity } from '../../stats/hypotheses/heterogeneity.ts';
import { type Assessment, assessor, type Sampling } from '../../stats/intervals/assess.ts';
import { interval } from '../../stats/intervals/interval.ts';
import type { Procedure } from '../../stats/intervals/training.ts';
import { type MetricName, metrics, metricsFor } from '../../stats/metrics.ts';
import { estimateOf } from '../numbers.ts';
import type { Curves, Estimate, Heterogeneity } from '../results.ts';
import { assessClass, CLASS_METRICS } from './classes.ts';
import { curvesOf, type Prevalence } from './curves.ts';
import { ALL, classSubset, everyFold, SITE_PREFIX, type SubsetSource, subsetsOf } from './subsets.ts';

export interface Scoring extends SubsetSource {
  readonly type: OutcomeType;
  readonly levels: readonly string[];
  readonly prevalence?: Prevalence;
  /** Given for cross-validation. Without it, one fixed model is scored. */
  readonly procedure?: Procedure;
  readonly leavesSitesOut?: boolean;
  /** The training mean has no correlation. Pooled over folds it would seem to have a negative one. */
  readonly isMean?: boolean;
}

interface SubsetMetric extends Estimate {
  readonly subset: string;
  readonly metric: MetricName;
  readonly n: number;
}

/** Aggregates only. */
export interface CohortScores extends Curves {
  readonly metrics: readonly SubsetMetric[];
  readonly heterogeneity: Heterogeneity | null;
}

export const mainMetric = (type: OutcomeType): MetricName => (type === 'continuous' ? 'r' : 'auc');

/** What a main metric is by chance. */
export const chanceOf = (metric: MetricName): number => (metric === 'auc' ? 0.5 : 0);

/** Scores one fixed model on a cohort. People whose `observed` is NaN are skipped. Null if that is everyone. */
export function scoreCohort(heldOut: HeldOut, scoring: Scoring): CohortScores | null {
  const known = labelled(heldOut);
  return known.people.length > 0 ? scoreFolds([known], scoring).scores : null;
}

/** `overall` holds the subset `all`, for comparisons. */
export function scoreFolds(
  folds: readonly HeldOut[],
  scoring: Scoring,
): { scores: CohortScores; overall: Assessment[] } {
  const sampling = samplingOf(scoring);
  const names = metricsFor(scoring.type);
  const { assess, defined, pooled, overall } = assessFolds(folds, scoring);
  const rows = [...rowsOf(ALL, overall, names), ...(scoring.procedure ? rowsOf('pooled', pooled, names) : [])];
  for (const [level, name] of scoring.type === 'multi-class' ? scoring.levels.entries() : []) {
    rows.push(...rowsOf(classSubset(name), assessClass(folds, sampling, level), CLASS_METRICS));
  }
  const sites: Assessment[] = [];
  for (const subset of subsetsOf(scoring)) {
    const assessments = assess(subset, defined);
    if (assessments.length > 0) rows.push(...rowsOf(subset.name, assessments, names));
    const main = ofMetric(assessments, mainMetric(scoring.type));
    if (main && subset.name.startsWith(SITE_PREFIX)) sites.push(main);
  }
  const curves = curvesOf(folds, sampling, assess, scoring);
  return { scores: { metrics: rows, heterogeneity: heterogeneityOf(sites), ...curves }, overall };
}

/** `overall` is the subset `all`, in the metrics that are `defined` for the model. */
export function assessFolds(folds: readonly HeldOut[], scoring: Scoring) {
  const assess = assessor(folds, samplingOf(scoring));
  const defined = metricsFor(scoring.type).filter((name) => !(scoring.isMean && name === 'r'));
  const pooled = assess({ parts: poolRepeats }, defined);
  const isOnePartARepeat = everyFold.parts(folds).length === new Set(folds.map((fold) => fold.repeat)).size;
  const byFold = isOnePartARepeat ? pooled : assess(everyFold, defined);
  const overall = defined.flatMap((name) => ofMetric(metrics[name].alwaysPooled ? pooled : byFold, name) ?? []);
  return { assess, defined, pooled, overall };
}

const ofMetric = (assessments: readonly Assessment[], name: MetricName) =>
  assessments.find(({ metric }) => metric === name);

/** A metric that is undefined still has its row. */
function rowsOf(subset: string, assessments: readonly Assessment[], names: readonly MetricName[]): SubsetMetric[] {
  return names.map((metric) => {
    const found = ofMetric(assessments, metric);
    return { subset, metric, ...estimateOf(found && interval(found)), n: found?.people ?? 0 };
  });
}

function heterogeneityOf(sites: readonly Assessment[]): Heterogeneity | null {
  const found = heterogeneity(sites);
  return found ? { sites: sites.length, q: found.q, p_value: found.pValue, i2: found.i2, tau: found.tau } : null;
}

function samplingOf({ people, procedure, leavesSitesOut, isMean }: Scoring): Sampling {
  return {
    family: renumber(people.family).codes,
    site: leavesSitesOut ? people.site?.codes : undefined,
    procedure,
    isMean,
  };
}
