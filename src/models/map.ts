import { checkNumber, checkOptions } from '../checks.js';
import { checkFrames, type Frames } from '../signal/vector.js';
import { checkMixture, type Mixture } from './mixture.js';
import { PackedMixture } from './packed-mixture.js';

/** Options of MAP adaptation. */
export interface AdaptationOptions {
  /** The relevance factor: the frames that a component needs to move half-way to their mean. The default is 16. */
  relevance?: number;
}

/** Checks the options, and returns the relevance. */
export function resolveRelevance(owner: string, options: AdaptationOptions): number {
  checkOptions(owner, options, ['relevance']);
  return checkNumber('relevance', options.relevance ?? 16, 0, 1e9);
}

/**
 * Adapts the means of a mixture to frames, by maximum a posteriori (MAP) estimation. A mean `μ` becomes
 * `(n x + r μ) / (n + r)`, where `n` and `x` are the soft count and soft mean of its frames, and `r` is the relevance.
 * This is equation 9 in docs/ubm.md.
 * @param mixture The prior, which is usually a background model.
 * @param frames Vectors in an array of shape `[frames][dimension]`.
 * @param options The relevance.
 * @returns A mixture with new means, which shares the weights and variances of the prior.
 * @example
 * ```ts
 * import { adaptMixture } from 'speaker-change/models';
 *
 * const background = { weights: [1], means: [[0]], variances: [[1]] };
 * console.log(adaptMixture(background, [[3], [5]], { relevance: 2 }).means[0][0]); // 2
 * ```
 */
export function adaptMixture(mixture: Mixture, frames: Frames, options: AdaptationOptions = {}): Mixture {
  const relevance = resolveRelevance('adaptMixture', options);
  checkFrames('frames', frames);
  const shifts = new PackedMixture(checkMixture('mixture', mixture)).meanShifts(frames, relevance);
  const means = shifts.map((shift, k) => shift.map((value, j) => mixture.means[k][j] + value));
  return { weights: mixture.weights, means, variances: mixture.variances };
}
