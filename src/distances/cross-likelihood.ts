import { checkBothFrames } from '../models/frame-set.js';
import { type AdaptationOptions, adaptMixture, resolveRelevance } from '../models/map.js';
import { checkMixture, meanLogLikelihood, type Mixture } from '../models/mixture.js';
import type { Frames } from '../signal/vector.js';

/**
 * Computes the cross likelihood ratio. The background model is adapted to each side. For each side, the mean
 * log-likelihood of its frames under the other side's model is then taken from that under the background model, and the
 * two differences are added. This is equation 11 in docs/ubm.md.
 * @param first Frames in an array of shape `[frames][dimension]`.
 * @param second Other frames of the same dimension.
 * @param background The background model, of the same dimension.
 * @param options The relevance of MAP adaptation.
 * @returns Nats per frame, higher for different voices. Alike voices give a negative value, because each one's model
 *   fits the other better than the background model does.
 * @example
 * ```ts
 * import { crossLikelihoodRatio } from 'speaker-change/distances';
 *
 * const first = [[0, 1], [2, 0], [1, 3], [3, 2]];
 * const second = [[4, 0], [9, 1], [6, 5], [5, 2]];
 * const background = { weights: [0.5, 0.5], means: [[0, 0], [5, 3]], variances: [[4, 4], [4, 4]] };
 * console.log(crossLikelihoodRatio(first, first, background) < 0); // true
 * console.log(crossLikelihoodRatio(first, second, background).toFixed(2)); // 0.04
 * ```
 */
export function crossLikelihoodRatio(
  first: Frames,
  second: Frames,
  background: Mixture,
  options: AdaptationOptions = {},
): number {
  checkBothFrames('crossLikelihoodRatio', first, second);
  checkMixture('background', background);
  resolveRelevance('crossLikelihoodRatio', options);
  const loss = (frames: Frames, other: Frames): number =>
    meanLogLikelihood(background, frames) - meanLogLikelihood(adaptMixture(background, other, options), frames);
  return loss(first, second) + loss(second, first);
}
