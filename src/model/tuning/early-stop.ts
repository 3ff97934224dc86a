import { indices, mean } from '../../base/arrays.ts';
import type { Learner, Loss } from '../../data/learner.ts';
import { isOfLevel } from '../../data/outcome.ts';
import { columnOf, type Matrix, zeros } from '../../math/matrix.ts';
import { oddsOfColumn } from '../../math/softmax.ts';
import type { MetricName } from '../../stats/metrics.ts';
import { correlation } from '../../stats/moments.ts';
import type { Judge } from './judge.ts';

/** Held-out loss has risen when it is this share above its lowest value, and also this many standard errors: */
const SHARE = { coarseGrid: 0.02, fineGrid: 0.08 };
const AFTER_ALL_FOLDS = 1.5;
const AFTER_SOME_FOLDS = 4;
const AFTER_SOME_FOLDS_OF_NOISE = 2;
/** A rise of this share needs less proof. */
const STEEP = { share: 0.5, standardErrors: 2.5, people: 60 };
/** Once the loss has risen by `share`, a point must gain this share of the tuning metric for the next to be tried. */
const FLATTENED = { share: 0.15, gain: 0.02 };
/** Along a path of more points than this, the loss may dip a second time, so it must rise much further. */
const MOST_POINTS_OF_COARSE_GRID = 20;
/** A standard error from fewer people than this is not trusted. */
const FEWEST_PEOPLE = 100;
/** Held-out scores show signal when their correlation with the outcome is both this large and this clear. */
const SIGNAL = { correlation: 0.15, standardErrors: 3 };
const SMOOTH_METRICS: readonly MetricName[] = ['log_loss', 'brier', 'rmse', 'r2'];

/** Follows each held-out person's loss along one path, to tell when weaker penalties can only overfit more. */
export class EarlyStop {
  private readonly loss: Loss;
  private readonly metric: MetricName;
  private readonly share: number;
  private readonly observed: Float64Array;
  private readonly classWeights?: readonly number[];
  private readonly losses: Float64Array;
  private readonly isMargin: boolean;
  private scores: Matrix;
  private lowest?: Float64Array;
  private count = 0;
  /** Over the first `count` people: their lowest losses, and the rises from those. */
  private sums = { lowest: 0, rise: 0, squaredRise: 0 };
  private hasSeenSignal = false;

  constructor(
    loss: Loss,
    score: Learner['score'],
    { metric, observed }: Judge,
    points: number,
    classWeights?: readonly number[],
  ) {
    this.share = points > MOST_POINTS_OF_COARSE_GRID ? SHARE.fineGrid : SHARE.coarseGrid;
    this.loss = loss;
    this.metric = metric;
    this.observed = observed;
    // Metrics count everyone alike, so a loss that stands for the metric does too.
    this.classWeights = loss.metric === metric ? undefined : classWeights;
    this.losses = new Float64Array(observed.length);
    this.isMargin = score === 'margin';
    this.scores = zeros(0, 1);
  }

  /** Takes a point's first `count` held-out scores. True if it is so poor that the other folds need not be fitted. */
  isHopelessAfter(scores: Matrix, count: number): boolean {
    this.scores = scores;
    const { observed, losses, lowest = losses, classWeights, sums } = this;
    for (let person = this.count; person < count; person++) {
      losses[person] = (classWeights?.[observed[person]] ?? 1) * this.lossOf(person, observed[person]);
      sums.lowest += lowest[person];
      sums.rise += losses[person] - lowest[person];
      sums.squaredRise += (losses[person] - lowest[person]) ** 2;
    }
    this.count = count;
    if (this.count === this.observed.length) return false;
    if (!this.hasSeenSignal) return this.hasRisen(AFTER_SOME_FOLDS_OF_NOISE) && !this.hasSignal();
    if (this.loss.metric !== this.metric) return false;
    return this.hasRisen(AFTER_SOME_FOLDS) || this.hasRisen(STEEP.standardErrors, STEEP.share, STEEP.people);
  }

  /**
   * Ends a point, given its gain in the tuning metric as a share of the best before it.
   * With signal, a calibrated loss or an AUC may go on improving after the learner's loss has turned.
   */
  shouldStop(gain: number): boolean {
    const hasTurned = this.hasRisen(AFTER_ALL_FOLDS);
    const hasPeaked = gain <= (this.hasRisen(AFTER_ALL_FOLDS, FLATTENED.share) ? FLATTENED.gain : 0);
    if (!this.lowest || mean(this.losses) <= mean(this.lowest)) this.lowest = this.losses.slice();
    this.hasSeenSignal ||= this.hasSignal();
    this.count = 0;
    this.sums = { lowest: 0, rise: 0, squaredRise: 0 };
    return hasTurned && (!this.hasSeenSignal || (SMOOTH_METRICS.includes(this.metric) && hasPeaked));
  }

  private lossOf(row: number, observed: number): number {
    const { columns, values } = this.scores;
    if (columns === 1) return this.loss.of(values[row], observed);
    return this.loss.of(this.isMargin ? values[row * columns + observed] : oddsOfColumn(this.scores, row, observed), 1);
  }

  private hasRisen(standardErrors: number, share = this.share, people = FEWEST_PEOPLE): boolean {
    const { lowest, losses, count } = this;
    if (!lowest || count < people || losses.length < FEWEST_PEOPLE) return false;
    const { lowest: total, rise, squaredRise } = this.sums;
    return rise > share * total && rise > standardErrors * Math.sqrt(Math.max(0, squaredRise - rise ** 2 / count));
  }

  private hasSignal(): boolean {
    const { scores, observed, count } = this;
    const least = Math.max(SIGNAL.correlation, SIGNAL.standardErrors / Math.sqrt(count));
    const seen = observed.subarray(0, count);
    if (scores.columns === 1) return correlation(scores.values.subarray(0, count), seen) > least;
    const follows = (level: number) => correlation(columnOf({ ...scores, rows: count }, level), isOfLevel(seen, level));
    return indices(scores.columns).some((level) => follows(level) > least);
  }
}
