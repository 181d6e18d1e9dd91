import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { type Regularization, regularizedCovariance, resolveRegularization } from './covariance.js';
import { type FrameSet, toStatistics } from './statistics.js';

/** One Gaussian with a full covariance. Matrices are stored row after row. */
export interface Gaussian {
  readonly mean: Float64Array;
  readonly covariance: Float64Array;
  /** The inverse of the covariance. */
  readonly precision: Float64Array;
}

/** The Gaussian that fits a set of frames. It is finite even for one frame, or for constant ones. */
export function fitGaussian(set: FrameSet, options: Regularization = {}): Gaussian {
  const statistics = toStatistics(set);
  const { dimension } = statistics;
  const covariance = regularizedCovariance(statistics, resolveRegularization('fitGaussian', options));
  const factors = new CholeskyDecomposition(Matrix.from1DArray(dimension, dimension, covariance));
  const precision = Float64Array.from(factors.solve(Matrix.eye(dimension)).to1DArray());
  return { mean: statistics.mean.slice(), covariance, precision };
}
