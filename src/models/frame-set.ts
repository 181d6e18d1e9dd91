import { checkNumber, describeValue } from '../checks.js';
import { checkFrames, checkLength, type Frames } from '../signal/vector.js';
import type { Regularization } from './covariance.js';
import { GaussianStatistics, type StatisticsOptions } from './statistics.js';

/** One Gaussian with a full covariance matrix, as {@link fitGaussian} makes it. It is plain data. */
export interface Gaussian {
  /** The mean, of `d` values. */
  readonly mean: Float64Array;
  /** The regularised covariance matrix, of `d × d` values, row after row. */
  readonly covariance: Float64Array;
  /** The inverse of the covariance matrix, in the same layout. */
  readonly precision: Float64Array;
  /** The number of frames that it was fitted to. */
  readonly count: number;
  /** The shrinkage that it was fitted with, from 0 to 1. */
  readonly shrinkage: number;
}

/** What a distance compares: the frames themselves, their statistics, or a Gaussian that was fitted to them. */
export type FrameSet = Frames | GaussianStatistics | Gaussian;

/** Not `instanceof`, because a program may hold both the ESM and the CommonJS copy of the class. */
export function isStatistics(set: unknown): set is GaussianStatistics {
  return typeof (set as GaussianStatistics | undefined)?.varianceAt === 'function';
}

export function isGaussian(set: unknown): set is Gaussian {
  return (set as Gaussian | undefined)?.precision !== undefined;
}

/** How a refused set is shown in an error. */
export function describeSet(set: unknown): string {
  if (isStatistics(set)) return 'GaussianStatistics';
  return isGaussian(set) ? 'a fitted Gaussian' : describeValue(set);
}

/** The statistics of the argument called `name`. Statistics are returned as they are, whatever the options. */
export function toStatistics(name: string, set: FrameSet, options?: StatisticsOptions): GaussianStatistics {
  if (isStatistics(set)) {
    if (set.count === 0) throw new RangeError(`${name} must hold at least one frame, got empty statistics`);
    return set;
  }
  if (isGaussian(set)) {
    const count = checkNumber(`${name}.count`, set.count, Number.MIN_VALUE, Number.MAX_VALUE);
    const kept = 1 - checkNumber(`${name}.shrinkage`, set.shrinkage, 0, 1) || 1;
    const unshrunk = set.covariance.map((value, i) => (i % (set.mean.length + 1) === 0 ? value : value / kept));
    return GaussianStatistics.fromMoments(count, set.mean, unshrunk, options);
  }
  if (!Array.isArray(set)) {
    throw new TypeError(`${name} must be frames, GaussianStatistics or a fitted Gaussian, got ${describeValue(set)}`);
  }
  const statistics = new GaussianStatistics(checkFrames(name, set), options);
  for (const frame of set as Frames) statistics.add(frame);
  return statistics;
}

/** The shrinkage that applies to a set: the one that is asked for, or else that of a fitted Gaussian. */
export function shrinkageFor(set: FrameSet, { shrinkage }: Regularization): number {
  if (!isGaussian(set)) return shrinkage ?? 0;
  if (set.shrinkage === 1 && (shrinkage ?? 1) < 1) {
    throw new RangeError(`a Gaussian fitted with a shrinkage of 1 has no covariances left to shrink by ${shrinkage}`);
  }
  return shrinkage ?? set.shrinkage;
}

/** Refuses two sets whose frames differ in length, given a frame or the mean of each. */
export function checkSameDimension(first: ArrayLike<number>, second: ArrayLike<number>): void {
  checkLength('each frame of second', second, first.length);
}

/** Refuses all but frames, for a distance that cannot work from their mean and covariance. */
export function checkBothFrames(owner: string, first: Frames, second: Frames): void {
  for (const [name, set] of Object.entries({ first, second })) {
    if (!Array.isArray(set)) {
      throw new TypeError(`${owner} needs the frames themselves, but ${name} is ${describeSet(set)}`);
    }
    checkFrames(name, set);
  }
  checkSameDimension(first[0], second[0]);
}
