// psymark's side. It is bundled with the source, since the library does not export single steps, learners or readers.
import { readFileSync } from 'node:fs';
import { indices, sum } from '../../src/base/arrays.ts';
import { component } from '../../src/data/component-schema.ts';
import { readTable } from '../../src/io/read-table.ts';
import { columnOf, submatrix, toLists } from '../../src/math/matrix.ts';
import { supervisionOf } from '../../src/model/pipeline.ts';
import { predictWith } from '../../src/model/predict.ts';
import { learnerTypes } from '../../src/model/registry.ts';
import { learnSteps } from '../../src/model/steps.ts';
import { trainerOf } from '../../src/model/trainer.ts';
import { contextOf } from '../../src/model/tuning/inner.ts';
import { lossMetric } from '../../src/stats/metrics.ts';
import { steps } from '../../src/steps/registry.ts';
import { drawingsOf } from './our-sections.js';

const GIVEN_FOLDS = { type: 'column', column: 'fold' };

function cohortOf({ path, people, features, outcome: type, metric = lossMetric(type), inner = GIVEN_FOLDS }) {
  const values = new Float64Array(Uint8Array.from(readFileSync(path)).buffer);
  const whole = { rows: values.length / (features + 3), columns: features + 3, values };
  const places = Array.from(indices(features));
  const columns = places.map((at) => ({ name: `x${at}`, modality: at % 2 ? 'odd' : 'even', kind: 'numeric' }));
  const rowsAt = (rows) => {
    const cycle = (levels) => ({ kind: 'factor', levels, codes: rows.map((row) => row % levels.length) });
    const age = { kind: 'numeric', values: submatrix(whole, rows, [2]).values };
    const matrix = submatrix(
      whole,
      rows,
      places.map((at) => at + 3),
    );
    const variables = new Map(
      Object.entries({ age, fold: cycle([...'12345']), x0: { kind: 'numeric', values: columnOf(matrix, 0) } }),
    );
    return { count: rows.length, family: rows, site: cycle([...'abc']), variables, features: { columns, matrix } };
  };
  const isBinary = type === 'binary';
  return {
    rows: rowsAt(indices(people)),
    tested: rowsAt(indices(whole.rows).slice(people)),
    outcome: {
      name: 'y',
      type,
      levels: isBinary ? ['0', '1'] : [],
      values: columnOf(whole, +isBinary).slice(0, people),
    },
    tuning: { inner, metric, earlyStop: false },
  };
}

/** Each gives the work to time, which gives a function for its answer. */
const ROUTINES = {
  learner(job) {
    const { rows, tested, outcome, tuning } = cohortOf(job);
    const specs = [...(job.members ?? []), job.spec].map((spec) => component(learnerTypes).parse(spec));
    const models = specs.map((learner, at) => ({ name: String(at), steps: [], learner }));
    return () => {
      // A new object, so that nothing is remembered from the last round.
      using trainer = trainerOf({ ...rows, features: { ...rows.features } }, 'y', models, tuning);
      const { score } = predictWith(trainer.fit(outcome, [1], false).at(-1).fitted, tested);
      return () => Array.from(score.values);
    };
  },
  step(job) {
    const { rows, outcome, tuning } = cohortOf(job);
    const spec = component(steps).parse(job.spec);
    return () => {
      const { matrix } = learnSteps([spec], rows, supervisionOf(contextOf(rows, outcome, tuning, [1]), [])).rows
        .features;
      const made = { rows: matrix.rows, columns: matrix.columns, values: matrix.values };
      return () => toLists(made).map((row) => sum(row.map((cell) => cell ** 2 || 0)));
    };
  },
  reader: (job) => async () => {
    const { table } = await readTable(job.path);
    return () => Array.from([...table.columns.values()].at(-1).numbers, (cell) => cell || 0);
  },
};

function processorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function repeat(work, least) {
  const started = processorSeconds();
  for (let rounds = 1; ; rounds++) {
    const answerOf = await work();
    const seconds = processorSeconds() - started;
    if (seconds >= least) return { seconds: seconds / rounds, answerOf };
  }
}

async function timePiece(job) {
  const work = ROUTINES[job.routine](job);
  const first = await repeat(work, 0.3);
  const { seconds, answerOf } = first.seconds > 0.3 ? first : await repeat(work, 0.15);
  return { seconds: seconds * (job.times ?? 1), answer: answerOf() };
}

async function timeSections({ path }) {
  const timings = [];
  for (const { title, draw } of drawingsOf(JSON.parse(readFileSync(path, 'utf8'))))
    timings.push({ title, seconds: draw ? (await repeat(draw, 0)).seconds : undefined });
  return timings;
}

for (const line of readFileSync(process.argv[2], 'utf8').trim().split('\n')) {
  const job = JSON.parse(line);
  console.log(JSON.stringify(await (job.routine === 'report' ? timeSections : timePiece)(job)));
}
