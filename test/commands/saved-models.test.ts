import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { predict } from '../../src/commands/predict.ts';
import { validate } from '../../src/commands/validate.ts';
import { evaluateAnalyses } from '../../src/exec/evaluate-analyses.ts';
import { toCsv } from '../../src/io/csv-writer.ts';
import { savedModel } from '../../src/study/saved/save-model.ts';
import { folderWith, loadStudy, refusal, simulatedPeople } from '../support/studies.ts';

const others = simulatedPeople(40, 2, 'q');
const ALL = Object.keys(others[0]);
const csv = (columns = ALL, rows = others) => toCsv(columns, rows);

/** A blend, saved and read back, with the scores that the run itself gave to `others`. */
async function train(count, keys = {}) {
  const study = await loadStudy({
    participants: { rows: simulatedPeople(count) },
    id: 'pid',
    site: 'centre',
    outcome: { column: 'dx', positive: 'SZ' },
    modalities: { first: { columns: ['a', 'sex'] }, second: { columns: ['b', 'c'] } },
    feature_sets: { both: ['second', 'first'] },
    models: {
      mix: { learner: { type: 'blend', of: ['svm', 'adjusted'] } },
      svm: { learner: 'linear-svm' },
      adjusted: { steps: ['impute', 'combat', { type: 'regress-out', covariates: ['age'] }], learner: 'logistic' },
    },
    validation: { outer: 'none' },
    external: { other: { participants: { rows: others } } },
    ...keys,
  });
  const [evaluation] = await evaluateAnalyses([study.analyses[0].analysis], { threads: 1 });
  const [first] = evaluation.models;
  const json = JSON.stringify(savedModel(study, evaluation, first));
  return { json, model: JSON.parse(json), scores: [...(first.external[0]?.predictions.score.values ?? [])] };
}

const { json, model, scores } = await train(90);

const scoresOf = ({ predictions }) => predictions.map(({ score }) => score);

