import { type AdaptationOptions, adaptMixture } from '../models/map.js';
import { meanLogLikelihood, type Mixture } from '../models/mixture.js';
import type { Frames } from '../signal/vector.js';

/**
 * The cross likelihood ratio. The background model is adapted to each side; each side's mean log-likelihood under the
 * background, less that under the other side's model, is added. It is symmetric, and higher for different voices.
 * Alike voices give a negative value, because each one's model fits the other better than the background does.
 */
export function crossLikelihoodRatio(
  first: Frames,
  second: Frames,
  background: Mixture,
  options?: AdaptationOptions,
): number {
  const loss = (frames: Frames, other: Frames): number =>
    meanLogLikelihood(background, frames) - meanLogLikelihood(adaptMixture(background, other, options), frames);
  return loss(first, second) + loss(second, first);
}
