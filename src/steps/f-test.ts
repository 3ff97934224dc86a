import type { Moments } from '../math/column-moments.ts';
import { fCritical } from '../math/distributions.ts';

/** The analysis of variance of one feature after another, over the classes in which someone has a value. For two, F is t². */
export class FTest {
  private readonly classes: readonly Moments[];
  private readonly p: number;
  /** Critical values, by their two degrees of freedom. */
  private readonly limits: number[][] = [];
  private column = 0;
  private people = 0;
  private groups = 0;
  private centre = 0;
  private between = 0;
  private within = 0;

  constructor(classes: readonly Moments[], p: number) {
    this.classes = classes;
    this.p = p;
  }

  moveTo(column: number): void {
    this.column = column;
    this.people = this.groups = this.centre = this.between = this.within = 0;
    for (const { counts, means, squares } of this.classes) {
      if (counts[column] === 0) continue;
      const gap = means[column] - this.centre;
      const share = counts[column] / (this.people + counts[column]);
      this.between += gap * gap * this.people * share;
      this.within += squares[column];
      this.centre += gap * share;
      this.people += counts[column];
      this.groups++;
    }
  }

  passes(): boolean {
    return this.excess(this.between, this.within, this.groups, this.people) > 0;
  }

  /** The excess is a parabola in the value left out, so a class's extremes mostly decide, and few are read again. */
  passesWithoutEach(valuesOf: (level: number, column: number) => Float64Array): boolean {
    const { column, classes } = this;
    for (let level = 0; level < classes.length; level++) {
      const own = classes[level];
      if (own.counts[column] === 0) continue;
      const atLow = this.excessWithout(own.lows[column], own);
      const atHigh = atLow > 0 ? this.excessWithout(own.highs[column], own) : 0;
      if (!(atHigh > 0)) return false;
      // A parabola dips at most `sag` under its chord, and has no minimum between ends that differ by four times that.
      const sag = (atLow + atHigh) / 2 - this.excessWithout((own.lows[column] + own.highs[column]) / 2, own);
      if (Math.min(atLow, atHigh) > sag || Math.abs(atHigh - atLow) >= 4 * sag) continue;
      if (valuesOf(level, column).some((value) => this.excessWithout(value, own) <= 0)) return false;
    }
    return this.people > 0;
  }

  /** A person takes (value − mean)² × n / (n − 1) out of a sum of squares about the mean of n. */
  private excessWithout(value: number, { counts, means }: Moments): number {
    const { column, people } = this;
    const isAlone = counts[column] === 1;
    const fromWithin = isAlone ? 0 : ((value - means[column]) ** 2 * counts[column]) / (counts[column] - 1);
    const fromTotal = ((value - this.centre) ** 2 * people) / (people - 1);
    const between = this.between - fromTotal + fromWithin;
    return this.excess(between, this.within - fromWithin, this.groups - Number(isAlone), people - 1);
  }

  /** Above zero when these sums of squares give an F whose p-value is below `p`. */
  private excess(between: number, within: number, groups: number, people: number): number {
    const df = groups - 1;
    const errorDf = people - groups;
    if (df < 1 || errorDf < 1) return 0;
    this.limits[df] ??= [];
    this.limits[df][errorDf] ??= this.p === 1 ? 0 : fCritical(this.p, df, errorDf);
    return between * errorDf - this.limits[df][errorDf] * df * Math.max(0, within);
  }
}
