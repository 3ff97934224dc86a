import type { Document } from 'yaml';
import { InputError } from '../base/errors.ts';
import type { Inputs } from '../study/joins/inputs.ts';
import { fillCognitionStudy, fillFunctioningStudy } from './fill-continuous.ts';
import { finishPeptideStudy, isPeptideReport, peptideModality } from './fill-peptide-study.ts';
import { fillStudy } from './fill-study.ts';
import type { Gathered } from './gather.ts';
import { byAssay, fillExternalAssays } from './peptide-cohorts.ts';
import { sortFiles } from './sort-files.ts';
import { survey } from './survey.ts';

interface Request {
  readonly protocol?: string;
  readonly files: Gathered;
  readonly outcome?: string;
}

/** Fills in a study file from the user's files, and returns what they should check. */
export async function proposeStudy(
  study: Document,
  { protocol, files, outcome }: Request,
  inputs: Inputs,
): Promise<string[]> {
  const { tables, modalities, advice: onFiles } = await sortFiles(study, files, inputs);
  const reports = tables.filter(isPeptideReport);
  if (reports.length === tables.length) {
    const fix = 'Also give a table of participants, with their ids and the outcome.';
    throw new InputError({ place: reports[0].name, problem: 'This is a report of transitions.', fix });
  }
  const surveyed = await survey(
    tables.filter((table) => !reports.includes(table)),
    inputs,
  );
  const found = { ...surveyed, advice: [...surveyed.advice, ...onFiles] };
  const assays = byAssay(reports);
  const [main = []] = assays;
  const raw = new Map([...modalities, ...peptideModality(study, main)]);
  const fill = () => fillStudy(study, found, { outcome, isBinary: protocol !== undefined }, raw);
  const ownFills = new Map([
    ['functional-outcome', () => fillFunctioningStudy(study, found, raw, outcome)],
    ['genotype-phenotype', () => fillCognitionStudy(study, found, raw, outcome)],
    ['multimodel-proteomics', () => finishPeptideStudy(study, fill())],
  ]);
  const advice = ownFills.get(protocol ?? '')?.() ?? fill().advice;
  const onStack =
    main.length > 1 ? ['Reports of the same transitions are stacked. A test cohort belongs under `external`.'] : [];
  return [...advice, ...found.advice, ...onStack, ...(await fillExternalAssays(study, assays, found))];
}