describe('a saved model', () => {
  test('holds no id, and does not grow with the cohort', async () => {
    const count = (text) => text.split(',').length;
    expect(json).not.toMatch(/p10\d\d/);
    expect(count((await train(360)).json)).toBe(count(json));
  });

  test('predicts the same from shuffled columns in a new process', () => {
    const path = folderWith({ 'model.json': json, 'new.csv': csv(['c', 'sex', 'age', 'a', 'centre', 'pid', 'b']) });
    const script = `import { predict } from 'psymark'; await predict(process.argv[1], process.argv[2], { out: process.argv[3] });`;
    execFileSync(process.execPath, [
      '--input-type=module',
      '-e',
      script,
      path('model.json'),
      path('new.csv'),
      path('out.csv'),
    ]);
    const [header, ...rows] = readFileSync(path('out.csv'), 'utf8')
      .trimEnd()
      .split('\n')
      .map((line) => line.split(','));
    expect(header).toEqual(['id', 'score', 'probability', 'predicted']);
    expect(rows.map(([id, score]) => [id, Number(score)])).toEqual(others.map(({ pid }, row) => [pid, scores[row]]));
    expect(rows.map((row) => row[3])).toEqual(rows.map((row) => (row[2] >= 0.5 ? 'SZ' : 'HC')));
  });

  test.each([
    ['cut short', (text) => text.slice(0, 200), /damaged.*not valid JSON/],
    ['short of a weight', (text) => text.replace(/"weights":\[[^,]+,/, '"weights":['), /checksum/],
    ['of an unknown learner', (text) => text.replace('"linear-svm"', '"oracle"'), /damaged.*learner/],
    ['of a newer format', (text) => text.replace('"version":1', '"version":2'), /newer format/],
    ['something else', () => 'null', /not a psymark model/],
  ])('is refused when it is %s', async (_, damage, message) => {
    const path = folderWith({ 'model.json': damage(json) });
    expect(await refusal(() => predict(path('model.json'), { rows: others }))).toMatch(message);
  });
});

describe('predict', () => {
  test('joins tables by id, and stacks those with the same columns', async () => {
    const clinical = ['pid', 'centre', 'age', 'sex'];
    const path = folderWith({
      'early.csv': csv(clinical, others.slice(0, 15)),
      'late.csv': csv(clinical.toReversed(), others.slice(15)),
      'measures.csv': csv(['pid', 'a', 'b', 'c', 'age'], others.slice(1).toReversed()),
    });
    const result = await predict(
      model,
      ['early.csv', 'measures.csv', 'late.csv'].map((name) => path(name)),
    );
    expect(scoresOf(result)).toEqual(scores.slice(1));
    expect(result.excluded).toMatchObject([{ id: 'q1000', reason: 'no values in second' }]);
    expect(result.warnings).toEqual([expect.stringContaining('no values in second (1)')]);
  });

  test('takes a table without an id, one person, renamed columns, or a study', async () => {
    const { pid, a, ...person } = others[7];
    const alone = await predict(model, { rows: [{ ...person, alpha: a }] }, { rename: { alpha: 'a' } });
    expect(alone.predictions).toMatchObject([{ id: '1', score: scores[7] }]);
    const path = folderWith({
      'p.csv': csv(['pid', 'centre', 'age', 'sex', 'a']),
      's.csv': csv(['pid', 'c', 'b']),
      'new.yaml': '{ participants: p.csv, id: pid, site: centre, modalities: { first: {}, second: { file: s.csv } } }',
    });
    expect(scoresOf(await predict(model, path('new.yaml')))).toEqual(scores);
  });

  test('tells apart modalities that share column names by the names of their tables', async () => {
    const swapped = (rows) => rows.map(({ pid, b }) => ({ pid, a: b }));
    const twin = await train(60, {
      modalities: { first: { columns: 'a' }, second: { file: { rows: swapped(simulatedPeople(60)) } } },
      models: { l: { learner: 'logistic' } },
      external: {
        other: { participants: { rows: others }, modalities: { second: { file: { rows: swapped(others) } } } },
      },
    });
    const second = csv(['pid', 'a'], swapped(others));
    const path = folderWith({ 'first.csv': csv(['pid', 'a']), 'second.csv': second, 'other.csv': second });
    expect(scoresOf(await predict(twin.model, [path('second.csv'), path('first.csv')]))).toEqual(twin.scores);
    expect(await refusal(() => predict(twin.model, [path('first.csv'), path('other.csv')]))).toContain('second.csv');
  });

  test('refuses tables that disagree about a person', async () => {
    const tables = [{ rows: others }, { rows: [{ pid: 'q1003', age: 99 }] }];
    expect(await refusal(() => predict(model, tables))).toMatch(
      /row 1, column "age": An earlier table has another value/,
    );
  });

  test('refuses a missing column, and flags other units', async () => {
    const without = (name) => ({ rows: others.map(({ [name]: _, ...person }) => person) });
    expect(await refusal(() => predict(model, without('b')))).toContain('no column "b"');
    expect(await refusal(() => predict(model, without('age')))).toContain('no column "age"');
    const { warnings } = await predict(model, { rows: others.map((person) => ({ ...person, b: person.b * 100 })) });
    expect(warnings).toEqual([expect.stringMatching(/far from the training data .*"b"/)]);
  });

  test('never writes over an input', async () => {
    const path = folderWith({ 'new.csv': csv() });
    const options = { out: path('new.csv'), overwrite: true };
    expect(await refusal(() => predict(model, path('new.csv'), options))).toContain('one of the inputs');
    expect(readFileSync(path('new.csv'), 'utf8')).toBe(csv());
  });
});

describe('validate', () => {
  test('writes aggregates only, with the AUC that counting pairs gives', async () => {
    const rows = others.map(({ dx, ...person }, row) => ({
      ...person,
      centre: row ? person.centre : 'tiny',
      group: dx === 'SZ' ? 1 : 0,
    }));
    const path = folderWith();
    const { predictions } = await predict(model, { rows });
    const result = await validate(
      model,
      { rows },
      { out: path(), rename: { group: 'dx' }, labels: { 1: 'SZ', 0: 'HC' } },
    );

    const [controls, cases] = [0, 1].map((group) => predictions.filter((_, row) => rows[row].group === group));
    const wins = cases.flatMap((one) => controls.filter((other) => one.score > other.score)).length;
    const auc = result.metrics.find(({ subset, metric }) => subset === 'all' && metric === 'auc');
    expect(auc.estimate).toBeCloseTo(wins / 400, 12);
    expect([auc.ci_low < auc.estimate, auc.estimate < auc.ci_high, auc.n]).toEqual([true, true, 40]);

    expect(readdirSync(path())).toEqual(['metrics.csv', 'results.json']);
    const [table, results] = readdirSync(path()).map((name) => readFileSync(path(name), 'utf8'));
    expect(table).toMatch(
      /^analysis,outcome,feature_set,model,cohort,subset,metric,estimate,ci_low,ci_high,p_value,n\n/,
    );
    expect(table).toContain('site=north');
    expect(JSON.parse(results)).toEqual(result);
    expect(table + results).not.toMatch(/q10\d\d|tiny/);
  });

  test('gives predictive values and a decision curve at a stated prevalence', async () => {
    const { metrics, utility } = await validate(model, { rows: others }, { prevalence: 0.1 });
    const rate = (name) => metrics.find(({ subset, metric }) => subset === 'all' && metric === name).estimate;
    const [found, alarms] = [0.1 * rate('sensitivity'), 0.9 * (1 - rate('specificity'))];
    expect(utility.ppv.estimate).toBeCloseTo(found / (found + alarms), 12);
    // The model was trained on even classes, so its own threshold is a risk of 0.1.
    expect(utility.decision_curve.find(({ threshold }) => threshold === 0.1).model).toBeCloseTo(found - alarms / 9, 12);
    expect(await refusal(() => validate(model, { rows: others }, { prevalence: 10 }))).toContain('between 0 and 1');
  });

  test('needs the outcome, and more than a few people', async () => {
    expect(await refusal(() => validate(model, { rows: others.map(({ dx, ...rest }) => rest) }))).toContain(
      'no column "dx"',
    );
    expect(await refusal(() => validate(model, { rows: others.slice(0, 4) }))).toContain('at least 5');
  });
});
