import { sum } from '../../base/arrays.ts';
import { determinant, voxelCount } from '../../imaging/grid.ts';
import { antialiased } from '../registration/blur.ts';
import { paste } from '../registration/box.ts';
import { jacobianOf } from '../registration/jacobian.ts';
import { forwardWarp } from '../registration/nonlinear.ts';
import { resample } from '../registration/resample.ts';
import { mapVoxels, multiplyBy, roughQuantiles, type Volume, volumeOn } from '../registration/volume.ts';
import { contrastFailure, gridFailure, likenessFailure } from './failures.ts';
import { fitBrightness } from './fit-brightness.ts';
import { locateBrain } from './locate-brain.ts';
import { qualityOf, warningsOf } from './quality.ts';
import { register } from './register.ts';
import type { T1Result } from './result.ts';
import { segment } from './segment.ts';
import { TEMPLATE_SPACING, type Template } from './template.ts';
import { byTissue } from './tissues.ts';

/** From a raw T1-weighted scan to its tissues and its mapping to the template, or to the reason why not. */
export function processT1(raw: Volume, template: Template): T1Result {
  const unfit = gridFailure(raw);
  if (unfit) return { failure: unfit };
  const scan = withAirAtZero(raw);
  const registered = register(scan, template);
  if (registered.failure !== undefined) return registered;

  const brain = locateBrain(scan, template, registered);
  const { brightness, field } = fitBrightness(brain);
  const { box } = brain;
  const image = field.correct(brain.image);
  const { mask, tissues } = segment({ ...brain, image }, brightness);
  multiplyBy(image, mask);

  const toScan = forwardWarp(registered.deformation, template.head);
  const toTemplate = (volume: Volume) => resample(antialiased(volume, TEMPLATE_SPACING), toScan);
  const quality = qualityOf(toTemplate(image), template, registered, brightness);
  const failure = likenessFailure(quality.templateCorrelation) ?? contrastFailure(brightness);
  if (failure) return { failure };

  const millilitres = (shares: Volume) => (sum(shares.voxels) * Math.abs(determinant(scan.affine))) / 1000;
  return {
    warnings: warningsOf(registered, quality),
    corrected: paste(image, box, volumeOn(scan)),
    mask: paste(mask, box, { shape: scan.shape, affine: scan.affine, voxels: new Uint8Array(voxelCount(scan.shape)) }),
    tissues: byTissue((tissue) => paste(tissues[tissue], box, volumeOn(scan))),
    toScan,
    modulatedGrey: multiplyBy(toTemplate(tissues.grey), jacobianOf(toScan)),
    volumes: { ...byTissue((tissue) => millilitres(tissues[tissue])), intracranial: millilitres(mask) },
    quality,
  };
}

/** A bias field multiplies, so air must be near 0. A standardised image has it well below. */
function withAirAtZero(scan: Volume): Volume {
  const [dark, bright] = roughQuantiles(scan.voxels, [0.02, 0.98]);
  return dark < -0.02 * bright ? mapVoxels(scan, (value) => value - dark) : scan;
}
