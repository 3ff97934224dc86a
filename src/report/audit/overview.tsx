import type { AppliedShortcut, AuditedOutcome, Observed } from '../../audit/results.ts';
import { intervalRows } from '../charts/interval-rows.tsx';
import { MARKS } from '../charts/theme.ts';
import { analysedIn, counted, sentences } from '../format.ts';
import { metricLabels } from '../labels.ts';
import { Figure } from '../parts/figure.tsx';
import { asObserved, SIDE_BY_SIDE, sideBySide } from './numbers.ts';

interface OverviewProps {
  readonly audited: AuditedOutcome;
  readonly permutations: number;
}

/** The answer for one outcome, and every shortcut in one figure. */
export function Overview({ audited, permutations }: OverviewProps) {
  const { metric, chance, applied } = audited;
  const { name, heading, write } = metricLabels[metric];
  const lead = applied.find(({ shortcut }) => shortcut === 'together') ?? applied[0];
  const group = (heading: string, figuresOf: (shortcut: AppliedShortcut) => Observed) => ({
    heading,
    rows: applied.map((shortcut) => {
      const figures = figuresOf(shortcut);
      return {
        label: shortcut.title,
        from: figures.honest,
        value: { estimate: figures.with_shortcut, ci_low: null, ci_high: null },
        mark: MARKS.negative,
        cells: sideBySide(figures, metric),
        bold: shortcut.shortcut === 'together',
      };
    }),
  });
  const groups = [
    group('Observed outcome', (shortcut) => shortcut),
    ...(permutations > 0 ? [group('Permuted outcome', asObserved)] : []),
  ];
  return (
    <>
      <div class="answer">
        <p class="verdict">
          The honest {name} {lead.models > 1 ? `of ${lead.models} models averages` : 'is'} {write(lead.honest)}. With
          shortcuts it would be given as {write(lead.with_shortcut)}.
        </p>
        <p>
          {sentences(
            lead.summary,
            permutations > 0 &&
              `On permuted outcomes, the same turns ${write(lead.permuted_honest)} into ${write(lead.permuted_with_shortcut)}.`,
            `The honest figure is from ${audited.validation}, in ${analysedIn(audited)}.`,
          )}
        </p>
      </div>
      <Figure
        name="audit"
        title={`What each shortcut does to the ${name}`}
        caption={sentences(
          'Circles are honest, and squares have the shortcut. Each row is a mean over the models that the shortcut touches.',
          permutations > 0 && `The permuted rows are also means over ${counted(permutations, 'permutation')}.`,
        )}
        drawing={intervalRows({
          heading: 'Shortcut',
          groups,
          columns: SIDE_BY_SIDE,
          axis: heading,
          reference: { value: chance, label: 'Chance' },
        })}
      />
    </>
  );
}
