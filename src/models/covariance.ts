import { checkNumber, checkOptions } from '../checks.js';
import type { GaussianStatistics } from './statistics.js';

/**
 * How a covariance matrix that was estimated from few frames is kept from being singular. Given with a fitted Gaussian,
 * these options fit it again.
 */
export interface Regularization {
  /**
   * The share, from 0 to 1, by which the covariances between dimensions shrink towards 0. The default is 0, or for a
   * fitted Gaussian the shrinkage that it has. From 0.1 to 0.3 suits a second or two of speech.
   */
  shrinkage?: number;
  /** The least that a variance may be, in the squared units of the features. The default is 1e-10. */
  varianceFloor?: number;
}

/** The least shrinkage, which leaves any covariance positive definite in spite of rounding. */
const MIN_SHRINKAGE = 1e-9;

export const DEFAULT_VARIANCE_FLOOR = 1e-10;

/** Returns `options` if they are sound, and hold nothing but a regularisation and the `others`. */
export function checkRegularization(owner: string, options: Regularization, others: string[] = []): Regularization {
  checkOptions(owner, options, ['shrinkage', 'varianceFloor', ...others]);
  const { shrinkage, varianceFloor } = options;
  if (shrinkage !== undefined) checkNumber('shrinkage', shrinkage, 0, 1);
  if (varianceFloor !== undefined) checkVarianceFloor(varianceFloor);
  return { shrinkage, varianceFloor };
}

export function checkVarianceFloor(value: number): number {
  return checkNumber('varianceFloor', value, 1e-100, 1e100);
}

/** Fills in the defaults of options that have been checked. */
export function resolveRegularization(options: Regularization, shrinkage: number): Required<Regularization> {
  return {
    shrinkage: Math.max(MIN_SHRINKAGE, shrinkage),
    varianceFloor: options.varianceFloor ?? DEFAULT_VARIANCE_FLOOR,
  };
}

/** A positive definite covariance matrix, row after row. */
export function regularizedCovariance(
  statistics: GaussianStatistics,
  { shrinkage, varianceFloor }: Required<Regularization>,
  out?: Float64Array,
): Float64Array {
  const matrix = statistics.covariance(out);
  for (let i = 0; i < matrix.length; i++) matrix[i] *= 1 - shrinkage;
  for (let i = 0; i < statistics.dimension; i++) {
    matrix[i * (statistics.dimension + 1)] = Math.max(varianceFloor, statistics.varianceAt(i));
  }
  return matrix;
}

/**
 * `log |matrix|` of a positive definite matrix, which is overwritten by its LDLᵀ factors. BIC needs dozens for each
 * second of a live stream, and ml-matrix would allocate for each.
 */
export function logDeterminantInPlace(matrix: Float64Array, size: number): number {
  let sum = 0;
  for (let i = 0; i < size; i++) {
    const row = i * size;
    let pivot = matrix[row + i];
    for (let j = 0; j < i; j++) {
      let value = matrix[row + j];
      for (let k = 0, above = j * size; k < j; k++) value -= matrix[row + k] * matrix[above + k];
      matrix[row + j] = value;
    }
    for (let j = 0; j < i; j++) {
      const value = matrix[row + j];
      pivot -= value * (matrix[row + j] = value / matrix[j * size + j]);
    }
    sum += Math.log((matrix[row + i] = pivot));
  }
  return sum;
}
