export interface Progress {
  /** What is being extracted or simulated. Absent while models are fitted. */
  readonly label?: string;
  /** From 0 to 1, anew for each label. */
  readonly fraction: number;
  /** Absent until enough is done to tell. */
  readonly secondsLeft?: number;
  /** On a cluster: how many tasks run, and how many wait and why. */
  readonly tasks?: string;
}

/** Less of the work than this, such as a baseline's fit, says nothing of the pace. */
const LEAST_TIMED_SHARE = 1e-3;

/** Counts work as it ends. Work that an earlier run did is not timed. */
export function progressMeter(total: number, report?: (progress: Progress) => void) {
  const started = performance.now();
  let done = 0;
  let computed = 0;
  return (size: number, wasStored: boolean): void => {
    done += size;
    if (!wasStored) computed += size;
    const seconds = (performance.now() - started) / 1000;
    const hasPace = computed > LEAST_TIMED_SHARE * total && seconds > 0.5;
    const secondsLeft = hasPace ? (seconds * (total - done)) / computed : undefined;
    report?.({ fraction: done / total, secondsLeft });
  };
}
