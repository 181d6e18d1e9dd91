import type { Regularization } from '../models/covariance.js';
import { fitGaussian, type Gaussian } from '../models/gaussian.js';
import type { FrameSet } from '../models/statistics.js';
import { checkLength } from '../signal/vector.js';

/** A Gaussian, or frames to fit one to. Fit it yourself, once, to compare it with many. */
export type GaussianSource = Gaussian | FrameSet;

function fitBoth(first: GaussianSource, second: GaussianSource, options?: Regularization): Gaussian[] {
  const [a, b] = [first, second].map((source) =>
    (source as Gaussian | undefined)?.precision ? (source as Gaussian) : fitGaussian(source as FrameSet, options),
  );
  checkLength('each frame of the second set', b.mean, a.mean.length);
  return [a, b];
}

/**
 * `½ tr[(C1 − C2)(C2⁻¹ − C1⁻¹)]`: the part of {@link symmetricKl} that ignores the means, which a change of channel
 * moves. It is symmetric, never negative, and 0 for equal covariances.
 */
export function divergenceShape(first: GaussianSource, second: GaussianSource, options?: Regularization): number {
  const [a, b] = fitBoth(first, second, options);
  let trace = 0;
  for (let i = 0; i < a.covariance.length; i++) {
    trace += (a.covariance[i] - b.covariance[i]) * (b.precision[i] - a.precision[i]);
  }
  return Math.max(0, trace / 2);
}

/**
 * The Kullback-Leibler divergences in both directions, added: {@link divergenceShape} plus
 * `½ (u1 − u2)ᵀ (C1⁻¹ + C2⁻¹) (u1 − u2)`. Without shrinkage, an invertible affine map of both sets leaves it unchanged.
 */
export function symmetricKl(first: GaussianSource, second: GaussianSource, options?: Regularization): number {
  const [a, b] = fitBoth(first, second, options);
  const offset = a.mean.map((value, i) => value - b.mean[i]);
  let sum = 0;
  for (let i = 0, index = 0; i < offset.length; i++) {
    for (let j = 0; j < offset.length; j++, index++) {
      sum += offset[i] * offset[j] * (a.precision[index] + b.precision[index]);
    }
  }
  return divergenceShape(a, b) + Math.max(0, sum / 2);
}
