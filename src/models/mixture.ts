import { checkInteger, checkNumber, describeValue } from '../checks.js';
import { checkFinite, checkFrames, checkLength, type Frames, type Vector } from '../signal/vector.js';
import { PackedMixture } from './packed-mixture.js';

/** A mixture of Gaussians with diagonal covariances. It is plain data, so it can cross to a worker. */
export interface Mixture {
  /** The share of each component. The shares sum to 1. */
  readonly weights: Vector;
  /** The mean of each component, in an array of shape `[components][dimension]`. */
  readonly means: Frames;
  /** The variances of each component, in the same shape. All are above 0. */
  readonly variances: Frames;
}

/** The most components in a mixture. */
export const MAX_COMPONENTS = 2048;
/** The most values in a frame of a mixture. */
export const MAX_MIXTURE_DIMENSION = 128;
/** Bounds on means and variances, within which every log-likelihood of real features is finite. */
const MAX_PARAMETER = 1e60;

/** Returns `value` if it is a whole and sound mixture; otherwise the error names the fault. */
export function checkMixture(name: string, value: unknown): Mixture {
  if (describeValue(value) !== 'Object') {
    throw new TypeError(`${name} must be an object with weights, means and variances, got ${describeValue(value)}`);
  }
  const { weights, means, variances } = value as Mixture;
  checkFinite(`${name}.weights`, weights);
  checkInteger(`the number of components in ${name}`, weights.length, 1, MAX_COMPONENTS);
  const dimension = checkInteger(
    `the dimension of ${name}`,
    checkFrames(`${name}.means`, means),
    1,
    MAX_MIXTURE_DIMENSION,
  );
  checkFrames(`${name}.variances`, variances);
  checkLength(`${name}.means`, means, weights.length);
  checkLength(`${name}.variances`, variances, weights.length);
  checkLength(`each vector in ${name}.variances`, variances[0], dimension);
  const [weight, mean, variance] = ['weight', 'mean', 'variance'].map((part) => `each ${part} of ${name}`);
  let total = 0;
  for (let k = 0; k < weights.length; k++) {
    total += checkNumber(weight, weights[k], 0, 1);
    for (let j = 0; j < dimension; j++) {
      checkNumber(mean, means[k][j], -MAX_PARAMETER, MAX_PARAMETER);
      checkNumber(variance, variances[k][j], 1 / MAX_PARAMETER, MAX_PARAMETER);
    }
  }
  if (Math.abs(total - 1) > 1e-3) throw new RangeError(`${name}.weights must sum to 1, got ${total}`);
  return value as Mixture;
}

/**
 * Scores one frame under a mixture. It keeps nothing between calls, so streams can share it.
 * @param frame As many values as a mean of the mixture has.
 * @param posteriors Receives the posterior probability of each component. A number, such as the index that `Array.map`
 *   passes, counts as no array.
 * @returns The log-likelihood, in nats.
 */
export type MixtureScorer = (frame: Vector, posteriors?: Float64Array | number) => number;

/**
 * Prepares a mixture for scoring many frames.
 * @param mixture The mixture. Later changes to it have no effect.
 * @returns A function from a frame to its log-likelihood.
 * @example
 * ```ts
 * import { createMixtureScorer } from 'speaker-change/models';
 *
 * const score = createMixtureScorer({ weights: [0.5, 0.5], means: [[-1], [1]], variances: [[1], [1]] });
 * const posteriors = new Float64Array(2);
 * console.log(score([0], posteriors).toFixed(3), ...posteriors); // -1.419 0.5 0.5
 * ```
 */
export function createMixtureScorer(mixture: Mixture): MixtureScorer {
  const packed = new PackedMixture(checkMixture('mixture', mixture));
  return (frame, posteriors) => packed.score(frame, typeof posteriors === 'number' ? undefined : posteriors);
}

/**
 * Scores each frame under a mixture.
 * @param mixture The mixture.
 * @param frames Vectors in an array of shape `[frames][dimension]`.
 * @returns One log-likelihood for each frame, in nats.
 * @example
 * ```ts
 * import { logLikelihoods } from 'speaker-change/models';
 *
 * const standard = { weights: [1], means: [[0]], variances: [[1]] };
 * const [centre, tail] = logLikelihoods(standard, [[0], [2]]);
 * console.log(centre.toFixed(3), tail.toFixed(3)); // -0.919 -2.919
 * ```
 */
export function logLikelihoods(mixture: Mixture, frames: Frames): Float64Array {
  const score = createMixtureScorer(mixture);
  checkFrames('frames', frames);
  return Float64Array.from(frames, (frame) => score(frame));
}

/**
 * Averages the {@link logLikelihoods} of frames.
 * @param mixture The mixture.
 * @param frames Vectors in an array of shape `[frames][dimension]`.
 * @returns The mean log-likelihood, in nats per frame.
 * @example
 * ```ts
 * import { meanLogLikelihood } from 'speaker-change/models';
 *
 * const standard = { weights: [1], means: [[0]], variances: [[1]] };
 * console.log(meanLogLikelihood(standard, [[0], [2]]).toFixed(3)); // -1.919
 * ```
 */
export function meanLogLikelihood(mixture: Mixture, frames: Frames): number {
  return logLikelihoods(mixture, frames).reduce((sum, value) => sum + value) / frames.length;
}
