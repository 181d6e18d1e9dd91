import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import {
  checkRegularization,
  type Regularization,
  regularizedCovariance,
  resolveRegularization,
} from './covariance.js';
import { type FrameSet, type Gaussian, isGaussian, shrinkageFor, toStatistics } from './frame-set.js';

/** {@link fitGaussian} for an argument called `name`, with options that have been checked. */
export function toGaussian(name: string, set: FrameSet, options: Regularization): Gaussian {
  if (isGaussian(set) && options.shrinkage === undefined && options.varianceFloor === undefined) return set;
  const statistics = toStatistics(name, set);
  const { dimension, count } = statistics;
  const regularization = resolveRegularization(options, shrinkageFor(set, options));
  const covariance = regularizedCovariance(statistics, regularization);
  const factors = new CholeskyDecomposition(Matrix.from1DArray(dimension, dimension, covariance));
  const precision = Float64Array.from(factors.solve(Matrix.eye(dimension)).to1DArray());
  return { mean: statistics.mean.slice(), covariance, precision, count, shrinkage: regularization.shrinkage };
}

/**
 * Fits one Gaussian with a full covariance matrix, by maximum likelihood. Fit a set once if you compare it with many.
 * The result is finite even for one frame, or for constant frames.
 * @param set Frames of shape `[frames][dimension]`, their statistics, or a Gaussian to fit again.
 * @param options How the covariance matrix is regularised.
 * @returns The mean, the covariance matrix and its inverse.
 * @example
 * ```ts
 * import { fitGaussian } from 'speaker-change/models';
 *
 * const { mean, covariance } = fitGaussian([[0, 0], [2, 2]], { shrinkage: 0.5 });
 * console.log(...mean, ...covariance); // 1 1 1 0.5 0.5 1
 * ```
 */
export function fitGaussian(set: FrameSet, options: Regularization = {}): Gaussian {
  return toGaussian('set', set, checkRegularization('fitGaussian', options));
}
