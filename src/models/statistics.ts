import { checkChoice, checkInteger, checkOptions } from '../checks.js';
import { checkFinite, checkFrames, checkLength, type Frames, type Vector } from '../signal/vector.js';

/** Options of {@link GaussianStatistics}. */
export interface StatisticsOptions {
  /**
   * `'full'`, the default, keeps the covariance of every pair of dimensions. `'diagonal'` keeps only the variances, and
   * is faster.
   */
  covariance?: 'full' | 'diagonal';
}

export const DIAGONAL: StatisticsOptions = { covariance: 'diagonal' };

/**
 * The count, mean and covariance of the frames seen so far, in fixed memory. Sums are kept about the mean, by the
 * updates of Welford and of Chan, Golub and LeVeque, so a large offset costs no precision. Variances divide by the
 * count, not by one less.
 * @example
 * ```ts
 * import { GaussianStatistics } from 'speaker-change/models';
 *
 * const statistics = GaussianStatistics.of([[0], [2]]).merge(GaussianStatistics.of([[4]])).add([6]);
 * console.log(statistics.count, statistics.mean[0], statistics.varianceAt(0)); // 4 3 5
 * ```
 */
export class GaussianStatistics {
  /** The number of values in a frame. */
  readonly dimension: number;
  /** Whether covariances between dimensions are taken to be 0. */
  readonly diagonal: boolean;
  /** The mean frame, which is all zeros while there is no frame. It is updated in place, so do not write to it. */
  readonly mean: Float64Array;
  /** Sums of products about the mean: the diagonal, then the rows of the triangle under it. */
  private readonly scatter: Float64Array;
  private readonly offset: Float64Array;
  private total = 0;

  /**
   * @param dimension The number of values in a frame, up to 1,024.
   * @param options Whether covariances between dimensions are kept.
   */
  constructor(dimension: number, options: StatisticsOptions = {}) {
    checkOptions('GaussianStatistics', options, ['covariance']);
    this.dimension = checkInteger('dimension', dimension, 1, 1024);
    this.diagonal = checkChoice('covariance', options.covariance ?? 'full', ['full', 'diagonal']) === 'diagonal';
    this.mean = new Float64Array(dimension);
    this.offset = new Float64Array(dimension);
    this.scatter = new Float64Array(this.diagonal ? dimension : (dimension * (dimension + 1)) / 2);
  }

  /**
   * Computes the statistics of frames.
   * @param frames At least one vector, in an array of shape `[frames][dimension]`.
   * @param options Whether covariances between dimensions are kept.
   */
  static of(frames: Frames, options?: StatisticsOptions): GaussianStatistics {
    const statistics = new GaussianStatistics(checkFrames('frames', frames), options);
    for (const frame of frames) statistics.add(frame);
    return statistics;
  }

  /**
   * Makes the statistics of frames whose mean and covariance are known.
   * @param count The number of frames.
   * @param mean Their mean, of `d` values.
   * @param covariance Their covariance matrix, of `d × d` values, row after row. Its lower triangle is read.
   * @param options Whether covariances between dimensions are kept.
   */
  static fromMoments(count: number, mean: Vector, covariance: Vector, options?: StatisticsOptions): GaussianStatistics {
    checkFinite('mean', mean);
    checkFinite('covariance', covariance);
    checkLength('covariance', covariance, mean.length ** 2);
    const statistics = new GaussianStatistics(mean.length, options).add(mean, count);
    const { dimension, diagonal, scatter } = statistics;
    for (let i = 0, index = dimension; i < dimension; i++) {
      scatter[i] = count * covariance[i * dimension + i];
      if (!diagonal) for (let j = 0; j < i; j++) scatter[index++] = count * covariance[i * dimension + j];
    }
    return statistics;
  }

  /** The number of frames seen, or the sum of their weights. */
  get count(): number {
    return this.total;
  }

  /**
   * Counts one more frame. A frame that is refused changes nothing.
   * @param frame `dimension` finite numbers.
   * @param weight How many times it counts, which need not be a whole number.
   */
  add(frame: Vector, weight = 1): this {
    const { dimension, mean, offset, scatter } = this;
    checkLength('frame', frame, dimension);
    if (!(weight >= 0 && weight < Infinity)) throw new RangeError(`weight must be finite and 0 or more, got ${weight}`);
    let sum = 0;
    for (let i = 0; i < dimension; i++) sum += offset[i] = frame[i] - mean[i];
    if (!Number.isFinite(sum)) throw new RangeError('frame must hold finite numbers');
    if (weight === 0) return this;
    const share = weight / (this.total + weight);
    const gain = share * this.total;
    this.total += weight;
    for (let i = 0, index = dimension; i < dimension; i++) {
      const scaled = gain * offset[i];
      mean[i] += share * offset[i];
      scatter[i] += scaled * offset[i];
      if (!this.diagonal) for (let j = 0; j < i; j++) scatter[index++] += scaled * offset[j];
    }
    return this;
  }

  /**
   * Counts all the frames that other statistics have seen.
   * @param other Statistics of the same dimension and kind. They are left as they are.
   * @param weight How many times each of their frames counts.
   */
  merge(other: GaussianStatistics, weight = 1): this {
    if (other.dimension !== this.dimension || other.diagonal !== this.diagonal) {
      throw new RangeError(`cannot merge ${other.describe()} statistics into ${this.describe()} ones`);
    }
    const { scatter } = this;
    this.add(other.mean, weight * other.total);
    for (let i = 0; i < scatter.length; i++) scatter[i] += weight * other.scatter[i];
    return this;
  }

  /** Forgets every frame. */
  clear(): this {
    this.total = 0;
    this.mean.fill(0);
    this.scatter.fill(0);
    return this;
  }

  /** Makes an independent copy. */
  clone(): GaussianStatistics {
    return new GaussianStatistics(this.dimension, { covariance: this.diagonal ? 'diagonal' : 'full' }).merge(this);
  }

  /**
   * Returns the variance of one dimension, which is 0 while there is no frame.
   * @param index The dimension, from 0.
   */
  varianceAt(index: number): number {
    return this.scatter[index] / (this.total || 1);
  }

  /**
   * Returns the variance of each dimension.
   * @param out Receives the `dimension` values, so that nothing is allocated.
   */
  variance(out: Float64Array = new Float64Array(this.dimension)): Float64Array {
    checkLength('out', out, this.dimension);
    for (let i = 0; i < this.dimension; i++) out[i] = this.varianceAt(i);
    return out;
  }

  /**
   * Returns the covariance matrix, row after row. It is exactly symmetric.
   * @param out Receives the `dimension × dimension` values, so that nothing is allocated.
   */
  covariance(out: Float64Array = new Float64Array(this.dimension ** 2)): Float64Array {
    const { dimension, scatter, diagonal } = this;
    checkLength('out', out, dimension * dimension);
    const scale = 1 / (this.total || 1);
    for (let i = 0, index = dimension; i < dimension; i++) {
      out[i * dimension + i] = scatter[i] * scale;
      for (let j = 0; j < i; j++) {
        out[i * dimension + j] = out[j * dimension + i] = diagonal ? 0 : scatter[index++] * scale;
      }
    }
    return out;
  }

  private describe(): string {
    return `${this.dimension}-dimensional ${this.diagonal ? 'diagonal' : 'full'}`;
  }
}
