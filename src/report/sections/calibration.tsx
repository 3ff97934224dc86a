import type { CalibrationSummary, ModelSummary } from '../../summary/results.ts';
import { type Chapter, heldOut } from '../chapter.ts';
import { diagonal, dotLayer, plot } from '../charts/plot.tsx';
import { MARKS } from '../charts/theme.ts';
import { counted, measure, twoPlaces, withInterval } from '../format.ts';
import { isBaseline, modelLabel, scoredLabel } from '../labels.ts';
import { Figure } from '../parts/figure.tsx';
import { ModelTable } from '../parts/model-table.tsx';
import type { Section } from './section.ts';

export const CALIBRATION_LINE =
  'The ideal slope is 1; below it, predictions are too extreme. ' +
  'The ideal intercept, with the slope held at 1, is 0; below it, predictions are too high.';

export const calibration: Section = {
  title: 'Calibration',
  applies: ({ lead }) => lead.cohorts.some((cohort) => cohort.calibration),
  render: (chapter) => (
    <>
      <div class="pair">
        {chapter.lead.cohorts.map(({ cohort, calibration }) => calibration && figureOf(chapter, cohort, calibration))}
      </div>
      {chapter.scored.map((cohort) => tableOf(chapter, cohort))}
    </>
  ),
};

function figureOf({ type, levels, outcome, lead }: Chapter, cohort: string, { bins }: CalibrationSummary) {
  const isBinary = type === 'binary';
  const covers = isBinary ? [0, 1] : bins.flatMap((bin) => [bin.predicted, bin.estimate, bin.ci_low, bin.ci_high]);
  const dots = bins.flatMap(({ predicted, estimate, ci_low, ci_high }) =>
    estimate === null ? [] : { x: predicted, y: estimate, low: ci_low, high: ci_high },
  );
  return (
    <Figure
      name="calibration"
      cohort={cohort}
      title={`Calibration in ${scoredLabel(cohort)}`}
      caption={`People are sorted by prediction into ${counted(bins.length, 'group')} of about equal size. Bars are 95% intervals. Points below the diagonal are predicted too high.`}
      drawing={plot({
        x: { label: isBinary ? `Predicted probability of ${levels[1]}` : `Predicted ${outcome}`, covers },
        y: { label: isBinary ? `Observed share of ${levels[1]}` : `Observed ${outcome}`, covers },
        layers: [dotLayer(modelLabel(lead), dots, MARKS.estimate), diagonal('perfect calibration')],
      })}
    />
  );
}

function tableOf(chapter: Chapter, cohort: string) {
  const of = (model: ModelSummary) => heldOut(model, cohort)?.calibration;
  const writeIntercept = chapter.type === 'binary' ? twoPlaces : measure;
  return (
    <ModelTable
      chapter={chapter}
      title={`Calibration slope and intercept in ${scoredLabel(cohort)}`}
      caption={CALIBRATION_LINE}
      include={(model) => !isBaseline(model)}
      columns={[
        { heading: 'Slope (95% CI)', cell: (model) => withInterval(of(model)?.slope, twoPlaces) },
        { heading: 'Intercept (95% CI)', cell: (model) => withInterval(of(model)?.intercept, writeIntercept) },
      ]}
    />
  );
}
