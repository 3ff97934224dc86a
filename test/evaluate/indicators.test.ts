import { expect, test } from 'vitest';
import { run } from '../../src/index.ts';
import { simulatedPeople } from '../support/studies.ts';

test("a label that only a held-out person has changes nobody else's score in their fold", async () => {
  const people = simulatedPeople(90);
  const scoresWith = async (sex) => {
    const { predictions } = await run({
      participants: { rows: people.with(0, { ...people[0], sex }) },
      id: 'pid',
      site: 'centre',
      covariates: ['sex'],
      outcome: { column: 'dx', positive: 'SZ' },
      modalities: { all: { columns: ['a', 'sex'] } },
      models: { logistic: { learner: { type: 'logistic', C: 0.05 } } },
    });
    return predictions
      .filter(({ fold, id }) => fold === people[0].centre && id !== people[0].pid)
      .map(({ score }) => score);
  };
  const [plain, withOther] = [await scoresWith('F'), await scoresWith('other')];
  expect(withOther).toEqual(plain.map((score) => expect.closeTo(score, 5)));
  expect(plain.length).toBeGreaterThan(50);
});

test('columns of labels whose names hold "=" are each a predictor', async () => {
  const scoresWith = async ([first, second]) => {
    const rows = simulatedPeople(60).map(({ dx, a, b }) => ({
      dx,
      [first]: a > 10.7 ? 'yes' : 'no',
      [second]: b > 5 ? 'yes' : 'no',
    }));
    const { predictions } = await run({
      participants: { rows },
      outcome: { column: 'dx', positive: 'SZ' },
      modalities: { all: {} },
      models: { logistic: { learner: { type: 'logistic', C: 1 } } },
    });
    return predictions.map(({ score }) => score);
  };
  expect(await scoresWith(['phq>=10', 'phq>=15'])).toEqual(await scoresWith(['mild', 'severe']));
});
