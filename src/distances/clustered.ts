import { checkInteger, checkNumber } from '../checks.js';
import { checkSplit, type ConfidenceSplit } from '../models/confidence.js';
import { checkRegularization, type Regularization } from '../models/covariance.js';
import { checkBothFrames, type Gaussian } from '../models/frame-set.js';
import { fitGaussian } from '../models/gaussian.js';
import { groupByCluster, kMeans } from '../models/k-means.js';
import { GaussianStatistics } from '../models/statistics.js';
import type { Frames } from '../signal/vector.js';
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

function checkSplits(
  owner: string,
  first: ConfidenceSplit,
  second: ConfidenceSplit,
  options: Regularization = {},
): void {
  checkSplit(owner, 'first', first);
  checkSplit(owner, 'second', second);
  checkRegularization(owner, options);
}

/** Options of {@link beigiDistance}. */
export interface BeigiOptions extends Regularization {
  /** The number of clusters in each set, or of its frames if those are fewer. The default is 3. */
  clusters?: number;
  /** The seed of K-means. The default is 1. */
  seed?: number;
}

/**
 * Computes Beigi's distance as Wu et al. give it: `(d_ave · max d_ij) / (d_g · min d_ij)`. K-means splits each set into
 * clusters. `d_ij` is the {@link symmetricKl} between two clusters, `d_ave` is the mean of those, and `d_g` is that
 * between the whole sets. A cluster with too few frames for a covariance matrix borrows that of its set. This is
 * equation 3 in docs/ubm.md.
 * @param first Frames in an array of shape `[frames][dimension]`.
 * @param second Other frames of the same dimension.
 * @param options The clustering, and how the covariance matrices are regularised.
 * @returns A ratio without a unit, which is 0 on equal input.
 * @example
 * ```ts
 * import { beigiDistance } from 'speaker-change/distances';
 *
 * const first = [[0, 1], [2, 0], [1, 3], [3, 2]];
 * const second = [[4, 0], [9, 1], [6, 5], [5, 2]];
 * console.log(beigiDistance(first, second, { clusters: 2 }).toFixed(2)); // 5.55
 * ```
 */
export function beigiDistance(first: Frames, second: Frames, options: BeigiOptions = {}): number {
  const regularization = checkRegularization('beigiDistance', options, ['clusters', 'seed']);
  checkBothFrames('beigiDistance', first, second);
  const clusters = checkInteger('clusters', options.clusters ?? 3, 1, 1024);
  const [a, b] = [first, second].map((frames) => {
    const whole = fitGaussian(frames, regularization);
    const clustering = kMeans(frames, { clusters: Math.min(clusters, frames.length), seed: options.seed });
    const parts = groupByCluster(frames, clustering).map((group) =>
      group.length > whole.mean.length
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
 * Computes D1 of Wu et al., `(d_ave · d_rs) / (d_g · d_us)`. It is {@link d2Distance} times the mean
 * {@link divergenceShape} between the thirds of the two windows, divided by that between the whole windows. This is
 * equation 4 in docs/ubm.md.
 * @param first The result of `splitByConfidence` for one window.
 * @param second That for another window.
 * @param options How the covariance matrices are regularised.
 * @returns A ratio without a unit, which is 0 on equal input.
 * @example
 * ```ts
 * import { d1Distance } from 'speaker-change/distances';
 * import { logLikelihoods, type Mixture, splitByConfidence } from 'speaker-change/models';
 * import type { Frames } from 'speaker-change/signal';
 *
 * declare const before: Frames, after: Frames, background: Mixture;
 * const [first, second] = [before, after].map((frames) => splitByConfidence(frames, logLikelihoods(background, frames)));
 * const distance = d1Distance(first, second, { shrinkage: 0.01 });
 * ```
 */
export function d1Distance(first: ConfidenceSplit, second: ConfidenceSplit, options?: Regularization): number {
  checkSplits('d1Distance', first, second, options);
  const [a, b] = [first, second].map(({ reliable, doubtful, unreliable }) => ({
    parts: [reliable, doubtful, unreliable].map((frames) => fitGaussian(frames, options)),
    whole: fitGaussian([...reliable, ...doubtful, ...unreliable], options),
  }));
  const cross = crossDistances(a.parts, b.parts, divergenceShape);
  const global = divergenceShape(a.whole, b.whole);
  return (mean(cross) * cross[0]) / (Math.max(global, MIN_DIVISOR) * Math.max(cross[cross.length - 1], MIN_DIVISOR));
}

/**
 * Computes D2 of Wu et al., `d_rs / d_us`. It is the {@link divergenceShape} between the reliable frames of two
 * windows, divided by that between their unreliable frames. This is equation 5 in docs/ubm.md.
 * @param first The result of `splitByConfidence` for one window.
 * @param second That for another window.
 * @param options How the covariance matrices are regularised.
 * @returns A ratio without a unit, which is 0 on equal input.
 * @example
 * ```ts
 * import { d2Distance } from 'speaker-change/distances';
 * import { logLikelihoods, type Mixture, splitByConfidence } from 'speaker-change/models';
 * import type { Frames } from 'speaker-change/signal';
 *
 * declare const before: Frames, after: Frames, background: Mixture;
 * const [first, second] = [before, after].map((frames) => splitByConfidence(frames, logLikelihoods(background, frames)));
 * const distance = d2Distance(first, second, { shrinkage: 0.01 });
 * ```
 */
export function d2Distance(first: ConfidenceSplit, second: ConfidenceSplit, options?: Regularization): number {
  checkSplits('d2Distance', first, second, options);
  const unreliable = divergenceShape(first.unreliable, second.unreliable, options);
  return d3Distance(first, second, options) / Math.max(unreliable, MIN_DIVISOR);
}

/**
 * Computes D3 of Wu et al., `d_rs`, which is the {@link divergenceShape} between the reliable frames of two windows.
 * This is equation 6 in docs/ubm.md.
 * @param first The result of `splitByConfidence` for one window.
 * @param second That for another window.
 * @param options How the covariance matrices are regularised.
 * @returns A distance in nats, which is 0 on equal input.
 * @example
 * ```ts
 * import { d3Distance } from 'speaker-change/distances';
 * import { logLikelihoods, type Mixture, splitByConfidence } from 'speaker-change/models';
 * import type { Frames } from 'speaker-change/signal';
 *
 * declare const before: Frames, after: Frames, background: Mixture;
 * const [first, second] = [before, after].map((frames) => splitByConfidence(frames, logLikelihoods(background, frames)));
 * const distance = d3Distance(first, second, { shrinkage: 0.01 });
 * ```
 */
export function d3Distance(first: ConfidenceSplit, second: ConfidenceSplit, options?: Regularization): number {
  checkSplits('d3Distance', first, second, options);
  return divergenceShape(first.reliable, second.reliable, options);
}

/**
 * Mixes the distances of two features. This is equation 7 in docs/ubm.md.
 * @param lsp The distance on line spectral pairs.
 * @param mfcc The distance on MFCCs.
 * @param lspWeight The share of the first, from 0 to 1. Wu et al. use 0.5.
 * @returns `lspWeight · lsp + (1 − lspWeight) · mfcc`.
 * @example
 * ```ts
 * import { fuseDistances } from 'speaker-change/distances';
 *
 * console.log(fuseDistances(2, 6)); // 4
 * ```
 */
export function fuseDistances(lsp: number, mfcc: number, lspWeight = 0.5): number {
  return checkNumber('lspWeight', lspWeight, 0, 1) * lsp + (1 - lspWeight) * mfcc;
}
