import { CASES, INNER, NUMBERS, rowsBeside, writeLargeCohort } from './large-study.js';

const OUTCOMES = { numbers: NUMBERS, classes: CASES };

/** Rows for the default elastic net. A peer tunes on `inner` of the inner folds, at every `stride`-th penalty. */
export async function* netRows(folder, size, peers) {
  const cohort = await writeLargeCohort(folder, size);
  for (const [name, { peerName, inner, stride }] of Object.entries(peers)) {
    const args = [OUTCOMES[name].outcome.column, inner, stride];
    const peer = { name: peerName, script: 'large_net.py', args, share: inner / INNER / stride };
    const model = { name, title: `Elastic net, ${name}`, learner: { type: 'elastic-net' } };
    yield* rowsBeside([peer], folder, size, cohort, { ...model, ...OUTCOMES[name] });
  }
}
