import { checkNumber, checkOptions } from '../checks.js';
import { checkVarianceFloor, DEFAULT_VARIANCE_FLOOR, type Regularization } from '../models/covariance.js';
import { checkSameDimension, type FrameSet, toStatistics } from '../models/frame-set.js';
import { sigmoid } from '../models/sigmoid.js';
import { DIAGONAL, type GaussianStatistics } from '../models/statistics.js';

/** Options of {@link mahalanobisDistance}. It uses no covariances, so there is nothing to shrink. */
export type MahalanobisOptions = Pick<Regularization, 'varianceFloor'>;

/** Options of {@link fisherWeightedDistance} and {@link fisherWeights}. */
export interface FisherOptions extends MahalanobisOptions {
  /** The slope `p` of the sigmoid. The default is 150, the paper's value for news; for film it uses 200. */
  steepness?: number;
}

/** Two sets, dimension by dimension. */
class Pair {
  readonly a: GaussianStatistics;
  readonly b: GaussianStatistics;
  private readonly floor: number;

  constructor(first: FrameSet, second: FrameSet, options: MahalanobisOptions) {
    this.floor = checkVarianceFloor(options.varianceFloor ?? DEFAULT_VARIANCE_FLOOR);
    this.a = toStatistics('first', first, DIAGONAL);
    this.b = toStatistics('second', second, DIAGONAL);
    checkSameDimension(this.a.mean, this.b.mean);
  }

  squaredOffset(j: number): number {
    return (this.a.mean[j] - this.b.mean[j]) ** 2;
  }

  /** `shareA · variance1[j] + shareB · variance2[j]`. */
  variance(j: number, shareA = 1, shareB = 1): number {
    const { a, b, floor } = this;
    return shareA * Math.max(floor, a.varianceAt(j)) + shareB * Math.max(floor, b.varianceAt(j));
  }
}

/**
 * Computes Kwon and Narayanan's Mahalanobis distance, which is squared and ignores covariances:
 * `Σ (m1[j] − m2[j])² / (variance1[j] + variance2[j])`. This is equation 5 in docs/weighted.md.
 * @param first Frames of shape `[frames][dimension]`, their statistics, or a fitted Gaussian.
 * @param second Another such set, of the same dimension.
 * @param options The least variance.
 * @returns A distance without a unit, which is 0 for equal means.
 * @example
 * ```ts
 * import { mahalanobisDistance } from 'speaker-change/distances';
 *
 * // The means are 1 and 5, and both variances are 1.
 * console.log(mahalanobisDistance([[0], [2]], [[4], [6]])); // 8
 * ```
 */
export function mahalanobisDistance(first: FrameSet, second: FrameSet, options: MahalanobisOptions = {}): number {
  checkOptions('mahalanobisDistance', options, ['varianceFloor']);
  const pair = new Pair(first, second, options);
  let sum = 0;
  for (let j = 0; j < pair.a.dimension; j++) sum += pair.squaredOffset(j) / pair.variance(j);
  return sum;
}

function weigh(owner: string, first: FrameSet, second: FrameSet, options: FisherOptions): [Pair, Float64Array] {
  checkOptions(owner, options, ['steepness', 'varianceFloor']);
  const steepness = checkNumber('steepness', options.steepness ?? 150, 0, 1e6);
  const pair = new Pair(first, second, options);
  const { a, b } = pair;
  const [shareA, shareB] = [a.count / (a.count + b.count), b.count / (a.count + b.count)];
  const ratios = a.mean.map(
    (_, j) => (pair.variance(j, shareA, shareB) + shareA * shareB * pair.squaredOffset(j)) / pair.variance(j),
  );
  const sum = ratios.reduce((total, ratio) => total + ratio);
  return [pair, ratios.map((ratio) => sigmoid(steepness * (ratio / sum - 1 / a.dimension)))];
}

/**
 * Measures how well each dimension tells two sets apart. The ratios of the total variance to the sum of the sets' own
 * variances are scaled to sum to 1, and each one's excess over their mean goes through a sigmoid. These are equations 1
 * to 3 in docs/weighted.md.
 * @param first Frames of shape `[frames][dimension]`, their statistics, or a fitted Gaussian.
 * @param second Another such set, of the same dimension.
 * @param options The slope of the sigmoid, and the least variance.
 * @returns One weight from 0 to 1 for each dimension. At a steepness of 0, all are 0.5.
 * @example
 * ```ts
 * import { fisherWeights } from 'speaker-change/distances';
 *
 * const first = [[0, 1], [2, 0], [1, 3], [3, 2]];
 * const second = [[4, 0], [9, 1], [6, 5], [5, 2]];
 * const [x, y] = fisherWeights(first, second, { steepness: 10 });
 * console.log(x.toFixed(2), y.toFixed(2)); // 0.93 0.07
 * ```
 */
export function fisherWeights(first: FrameSet, second: FrameSet, options: FisherOptions = {}): Float64Array {
  return weigh('fisherWeights', first, second, options)[1];
}

/**
 * Computes Kwon and Narayanan's weighted squared Euclidean distance, `Σ w[j] (m1[j] − m2[j])²`, where `w` are the
 * {@link fisherWeights}. It depends on the scale of each dimension, so give it liftered cepstra. This is equation 4 in
 * docs/weighted.md.
 * @param first Frames of shape `[frames][dimension]`, their statistics, or a fitted Gaussian.
 * @param second Another such set, of the same dimension.
 * @param options The slope of the sigmoid, and the least variance.
 * @returns A distance in the squared units of the features, which is 0 for equal means.
 * @example
 * ```ts
 * import { fisherWeightedDistance } from 'speaker-change/distances';
 *
 * const first = [[0, 1], [2, 0], [1, 3], [3, 2]];
 * const second = [[4, 0], [9, 1], [6, 5], [5, 2]];
 * console.log(fisherWeightedDistance(first, second, { steepness: 200 }).toFixed(2)); // 20.25
 * ```
 */
export function fisherWeightedDistance(first: FrameSet, second: FrameSet, options: FisherOptions = {}): number {
  const [pair, weights] = weigh('fisherWeightedDistance', first, second, options);
  return weights.reduce((sum, weight, j) => sum + weight * pair.squaredOffset(j), 0);
}
