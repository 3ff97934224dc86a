import type { BrainSummary } from '../../summary/cohorts/brain.ts';
import { capitalised, count, unitsOf } from '../format.ts';
import { classLabel } from '../labels.ts';
import { Table } from '../parts/table.tsx';
import type { Section } from './section.ts';

export const scannerDifferences: Section = {
  title: 'Differences between scanners',
  applies: ({ brains }) => brains.some((brain) => brain.site_differences.length > 0),
  subject: ({ brains }) => brains.map((brain) => brain.site_differences),
  render: ({ brains, outcome, cohorts: [main] }) => (
    <Table<BrainSummary['site_differences'][number]>
      title="Imaging features that differ between sites, within each group"
      caption={
        'Each feature was tested by one-way analysis of variance, which for two sites is the t-test. By ' +
        'chance alone about 5% have p < 0.05, and usually none passes the false discovery rate (FDR). ' +
        'Finding none does not show that the scanners agree.'
      }
      columns={[
        { heading: 'Group', cell: ({ group }) => classLabel(outcome, group) },
        { heading: capitalised(unitsOf(main)), cell: ({ n }) => count(n) },
        { heading: 'Features tested', cell: ({ tests }) => count(tests) },
        { heading: 'p < 0.05', cell: ({ uncorrected }) => count(uncorrected) },
        { heading: 'FDR < 0.05', cell: ({ corrected }) => count(corrected) },
      ]}
      groups={brains.map(({ modality, site_differences: rows }) => ({ heading: `Modality: ${modality}`, rows }))}
    />
  ),
};
