import { MAIN_COHORT } from '../../evaluate/analysis.ts';
import type { ModelKey } from '../../summary/results.ts';
import { type Chapter, sameModel } from '../chapter.ts';
import type { Point } from '../charts/marks.tsx';
import { dotLayer, lineLayer, plot } from '../charts/plot.tsx';
import { MARKS, REFERENCE_STROKE } from '../charts/theme.ts';
import { capitalised, exactPercent, rowsOf, sentences, threePlaces, unitsOf } from '../format.ts';
import { metricLabels, modelLabel } from '../labels.ts';
import { featured } from '../parts/featured.ts';
import { Figure } from '../parts/figure.tsx';
import { metricAxis } from '../parts/metric-axis.ts';
import { stacked, Table } from '../parts/table.tsx';
import type { Section } from './section.ts';

export const learningCurve: Section = {
  title: 'Learning curve',
  applies: ({ design }) => design.learning_curve.length > 0,
  render(chapter) {
    const fitted = new Set(curveOf(chapter, chapter.lead).map(({ share }) => share));
    const lacking = chapter.design.learning_curve.filter((share) => !fitted.has(share));
    return (
      <>
        {lacking.length > 0 && (
          <p>Too few people to fit every fold were left at a share of {lacking.map(exactPercent).join(', ')}.</p>
        )}
        {fitted.size > 0 && [figureOf(chapter), tableOf(chapter)]}
      </>
    );
  },
};

function curveOf({ learning_curve: rows, metric }: Chapter, model: ModelKey) {
  return rows.flatMap((row) => {
    const isOwn = row.metric === metric && sameModel(row, model);
    return isOwn && row.estimate !== null ? { ...row, estimate: row.estimate } : [];
  });
}

function figureOf(chapter: Chapter) {
  const units = unitsOf(chapter.cohorts[0]);
  const { axis, reference } = metricAxis(chapter);
  const lines = featured(chapter, MAIN_COHORT)
    .map(({ model, stroke }) => {
      const points = curveOf(chapter, model).map(({ n_train, estimate }): Point => [n_train, estimate]);
      return { label: modelLabel(model), points, stroke };
    })
    .filter(({ points }) => points.length > 0);
  const dots = curveOf(chapter, chapter.lead).map(({ n_train: x, estimate: y, ci_low: low, ci_high: high }) => {
    return { x, y, low, high };
  });
  const all = lines.flatMap(({ points }) => points);
  const ends = [0, Math.max(...all.map(([x]) => x))];
  const chance = reference ? [ends.map((x): Point => [x, reference.value])] : [];
  return (
    <Figure
      name="learning curve"
      title={`The ${metricLabels[chapter.metric].name} by the number of ${units} trained on`}
      caption={sentences(
        'The whole pipeline was refitted on nested shares of each training set, and scored on the same held-out people.',
        'A curve that still rises at its end suggests that more people would give a better model.',
        'The points share their test people, so they differ more surely than their intervals suggest.',
      )}
      drawing={plot({
        x: { label: `${capitalised(units)} in a training set`, covers: ends },
        y: {
          label: axis,
          covers: [...[...all, ...chance.flat()].map(([, y]) => y), ...dots.flatMap(({ low, high }) => [low, high])],
        },
        layers: [
          dotLayer('estimate and 95% interval', dots, MARKS.small),
          ...lines.map(({ label, points, stroke }) => lineLayer(label, points, stroke)),
          ...chance.map((points) => lineLayer('chance', points, REFERENCE_STROKE)),
        ],
        height: 220,
      })}
    />
  );
}

function tableOf(chapter: Chapter) {
  const columns = curveOf(chapter, chapter.lead).map(({ share, n_train }) => ({
    heading: [exactPercent(share), <small>{rowsOf(chapter.cohorts[0], n_train)}</small>],
    cell: (model: ModelKey) =>
      stacked(
        curveOf(chapter, model).find((row) => row.share === share),
        threePlaces,
      ),
  }));
  return (
    <Table<ModelKey>
      title={`The ${metricLabels[chapter.metric].name} at each share of the training sets`}
      caption="With 95% intervals. Every metric is in learning_curve.csv."
      columns={[{ heading: 'Model', cell: modelLabel }, ...columns]}
      groups={[{ rows: chapter.candidates }]}
      highlight={(model) => model === chapter.lead}
    />
  );
}
