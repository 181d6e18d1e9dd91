import { checkNumber } from '../checks.js';
import { sigmoid } from '../models/sigmoid.js';
import { type FrameSet, type GaussianStatistics, toStatistics } from '../models/statistics.js';
import { checkLength } from '../signal/vector.js';

export { sigmoid };

const DIAGONAL = { covariance: 'diagonal' } as const;
/** Keeps the ratios finite where both segments are constant. */
const MIN_VARIANCE = 1e-12;

function withinVariance(a: GaussianStatistics, b: GaussianStatistics, j: number): number {
  return Math.max(MIN_VARIANCE, a.varianceAt(j) + b.varianceAt(j));
}

/**
 * Kwon and Narayanan's Mahalanobis distance between two segments, which is squared and ignores covariances:
 * `Σ (mean1[j] − mean2[j])² / (variance1[j] + variance2[j])`.
 */
export function mahalanobisDistance(first: FrameSet, second: FrameSet): number {
  const a = toStatistics(first, DIAGONAL);
  const b = toStatistics(second, DIAGONAL);
  checkLength('each frame of the second set', b.mean, a.dimension);
  let sum = 0;
  for (let j = 0; j < a.dimension; j++) sum += (a.mean[j] - b.mean[j]) ** 2 / withinVariance(a, b, j);
  return sum;
}

/**
 * How well each dimension tells two segments apart, from 0 to 1. The ratios of total variance to the sum of the
 * segments' own are scaled to sum to 1, and each one's excess over their mean goes through a sigmoid.
 * @param steepness The sigmoid's `p`: 150 for news and 200 for film in the paper. At 0 every weight is ½.
 */
export function fisherWeights(first: FrameSet, second: FrameSet, steepness = 150, out?: Float64Array): Float64Array {
  checkNumber('steepness', steepness, 0, 1e6);
  const a = toStatistics(first, DIAGONAL);
  const b = toStatistics(second, DIAGONAL);
  const weights = out ?? new Float64Array(a.dimension);
  checkLength('each frame of the second set', b.mean, a.dimension);
  checkLength('out', weights, a.dimension);
  const shareA = a.count / (a.count + b.count || 1);
  const shareB = b.count / (a.count + b.count || 1);
  let sum = 0;
  for (let j = 0; j < a.dimension; j++) {
    const total = shareA * a.varianceAt(j) + shareB * b.varianceAt(j) + shareA * shareB * (a.mean[j] - b.mean[j]) ** 2;
    sum += weights[j] = total / withinVariance(a, b, j);
  }
  for (let j = 0; j < a.dimension; j++) weights[j] = sigmoid(sum && steepness * (weights[j] / sum - 1 / a.dimension));
  return weights;
}

/**
 * Kwon and Narayanan's weighted squared Euclidean distance, `Σ w[j] (mean1[j] − mean2[j])²`, with the
 * {@link fisherWeights} as `w`.
 * @param weights Receives the weights; give it to avoid an allocation.
 */
export function fisherWeightedDistance(
  first: FrameSet,
  second: FrameSet,
  steepness?: number,
  weights?: Float64Array,
): number {
  const a = toStatistics(first, DIAGONAL);
  const b = toStatistics(second, DIAGONAL);
  const w = fisherWeights(a, b, steepness, weights);
  let sum = 0;
  for (let j = 0; j < a.dimension; j++) sum += w[j] * (a.mean[j] - b.mean[j]) ** 2;
  return sum;
}
