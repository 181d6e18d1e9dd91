import { checkRegularization, type Regularization } from '../models/covariance.js';
import { checkSameDimension, type FrameSet, type Gaussian } from '../models/frame-set.js';
import { toGaussian } from '../models/gaussian.js';

function fitBoth(owner: string, first: FrameSet, second: FrameSet, options: Regularization = {}): Gaussian[] {
  checkRegularization(owner, options);
  const [a, b] = [toGaussian('first', first, options), toGaussian('second', second, options)];
  checkSameDimension(a.mean, b.mean);
  return [a, b];
}

/**
 * Computes the divergence shape, `½ tr[(C1 − C2)(C2⁻¹ − C1⁻¹)]`. It is the part of {@link symmetricKl} that ignores the
 * means, which a change of channel moves. This is equation 1 in docs/ubm.md.
 * @param first Frames of shape `[frames][dimension]`, their statistics, or a fitted Gaussian.
 * @param second Another such set, of the same dimension.
 * @param options How the covariance matrices are regularised.
 * @returns A distance in nats, which is 0 for equal covariances.
 * @example
 * ```ts
 * import { divergenceShape } from 'speaker-change/distances';
 *
 * // The variances are 1 and 4.
 * console.log(divergenceShape([[-1], [1]], [[8], [12]])); // 1.125
 * ```
 */
export function divergenceShape(first: FrameSet, second: FrameSet, options?: Regularization): number {
  const [a, b] = fitBoth('divergenceShape', first, second, options);
  let trace = 0;
  for (let i = 0; i < a.covariance.length; i++) {
    trace += (a.covariance[i] - b.covariance[i]) * (b.precision[i] - a.precision[i]);
  }
  return Math.max(0, trace / 2);
}

/**
 * Adds the Kullback-Leibler divergences between two Gaussians in both directions. The sum is {@link divergenceShape}
 * plus `½ (u1 − u2)ᵀ (C1⁻¹ + C2⁻¹) (u1 − u2)`. Without shrinkage, an invertible affine map of both sets leaves it
 * unchanged. This is equation 2 in docs/ubm.md.
 * @param first Frames of shape `[frames][dimension]`, their statistics, or a fitted Gaussian.
 * @param second Another such set, of the same dimension.
 * @param options How the covariance matrices are regularised.
 * @returns A distance in nats, which is 0 for equal Gaussians.
 * @example
 * ```ts
 * import { symmetricKl } from 'speaker-change/distances';
 * import { fitGaussian } from 'speaker-change/models';
 *
 * const first = [[0, 1], [2, 0], [1, 3], [3, 2]];
 * const second = [[4, 0], [9, 1], [6, 5], [5, 2]];
 * const fitted = fitGaussian(first, { shrinkage: 0.3 });
 * console.log(symmetricKl(fitted, second, { shrinkage: 0.3 }).toFixed(2)); // 12.26
 * ```
 */
export function symmetricKl(first: FrameSet, second: FrameSet, options?: Regularization): number {
  const [a, b] = fitBoth('symmetricKl', first, second, options);
  const offset = a.mean.map((value, i) => value - b.mean[i]);
  let sum = 0;
  for (let i = 0, index = 0; i < offset.length; i++) {
    for (let j = 0; j < offset.length; j++, index++) {
      sum += offset[i] * offset[j] * (a.precision[index] + b.precision[index]);
    }
  }
  return divergenceShape(a, b) + Math.max(0, sum / 2);
}
