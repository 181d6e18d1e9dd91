import { checkInteger, checkNumber, describeValue } from '../checks.js';
import { checkFinite, checkFrames, checkLength, type Frames, type Vector } from '../signal/vector.js';

/** A mixture of Gaussians with diagonal covariances. It is plain data, so it can cross to a worker. */
export interface Mixture {
  /** The share of each component. They sum to 1. */
  readonly weights: Vector;
  /** The mean vector of each component. */
  readonly means: Frames;
  /** The variances of each component, all above 0. */
  readonly variances: Frames;
}

/** The most components in a mixture. */
export const MAX_COMPONENTS = 2048;
/** The most values in a frame of a mixture. */
export const MAX_MIXTURE_DIMENSION = 128;
/** Bounds on means and variances, within which every log-likelihood of real features is finite. */
const MAX_PARAMETER = 1e60;
/** A component this far under the best in log-likelihood adds less than 1e-12 to the sum. */
const NEGLIGIBLE_LOG = -28;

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

/** For each component, the logarithm of its weight times its density at its mean. */
export function peakLogDensities({ weights, variances }: Mixture): Float64Array {
  return Float64Array.from(variances, (row, k) =>
    Array.from(row).reduce((sum, variance) => sum - 0.5 * Math.log(2 * Math.PI * variance), Math.log(weights[k])),
  );
}

/**
 * Returns the natural log-likelihood of one frame.
 * @param posteriors Receives the probability that each component made the frame.
 */
export type MixtureScorer = (frame: Vector, posteriors?: Float64Array) => number;

/** Prepares a mixture for scoring many frames. The function keeps nothing between calls, so streams can share it. */
export function createMixtureScorer(mixture: Mixture): MixtureScorer {
  const { weights, variances } = checkMixture('mixture', mixture);
  const components = weights.length;
  const dimension = variances[0].length;
  const means = Float64Array.from(mixture.means.flatMap((row) => Array.from(row)));
  const scales = Float64Array.from(variances.flatMap((row) => Array.from(row, (variance) => -0.5 / variance)));
  const peaks = peakLogDensities(mixture);
  const values = new Float64Array(dimension);
  const shares = new Float64Array(components);
  return (frame, posteriors) => {
    checkLength('frame', frame, dimension);
    for (let j = 0; j < dimension; j++) values[j] = frame[j];
    let best = -Infinity;
    for (let k = 0, index = 0; k < components; k++) {
      let log = peaks[k];
      for (let j = 0; j < dimension; j++, index++) {
        const offset = values[j] - means[index];
        log += offset * offset * scales[index];
      }
      shares[k] = log;
      if (log > best) best = log;
    }
    if (best === -Infinity) throw new RangeError('frame must hold finite numbers of a size that can be squared');
    let total = 0;
    for (let k = 0; k < components; k++) {
      total += shares[k] = shares[k] - best > NEGLIGIBLE_LOG ? Math.exp(shares[k] - best) : 0;
    }
    if (posteriors) {
      checkLength('posteriors', posteriors, components);
      for (let k = 0; k < components; k++) posteriors[k] = shares[k] / total;
    }
    return best + Math.log(total);
  };
}

/** The natural log-likelihood of each frame under the mixture. */
export function logLikelihoods(mixture: Mixture, frames: Frames): Float64Array {
  const score = createMixtureScorer(mixture);
  checkFrames('frames', frames);
  return Float64Array.from(frames, (frame) => score(frame));
}

/** The mean of the frames' {@link logLikelihoods}. */
export function meanLogLikelihood(mixture: Mixture, frames: Frames): number {
  return logLikelihoods(mixture, frames).reduce((sum, value) => sum + value) / frames.length;
}
