import { checkNumber } from '../checks.js';
import {
  checkRegularization,
  logDeterminantInPlace,
  type Regularization,
  regularizedCovariance,
  resolveRegularization,
} from '../models/covariance.js';
import { checkSameDimension, type FrameSet, isStatistics, shrinkageFor, toStatistics } from '../models/frame-set.js';
import { DIAGONAL, GaussianStatistics } from '../models/statistics.js';

/** Options of {@link deltaBic}. */
export interface DeltaBicOptions extends Regularization {
  /**
   * The weight `λ` of the penalty for a second Gaussian. The default is 1. At 0 the result is the generalised
   * log-likelihood ratio.
   */
  penalty?: number;
}

/**
 * Computes what BIC charges for a second Gaussian at `λ = 1`: half its number of parameters times `log count`.
 * @param dimension The number of values in a frame.
 * @param count The number of frames on both sides together.
 * @param diagonal Whether the Gaussians have diagonal covariances.
 * @returns The penalty, in nats.
 * @example
 * ```ts
 * import { bicPenalty } from 'speaker-change/distances';
 *
 * console.log(bicPenalty(13, 400).toFixed(1)); // 311.6
 * ```
 */
export function bicPenalty(dimension: number, count: number, diagonal = false): number {
  const parameters = dimension + (diagonal ? dimension : (dimension * (dimension + 1)) / 2);
  return (parameters * Math.log(Math.max(1, count))) / 2;
}

function isDiagonal(set: FrameSet): boolean {
  return isStatistics(set) && set.diagonal;
}

/**
 * Prepares {@link deltaBic} for many calls. On statistics, the function reuses its matrices. It keeps nothing else, so
 * streams can share it.
 * @param options The penalty, and how the covariance matrices are regularised.
 * @returns A function of two sets.
 * @example
 * ```ts
 * import { createDeltaBic } from 'speaker-change/distances';
 *
 * const first = [[0, 1], [2, 0], [1, 3], [3, 2]];
 * const second = [[4, 0], [9, 1], [6, 5], [5, 2]];
 * const likelihoodRatio = createDeltaBic({ penalty: 0 });
 * console.log(likelihoodRatio(first, second).toFixed(2)); // 5.59
 * ```
 */
export function createDeltaBic(options: DeltaBicOptions = {}): (first: FrameSet, second: FrameSet) => number {
  const given = checkRegularization('deltaBic', options, ['penalty']);
  const penalty = checkNumber('penalty', options.penalty ?? 1, 0, 1e6);
  let joint = new GaussianStatistics(1);
  let matrix = new Float64Array(1);
  const cost = (statistics: GaussianStatistics, regularization: Required<Regularization>): number =>
    statistics.count *
    logDeterminantInPlace(regularizedCovariance(statistics, regularization, matrix), joint.dimension);
  return (first, second) => {
    const kind = isDiagonal(first) || isDiagonal(second) ? DIAGONAL : undefined;
    const a = toStatistics('first', first, kind);
    const b = toStatistics('second', second, kind);
    checkSameDimension(a.mean, b.mean);
    const { dimension, diagonal } = a;
    if (joint.dimension !== dimension || joint.diagonal !== diagonal) {
      joint = a.clone();
      matrix = new Float64Array(dimension * dimension);
    }
    joint.clear().merge(a).merge(b);
    const alike = resolveRegularization(given, Math.max(shrinkageFor(first, given), shrinkageFor(second, given)));
    const ratio = Math.max(0, cost(joint, alike) - (cost(a, alike) + cost(b, alike))) / 2;
    return ratio - penalty * bicPenalty(dimension, joint.count, diagonal);
  };
}

/**
 * Computes the gain in the Bayesian information criterion (BIC) from giving two sets a Gaussian each:
 * `½ (n log|C| − n1 log|C1| − n2 log|C2|) − ½ λ (d + d(d + 1)/2) log n`. This is equation 1 in docs/bic.md. If a side
 * is diagonal statistics, both Gaussians are diagonal, and are charged for `2d` parameters.
 * @param first Frames of shape `[frames][dimension]`, their statistics, or a fitted Gaussian.
 * @param second Another such set, of the same dimension.
 * @param options The penalty, and how the covariance matrices are regularised.
 * @returns The gain in nats. A value above 0 means a change.
 * @example
 * ```ts
 * import { deltaBic } from 'speaker-change/distances';
 *
 * const first = [[0, 1], [2, 0], [1, 3], [3, 2]];
 * const second = [[4, 0], [9, 1], [6, 5], [5, 2]];
 * console.log(deltaBic(first, second) > 0, deltaBic(first, first) > 0); // true false
 * ```
 */
export function deltaBic(first: FrameSet, second: FrameSet, options?: DeltaBicOptions): number {
  return createDeltaBic(options)(first, second);
}
