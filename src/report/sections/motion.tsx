import { intervalRows } from '../charts/interval-rows.tsx';
import { capitalised, count, pClause, sentences, threePlaces, unitsOf } from '../format.ts';
import { classLabel } from '../labels.ts';
import { Figure } from '../parts/figure.tsx';
import type { Section } from './section.ts';

export const motion: Section = {
  title: 'Head motion',
  applies: ({ brains }) => brains.some((brain) => brain.motion),
  subject: ({ brains }) => brains.map((brain) => brain.motion),
  render: ({ brains, outcome, cohorts: [main] }) =>
    brains.map(
      ({ modality, motion: found }) =>
        found && (
          <Figure
            name="motion"
            title={`Head motion by group (${modality})`}
            caption={sentences(
              'Each point is a group’s median, and its bar spans the quartiles. People who were left out for moving are not in it.',
              found.p_value !== null && `Welch’s test of the means gives ${pClause(found.p_value)}.`,
              'Motion changes connectivity even after denoising, so a model can tell groups apart by it.',
            )}
            drawing={intervalRows({
              heading: 'Group',
              groups: [
                {
                  rows: found.groups.map(({ name, n, mean, quartiles: [low, median, high] }) => ({
                    label: classLabel(outcome, name),
                    value: { estimate: median, ci_low: low, ci_high: high },
                    cells: [count(n), threePlaces(median), threePlaces(mean)],
                  })),
                },
              ],
              columns: [capitalised(unitsOf(main)), 'Median', 'Mean'],
              axis: 'Mean framewise displacement (mm)',
              covers: [0],
            })}
          />
        ),
    ),
};
