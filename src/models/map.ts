import { checkNumber, checkOptions } from '../checks.js';
import { checkFrames, type Frames } from '../signal/vector.js';
import { expectation } from './expectation.js';
import type { Mixture } from './mixture.js';

export interface AdaptationOptions {
  /** The frames that a component needs to move half-way to their mean. Default 16. */
  relevance?: number;
}

/** Checks the options, and returns the relevance. */
export function resolveRelevance(options: AdaptationOptions): number {
  checkOptions('MAP adaptation', options, ['relevance']);
  return checkNumber('relevance', options.relevance ?? 16, 0, 1e9);
}

/**
 * Maximum a posteriori (MAP) adaptation: a new mixture whose means have moved toward the frames. A mean `μ` becomes
 * `(n·x + r·μ) / (n + r)`, for the soft count `n` and soft mean `x` of its frames. Weights and variances stay.
 */
export function adaptMixture(mixture: Mixture, frames: Frames, options: AdaptationOptions = {}): Mixture {
  const relevance = resolveRelevance(options);
  checkFrames('frames', frames);
  const means = expectation(mixture, [frames]).components.map(({ count, mean }, k) => {
    const share = count && count / (count + relevance);
    return mean.map((value, j) => share * value + (1 - share) * mixture.means[k][j]);
  });
  return { weights: mixture.weights, means, variances: mixture.variances };
}
