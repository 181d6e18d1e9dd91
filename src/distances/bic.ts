import { checkNumber } from '../checks.js';
import {
  logDeterminantInPlace,
  type Regularization,
  regularizedCovariance,
  resolveRegularization,
} from '../models/covariance.js';
import { type FrameSet, GaussianStatistics, toStatistics } from '../models/statistics.js';

export interface DeltaBicOptions extends Regularization {
  /** The weight `λ` of the penalty for a second Gaussian. Default 1. At 0 the result is the likelihood ratio. */
  penalty?: number;
}

/** What BIC charges, at `λ = 1`, for a second Gaussian on `count` frames: half its parameters times `log count`. */
export function bicPenalty(dimension: number, count: number, diagonal = false): number {
  const parameters = dimension + (diagonal ? dimension : (dimension * (dimension + 1)) / 2);
  return (parameters * Math.log(Math.max(1, count))) / 2;
}

/** Prepares {@link deltaBic} for a live stream: a call allocates nothing, and streams can share the function. */
export function createDeltaBic(
  options: DeltaBicOptions = {},
): (a: GaussianStatistics, b: GaussianStatistics) => number {
  const regularization = resolveRegularization('BIC', options, ['penalty']);
  const penalty = checkNumber('penalty', options.penalty ?? 1, 0, 1e6);
  let joint = new GaussianStatistics(1);
  let matrix = new Float64Array(1);
  const cost = (statistics: GaussianStatistics): number =>
    statistics.count *
    logDeterminantInPlace(regularizedCovariance(statistics, regularization, matrix), joint.dimension);
  return (a, b) => {
    const { dimension, diagonal } = a;
    if (joint.dimension !== dimension || joint.diagonal !== diagonal) {
      joint = a.clone();
      matrix = new Float64Array(dimension * dimension);
    }
    joint.clear().merge(a).merge(b);
    const ratio = Math.max(0, cost(joint) - (cost(a) + cost(b))) / 2;
    return ratio - penalty * bicPenalty(dimension, joint.count, diagonal);
  };
}

/**
 * The gain in the Bayesian information criterion from giving two sets of frames a Gaussian each:
 * `½ (n log|C| − n1 log|C1| − n2 log|C2|) − ½ λ (d + d(d + 1)/2) log n`. Above 0 means a change.
 * Diagonal statistics are charged for their `2d` parameters only.
 */
export function deltaBic(first: FrameSet, second: FrameSet, options?: DeltaBicOptions): number {
  return createDeltaBic(options)(toStatistics(first), toStatistics(second));
}
