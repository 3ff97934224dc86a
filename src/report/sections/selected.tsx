import type { KeptFeature } from '../../summary/models/fit-facts.ts';
import type { ModelSummary } from '../../summary/results.ts';
import { firstOfEach } from '../chapter.ts';
import { numberGrid } from '../charts/number-grid.tsx';
import { count, percent, sentences } from '../format.ts';
import { featureLabels, modelLabel } from '../labels.ts';
import { Figure } from '../parts/figure.tsx';
import type { Section } from './section.ts';

const MOST_FEATURES = 20;

export const selected: Section = {
  title: 'Selected features',
  applies: ({ candidates }) => candidates.some(({ kept }) => kept.length > 0),
  render({ candidates, design }) {
    const selecting = candidates.filter(({ kept }) => kept.length > 0);
    // Models with the same steps select the same features.
    return firstOfEach(selecting, (model) => [model.feature_set, model.kept]).map((model) =>
      figureOf(model, design.folds > 0),
    );
  },
};

function figureOf(model: ModelSummary, hasFolds: boolean) {
  const shown = model.kept.slice(0, MOST_FEATURES);
  const labels = featureLabels(shown);
  const sharesOf = ({ share, final_share }: KeptFeature) => (share === null ? [final_share] : [share, final_share]);
  return (
    <Figure
      name={`selected ${model.feature_set}`}
      title={`How often each feature was selected for ${modelLabel(model)}`}
      caption={sentences(
        'Selection is repeated in every training set, and in a bagged model in every bag. A feature that is seldom kept is not a finding.',
        shown.length < model.kept.length &&
          `These are ${shown.length} of the ${count(model.kept.length)} that were ever kept.`,
      )}
      drawing={numberGrid({
        columns: [...(hasFolds ? ['Outer folds'] : []), 'Final model'],
        rows: shown.map((feature, row) => ({
          label: labels[row],
          cells: sharesOf(feature).map((share) => ({ text: percent(share), shade: share })),
        })),
        legend: 'The share of fits that kept the feature. Darker is more often.',
      })}
    />
  );
}
