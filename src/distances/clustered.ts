import { checkNumber } from '../checks.js';
import type { ConfidenceSplit } from '../models/confidence.js';
import { type Regularization, resolveRegularization } from '../models/covariance.js';
import { fitGaussian, type Gaussian } from '../models/gaussian.js';
import { groupByCluster, kMeans } from '../models/k-means.js';
import { GaussianStatistics } from '../models/statistics.js';
import { checkFrames, type Frames } from '../signal/vector.js';
import { divergenceShape, symmetricKl } from './divergence.js';

/** The least that a distance counts for when it divides, which keeps the ratios finite near equal input. */
const MIN_DIVISOR = 1e-6;

/** The distance from each of one window's parts to each of the other's. */
function crossDistances(a: Gaussian[], b: Gaussian[], distance: (a: Gaussian, b: Gaussian) => number): number[] {
  return a.flatMap((left) => b.map((right) => distance(left, right)));
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

export interface BeigiOptions extends Regularization {
  /** Clusters in each window. Default 3. */
  clusters?: number;
  /** For K-means. Default 1. */
  seed?: number;
}

/**
 * Beigi's distance, `(d_ave · max d_ij) / (d_g · min d_ij)`. K-means splits each window; `d_ij` is the
 * {@link symmetricKl} between their clusters, `d_ave` the mean of those, and `d_g` that between the whole windows.
 * It is 0 on equal input. A cluster of too few frames for a covariance of its own borrows its window's.
 */
export function beigiDistance(first: Frames, second: Frames, options: BeigiOptions = {}): number {
  const regularization = resolveRegularization('beigiDistance', options, ['clusters', 'seed']);
  const [a, b] = [first, second].map((frames) => {
    const dimension = checkFrames('each window', frames);
    const whole = fitGaussian(frames, regularization);
    const clustering = kMeans(frames, { clusters: options.clusters ?? 3, seed: options.seed });
    const parts = groupByCluster(frames, clustering).map((group) =>
      group.length > dimension
        ? fitGaussian(group, regularization)
        : { ...whole, mean: GaussianStatistics.of(group).mean },
    );
    return { whole, parts };
  });
  const cross = crossDistances(a.parts, b.parts, symmetricKl);
  const global = symmetricKl(a.whole, b.whole);
  // 1 / d_g, except that it falls to 0 as the windows become equal: nothing above the line does.
  const inverseGlobal = global / Math.max(global, MIN_DIVISOR) ** 2;
  const least = cross.reduce((x, y) => Math.min(x, y));
  return (mean(cross) * cross.reduce((x, y) => Math.max(x, y)) * inverseGlobal) / Math.max(least, MIN_DIVISOR);
}

/**
 * D1 of Wu et al., `(d_ave · d_rs) / (d_g · d_us)`: {@link d2Distance} times the mean {@link divergenceShape} between
 * the windows' thirds, over that between the whole windows. It is 0 on equal input.
 */
export function d1Distance(first: ConfidenceSplit, second: ConfidenceSplit, options?: Regularization): number {
  const [a, b] = [first, second].map(({ reliable, doubtful, unreliable }) => ({
    parts: [reliable, doubtful, unreliable].map((frames) => fitGaussian(frames, options)),
    whole: fitGaussian([...reliable, ...doubtful, ...unreliable], options),
  }));
  const cross = crossDistances(a.parts, b.parts, divergenceShape);
  const global = divergenceShape(a.whole, b.whole);
  return (mean(cross) * cross[0]) / (Math.max(global, MIN_DIVISOR) * Math.max(cross[cross.length - 1], MIN_DIVISOR));
}

/** D2 of Wu et al., `d_rs / d_us`: {@link d3Distance} over its like for the unreliable frames. It is 0 on equal input. */
export function d2Distance(first: ConfidenceSplit, second: ConfidenceSplit, options?: Regularization): number {
  const unreliable = divergenceShape(first.unreliable, second.unreliable, options);
  return d3Distance(first, second, options) / Math.max(unreliable, MIN_DIVISOR);
}

/** D3 of Wu et al., `d_rs`: the {@link divergenceShape} between the reliable frames of two windows. */
export function d3Distance(first: ConfidenceSplit, second: ConfidenceSplit, options?: Regularization): number {
  return divergenceShape(first.reliable, second.reliable, options);
}

/** `lspWeight · lsp + (1 − lspWeight) · mfcc`. Wu et al. fuse the two features' {@link d3Distance} with equal weights. */
export function fuseDistances(lsp: number, mfcc: number, lspWeight = 0.5): number {
  return checkNumber('lspWeight', lspWeight, 0, 1) * lsp + (1 - lspWeight) * mfcc;
}
