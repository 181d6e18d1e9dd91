import { GaussianStatistics } from 'speaker-change/models';
import type { Frames } from 'speaker-change/signal';

/** Without a floor, constant frames would divide 0 by 0. The property tests find that at once. */
const MIN_VARIANCE = 1e-6;

/** The Bhattacharyya distance between Gaussians with diagonal covariances, one fitted to each set of frames. */
export function bhattacharyyaDistance(first: Frames, second: Frames): number {
  const [a, b] = [first, second].map((frames) => GaussianStatistics.of(frames, { covariance: 'diagonal' }));
  let sum = 0;
  for (let j = 0; j < a.dimension; j++) {
    const [u, v] = [a, b].map((statistics) => Math.max(MIN_VARIANCE, statistics.varianceAt(j)));
    sum += (a.mean[j] - b.mean[j]) ** 2 / (4 * (u + v)) + Math.log1p((u - v) ** 2 / (4 * (u * v))) / 4;
  }
  return sum;
}
