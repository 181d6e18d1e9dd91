import { checkNumber, checkOptions } from '../checks.js';
import type { GaussianStatistics } from './statistics.js';

/** How a covariance that was estimated from few frames is kept away from being singular. */
export interface Regularization {
  /** From 0, the default, to 1: the share by which covariances between dimensions shrink toward 0. */
  shrinkage?: number;
  /** No variance is less than this. Default 1e-10. */
  varianceFloor?: number;
}

/** The least shrinkage, which leaves any covariance positive definite in spite of rounding. */
const MIN_SHRINKAGE = 1e-9;

/** Checks the options, and fills in their defaults. */
export function resolveRegularization(
  owner: string,
  options: Regularization,
  others: string[] = [],
): Required<Regularization> {
  checkOptions(owner, options, ['shrinkage', 'varianceFloor', ...others]);
  return {
    shrinkage: Math.max(MIN_SHRINKAGE, checkNumber('shrinkage', options.shrinkage ?? 0, 0, 1)),
    varianceFloor: checkNumber('varianceFloor', options.varianceFloor ?? 1e-10, 1e-100, 1e100),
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
