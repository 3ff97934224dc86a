import type { Outcome } from '../../data/outcome.ts';
import type { Analysis } from '../../evaluate/analysis.ts';
import { finalSetOf, splitsFor } from '../../evaluate/fit-split.ts';
import { labellingOf } from '../../evaluate/labels.ts';
import { tasksOf } from '../../evaluate/task.ts';
import type { Finding } from './findings.ts';

/** Late fusion keeps people in the cohort whom other models cannot use. */
export function* coverageFindings(analysis: Analysis, outcome: number): Generator<Finding> {
  if (!analysis.main.rows.lacks) return;
  const { present, observed } = labellingOf(analysis, outcome);
  const { splits } = observed();
  for (const task of tasksOf([analysis]).filter((one) => one.outcome === outcome)) {
    const { length } = finalSetOf(task, present).train;
    if (length > 1 && (splits.length === 0 || splitsFor(task, splits).length > 0)) continue;
    const [which, fix] =
      task.coverage === 'complete'
        ? ['every modality', 'Keep only `late-fusion` models, or drop the rarest modality.']
        : [`a modality of "${task.featureSet}"`, 'Drop that feature set, or choose another outer split.'];
    const problem = `It needs people with ${which}. The ${length} who also have the outcome cannot be split into training and test sets.`;
    for (const { name } of task.models) yield [['models', name], problem, fix];
  }
}

export function* siteFindings({ main, validation }: Analysis, { name, values }: Outcome): Generator<Finding> {
  const { site } = main.rows;
  const sites = new Set(site?.codes.filter((_, row) => !Number.isNaN(values[row]))).size;
  const leavesSitesOut = (level: 'outer' | 'inner') => validation[level].type === 'leave-one-site-out';
  for (const level of (['outer', 'inner'] as const).filter(leavesSitesOut)) {
    const needed = level === 'inner' && leavesSitesOut('outer') ? 3 : 2;
    if (sites >= needed) continue;
    const found = site ? `people with the outcome "${name}" come from ${sites}` : 'the study names no `site`';
    const fix = `${site ? 'Use' : 'Name their column with `site`, or use'} \`${level}: k-fold\`.`;
    yield [
      ['validation', level],
      `As the ${level} split, leave-one-site-out needs ${needed} sites, but ${found}.`,
      fix,
    ];
  }
}

export function* splitFindings(analysis: Analysis, outcome: number): Generator<Finding> {
  const { type } = analysis.validation.outer;
  if (type === 'none' || labellingOf(analysis, outcome).observed().splits.length > 0) return;
  yield [
    ['validation', 'outer'],
    `"${type}" leaves nobody to train on: everyone is in one fold, or related to someone who is tested.`,
    'Check the columns of folds and of `family`. A person without relatives needs a family of their own, or an empty cell.',
  ];
}
