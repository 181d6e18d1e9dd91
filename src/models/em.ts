import { checkInteger, checkNumber, checkOptions, describeValue } from '../checks.js';
import { checkFrames, checkLength, type Frames, type Vector } from '../signal/vector.js';
import { expectation } from './expectation.js';
import { groupByCluster, kMeans } from './k-means.js';
import { checkMixture, MAX_COMPONENTS, type Mixture } from './mixture.js';
import { createRandom, reservoirSlot } from './random.js';
import { DIAGONAL, GaussianStatistics } from './statistics.js';

/**
 * Frames in memory, or a function that reads them in batches. The function is called once to look the data over and
 * once for each iteration, and must give the same frames each time. It may reuse a batch's arrays.
 */
export type TrainingData = Frames | (() => Iterable<Frames>);

/** What {@link trainMixture} reports after each iteration. */
export interface TrainingProgress {
  /** The number of the iteration that has just ended, from 1. */
  iteration: number;
  /** The most iterations that will run. */
  iterations: number;
  /** The mean log-likelihood of a frame, in nats, under the mixture that this iteration began with. It never falls. */
  logLikelihood: number;
}

/** Options of {@link trainMixture}. */
export interface TrainingOptions {
  /** The number of Gaussians in the mixture. It is required unless `initial` is given. */
  components?: number;
  /** The mixture to start from. By default the start comes from K-means. */
  initial?: Mixture;
  /** The most iterations. The default is 50. */
  iterations?: number;
  /** Training ends when an iteration gains less than this in mean log-likelihood. The default is 1e-4. */
  tolerance?: number;
  /** No variance falls under this share of its dimension's variance over all the data. The default is 0.001. */
  relativeVarianceFloor?: number;
  /** The seed of the K-means start. The default is 1. */
  seed?: number;
  /**
   * Is called after each iteration.
   * @param progress The iteration and its log-likelihood.
   */
  onProgress?: (progress: TrainingProgress) => void;
}

/** The K-means start sees an even sample of this many frames for each component. */
const SAMPLE_PER_COMPONENT = 300;
const START_ITERATIONS = 20;
/** The floor of a dimension that never varies. */
const MIN_VARIANCE = 1e-12;

/** Checks every frame, and returns their statistics and an even sample of them. */
function survey(batches: Iterable<Frames>, sampleSize: number, seed: number): [GaussianStatistics, Frames] {
  const random = createRandom(seed);
  const sample: Vector[] = [];
  let overall: GaussianStatistics | undefined;
  for (const batch of batches) {
    if (Array.isArray(batch) && batch.length === 0) continue;
    const dimension = checkFrames('the training data', batch);
    overall ??= new GaussianStatistics(dimension, DIAGONAL);
    for (const frame of batch) {
      const slot = reservoirSlot(overall.count, sampleSize, random);
      if (slot >= 0) sample[slot] = Float64Array.from(frame);
      overall.add(frame);
    }
  }
  if (!overall) throw new RangeError('the training data holds no frames');
  return [overall, sample];
}

/** The M step. A component that has no frames keeps its place, with a weight of 0. */
function maximize(components: GaussianStatistics[], previous: Omit<Mixture, 'weights'>, floors: Float64Array): Mixture {
  const total = components.reduce((sum, { count }) => sum + count, 0);
  return {
    weights: Float64Array.from(components, ({ count }) => count / total),
    means: components.map(({ count, mean }, k) => Float64Array.from(count > 0 ? mean : previous.means[k])),
    variances: components.map((component, k) =>
      raise(component.count > 0 ? component.variance() : previous.variances[k], floors),
    ),
  };
}

function raise(variances: Vector, floors: Float64Array): Float64Array {
  return floors.map((floor, j) => Math.max(floor, variances[j]));
}

function startFromKMeans(sample: Frames, clusters: number, seed: number, floors: Float64Array): Mixture {
  const clustering = kMeans(sample, { clusters, seed, iterations: START_ITERATIONS });
  const components = groupByCluster(sample, clustering).map((group) => GaussianStatistics.of(group, DIAGONAL));
  while (components.length < clusters) components.push(new GaussianStatistics(floors.length, DIAGONAL));
  return maximize(components, { means: clustering.centroids, variances: components.map(() => floors) }, floors);
}

/**
 * Fits a Gaussian mixture with diagonal covariances by expectation-maximisation (EM). Memory does not grow with the
 * data, and the result does not depend on how the data is cut into batches.
 * @param data Frames of shape `[frames][dimension]`, or a function that reads them in batches.
 * @param options The number of components, and when to stop.
 * @returns A new mixture.
 * @example
 * ```ts
 * import { trainMixture } from 'speaker-change/models';
 *
 * const mixture = trainMixture([[0], [1], [10], [11]], { components: 2 });
 * console.log(mixture.means.map((mean) => mean[0]).sort((a, b) => a - b).join(' ')); // 0.5 10.5
 * ```
 */
export function trainMixture(data: TrainingData, options: TrainingOptions): Mixture {
  const known = ['components', 'initial', 'iterations', 'tolerance', 'relativeVarianceFloor', 'seed', 'onProgress'];
  checkOptions('trainMixture', options, known);
  if (typeof data !== 'function' && !Array.isArray(data)) {
    throw new TypeError(`data must be an array of frames or a function that gives batches, got ${describeValue(data)}`);
  }
  const { initial, seed = 1, onProgress } = options;
  const given = initial === undefined ? undefined : checkMixture('initial', initial).weights.length;
  const components = checkInteger('components', options.components ?? given, given ?? 1, given ?? MAX_COMPONENTS);
  const iterations = checkInteger('iterations', options.iterations ?? 50, 0, 1e6);
  const tolerance = checkNumber('tolerance', options.tolerance ?? 1e-4, 0, Infinity);
  const floorShare = checkNumber('relativeVarianceFloor', options.relativeVarianceFloor ?? 1e-3, 0, 1);
  const read = typeof data === 'function' ? data : () => [data];

  const [overall, sample] = survey(read(), initial ? 0 : components * SAMPLE_PER_COMPONENT, seed);
  if (overall.count < components) {
    throw new RangeError(`${components} components need at least as many frames, got ${overall.count}`);
  }
  if (initial) checkLength('each mean of initial', initial.means[0], overall.dimension);
  const floors = overall.variance().map((variance) => Math.max(MIN_VARIANCE, floorShare * variance));
  let mixture: Mixture = initial
    ? { ...initial, variances: initial.variances.map((row) => raise(row, floors)) }
    : startFromKMeans(sample, components, seed, floors);

  for (let iteration = 1, previous = -Infinity; iteration <= iterations; iteration++) {
    const { components: soft, logLikelihood, frames } = expectation(mixture, read());
    if (frames !== overall.count) {
      throw new RangeError(`data gave ${overall.count} frames at first, then ${frames}; each call must start afresh`);
    }
    mixture = maximize(soft, mixture, floors);
    onProgress?.({ iteration, iterations, logLikelihood });
    if (Math.abs(logLikelihood - previous) < tolerance) break;
    previous = logLikelihood;
  }
  return mixture;
}
