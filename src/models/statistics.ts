import { checkChoice, checkInteger, checkOptions } from '../checks.js';
import { checkFrames, checkLength, type Frames, type Vector } from '../signal/vector.js';

export interface StatisticsOptions {
  /** `'full'`, the default, follows every pair of dimensions. `'diagonal'` follows variances only, and is faster. */
  covariance?: 'full' | 'diagonal';
}

/**
 * The count, mean and covariance of the frames seen so far, in fixed memory. Sums are kept about the mean (Welford;
 * Chan, Golub and LeVeque), so a large offset costs no precision. Variances divide by the count, not by one less.
 */
export class GaussianStatistics {
  /** Values in a frame. */
  readonly dimension: number;
  /** Whether covariances between dimensions are taken to be 0. */
  readonly diagonal: boolean;
  /** The mean frame; zeros while there is none. It is updated in place: read it, do not write to it. */
  readonly mean: Float64Array;
  /** Sums of products about the mean: the diagonal, then the rows of the triangle under it. */
  private readonly scatter: Float64Array;
  private readonly offset: Float64Array;
  private total = 0;

  constructor(dimension: number, options: StatisticsOptions = {}) {
    checkOptions('GaussianStatistics', options, ['covariance']);
    this.dimension = checkInteger('dimension', dimension, 1, 1024);
    this.diagonal = checkChoice('covariance', options.covariance ?? 'full', ['full', 'diagonal']) === 'diagonal';
    this.mean = new Float64Array(dimension);
    this.offset = new Float64Array(dimension);
    this.scatter = new Float64Array(this.diagonal ? dimension : (dimension * (dimension + 1)) / 2);
  }

  /** The statistics of at least one frame. */
  static of(frames: Frames, options?: StatisticsOptions): GaussianStatistics {
    const statistics = new GaussianStatistics(checkFrames('frames', frames), options);
    for (const frame of frames) statistics.add(frame);
    return statistics;
  }

  /** Frames seen, or the sum of their weights. */
  get count(): number {
    return this.total;
  }

  /** Counts one more frame, `weight` times. A frame that is refused changes nothing. */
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

  /** Counts all the frames that `other` has seen, each `weight` times. `other` is left as it is. */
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

  /** An independent copy. */
  clone(): GaussianStatistics {
    return new GaussianStatistics(this.dimension, { covariance: this.diagonal ? 'diagonal' : 'full' }).merge(this);
  }

  /** The variance of dimension `index`; 0 while there is no frame. */
  varianceAt(index: number): number {
    return this.scatter[index] / (this.total || 1);
  }

  /** The variance of each dimension. */
  variance(out: Float64Array = new Float64Array(this.dimension)): Float64Array {
    checkLength('out', out, this.dimension);
    for (let i = 0; i < this.dimension; i++) out[i] = this.varianceAt(i);
    return out;
  }

  /** The covariance matrix, row after row. It is exactly symmetric. */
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

/** Frames, or the statistics that sum them up. */
export type FrameSet = Frames | GaussianStatistics;

/** The statistics of `set`: the set itself if it already is statistics. */
export function toStatistics(set: FrameSet, options?: StatisticsOptions): GaussianStatistics {
  // Not `instanceof`: a program may hold both the ESM and the CommonJS copy of the class.
  return (set as GaussianStatistics | undefined)?.mean
    ? (set as GaussianStatistics)
    : GaussianStatistics.of(set as Frames, options);
}
