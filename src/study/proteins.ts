import * as z from 'zod';
import { InputError, listed } from '../base/errors.ts';
import type { Feature } from '../data/features.ts';
import { decodeText } from '../io/files/read-file.ts';
import { readCatalogue } from '../proteomics/catalogue.ts';
import { type Background, backgroundOf, enrichmentSettings } from '../proteomics/enrichment.ts';
import { featureName } from '../proteomics/transitions.ts';
import type { EnrichmentContext } from '../summary/context.ts';
import type { LearnedModality } from './cohorts/modality-source.ts';
import type { Inputs } from './joins/inputs.ts';
import { type PeptideState, peptides } from './modalities/peptides.ts';

type ProteinOf = EnrichmentContext['proteinOf'];

export const enrichmentSchema = enrichmentSettings.extend({
  annotations: z.string().min(1).describe('A GAF file, or a table of genes and terms.'),
  ontology: z.string().min(1).nullish().describe('An OBO file. Terms that are not of the Gene Ontology need none.'),
  mapping: z.string().min(1).nullish().describe('A table in which each row holds names of one gene or protein.'),
  background: z.enum(['assayed', 'all']).default('assayed').describe('`all` is every annotated gene.'),
});

/** A peptide stands for its protein. In a study without peptides, each feature is taken to be named after one. */
export function proteinNamer(modalities: readonly LearnedModality[]): ProteinOf {
  const panels = new Map(
    modalities
      .filter(({ type }) => type === peptides.type)
      .map(({ name, state }) => {
        const panel = (state as PeptideState).peptides;
        return [name, new Map(panel.map((entry) => [featureName(entry), entry.protein]))];
      }),
  );
  return panels.size === 0 ? ({ name }) => name : ({ modality, name }) => panels.get(modality)?.get(name);
}

export function loadEnrichment(
  settings: z.output<typeof enrichmentSchema>,
  modalities: readonly LearnedModality[],
  features: readonly Feature[],
  { files }: Inputs,
): EnrichmentContext {
  const catalogue = readCatalogue(settings, (file) => decodeText(files.bytes(file), file));
  const proteinOf = proteinNamer(modalities);
  const assayedIn = (names: readonly string[]) =>
    features.filter(({ modality }) => names.includes(modality)).flatMap((feature) => proteinOf(feature) ?? []);
  requireMapped(backgroundOf(catalogue, assayedIn(modalities.map(({ name }) => name)), settings), settings.annotations);
  return {
    proteinOf,
    assayedIn,
    backgroundOf: (assayed) => backgroundOf(catalogue, settings.background === 'all' ? undefined : assayed, settings),
    background: settings.background,
  };
}

export function requireMapped({ genes, unmapped }: Background, annotations: string): void {
  if (genes.size > 0) return;
  throw new InputError({
    place: annotations,
    problem: `It annotates none of the background's proteins: ${listed(unmapped, 6)}.`,
    fix: 'Check the species, or give a `mapping` table from these names to gene symbols.',
  });
}
