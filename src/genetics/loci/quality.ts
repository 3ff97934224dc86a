import { withCommas } from '../../base/digits.ts';
import { listed } from '../../base/errors.ts';
import type { QualityTable } from '../../data/quality.ts';
import type { Site } from '../align/frozen.ts';
import type { Located, Unusable } from './locate.ts';

const FREQUENCY_TABLE = 'Allele frequencies';

const REASONS: Record<Unusable, string> = {
  absent: 'not genotyped',
  'other alleles': 'other alleles',
  duplicate: 'fits several records',
  ambiguous: 'ambiguous strand',
  'failed quality control': 'failed quality control',
};

export interface Measured extends Located {
  /** The variant that was read, with the allele that is counted first. */
  readonly site?: Site;
  /** The allele of the locus that this count stands for. */
  readonly allele: string;
  readonly frequency: number;
  readonly called: number;
}

export function describeLoci(loci: readonly Measured[]): { finding: string; warnings: string[]; table: QualityTable } {
  const lost = loci.filter(({ counted }) => !counted).map(({ locus }) => locus.name);
  const proxies = loci.filter(({ proxy }) => proxy).length;
  const direct = loci.length - lost.length - proxies;
  return {
    finding: `Of ${withCommas(loci.length)} loci, ${withCommas(direct)} were read directly, ${withCommas(proxies)} by proxy and ${withCommas(lost.length)} not at all.`,
    warnings:
      lost.length > 0
        ? [`No usable variant was found for ${withCommas(lost.length)} of the loci: ${listed(lost, 6)}.`]
        : [],
    table: {
      title: FREQUENCY_TABLE,
      caption: "The frequency is of the counted allele. For a proxy, that is its allele in phase with the locus's own.",
      columns: [
        'Locus',
        'Counted allele',
        'Frequency',
        'People called',
        'Proxy',
        'Proxy r²',
        'Why not the locus itself',
      ],
      rows: loci.map(({ locus, site, allele, frequency, called, proxy, unusable }) => [
        locus.name,
        allele,
        called > 0 ? frequency : null,
        called,
        proxy && site ? `${site[0]} ${site[3]}` : '',
        proxy?.r2 ?? null,
        unusable ? REASONS[unusable] : '',
      ]),
    },
  };
}
