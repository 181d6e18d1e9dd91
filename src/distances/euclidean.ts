import { describeValue } from '../checks.js';
import { checkSameDimension, type FrameSet, toStatistics } from '../models/frame-set.js';
import { DIAGONAL } from '../models/statistics.js';
import { checkFinite, squaredDifference, type Vector } from '../signal/vector.js';

function meanOf(name: string, set: FrameSet | Vector): Vector {
  if (typeof (set as Vector | undefined)?.[0] !== 'number') return toStatistics(name, set as FrameSet, DIAGONAL).mean;
  checkFinite(name, set as Vector);
  return set as Vector;
}

/**
 * Computes `Σ (m1[j] − m2[j])²` between two vectors, or between the means of two sets.
 * @param first A vector. Frames, statistics or a fitted Gaussian stand for their mean.
 * @param second Another, of the same dimension.
 * @param options There are none, and any are refused.
 * @returns A distance in the squared units of the features.
 * @example
 * ```ts
 * import { squaredEuclideanDistance } from 'speaker-change/distances';
 *
 * console.log(squaredEuclideanDistance([0, 0], [3, 4])); // 25
 * ```
 */
export function squaredEuclideanDistance(first: FrameSet | Vector, second: FrameSet | Vector, options?: never): number {
  if (options !== undefined) {
    throw new TypeError(`the Euclidean distances take no options, got ${describeValue(options)}`);
  }
  const [a, b] = [meanOf('first', first), meanOf('second', second)];
  checkSameDimension(a, b);
  return squaredDifference(a, b);
}

/**
 * Computes the square root of {@link squaredEuclideanDistance}.
 * @param first A vector. Frames, statistics or a fitted Gaussian stand for their mean.
 * @param second Another, of the same dimension.
 * @param options There are none, and any are refused.
 * @returns A distance in the units of the features.
 * @example
 * ```ts
 * import { euclideanDistance } from 'speaker-change/distances';
 *
 * console.log(euclideanDistance([0, 0], [3, 4])); // 5
 * console.log(euclideanDistance([[0], [2]], [[7], [9]])); // 7
 * ```
 */
export function euclideanDistance(first: FrameSet | Vector, second: FrameSet | Vector, options?: never): number {
  return Math.sqrt(squaredEuclideanDistance(first, second, options));
}
