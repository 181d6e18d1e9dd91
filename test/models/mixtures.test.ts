import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as models from '../../src/models/index.js';
import { arbitraryChunks, arbitraryFrames, arbitraryMixture, randomFrames } from '../../src/testing/index.js';
import { expectClose, reference } from '../maths.js';

const { adaptMixture, kMeans, logLikelihoods, meanLogLikelihood, splitByConfidence, trainMixture } = models;
const { first, second, start, trained } = reference;
const both = [...first, ...second];
const numbers = (mixture: models.Mixture) => [mixture.weights, mixture.means, mixture.variances];

describe('K-means', () => {
  test('agrees with scikit-learn from the same start', () => {
    const { centroids, assignments, inertia } = kMeans(both, { clusters: 3, initial: start.means });
    expectClose([centroids, inertia], [reference.kMeans.centroids, reference.kMeans.inertia]);
    expect([...assignments]).toEqual(reference.kMeans.assignments);
  });

  test('depends on the seed alone', () => {
    const run = (seed: number) => kMeans(randomFrames(1, 100, 2), { clusters: 8, seed });
    expect(run(5)).toEqual(run(5));
    expect(run(5)).not.toEqual(run(6));
  });

  test('copes with fewer distinct frames than clusters, and refuses fewer frames', () => {
    const frames = [[1], [1], [1]];
    expect(models.groupByCluster(frames, kMeans(frames, { clusters: 3 }))).toEqual([frames]);
    expect(() => kMeans(frames, { clusters: 4 })).toThrow(/clusters \(for 3 frames\)/);
  });
});

describe('EM', () => {
  test('three iterations agree with scikit-learn', () => {
    expectClose(numbers(trainMixture(both, { initial: start, iterations: 3, tolerance: 0 })), numbers(trained), 1e-5);
  });

  test('finds separate clusters from its own start, and stops early', () => {
    const progress: models.TrainingProgress[] = [];
    const mixture = trainMixture(both, { components: 3, onProgress: (step) => progress.push(step) });
    expectClose(mixture.weights, [1 / 3, 1 / 3, 1 / 3], 1e-3);
    expect(progress[0]).toMatchObject({ iteration: 1, iterations: 50 });
    expect(progress.length).toBeLessThan(10);
  });

  test('the likelihood never falls, and no variance goes under the floor', async () => {
    const property = fc.property(arbitraryFrames({ dimension: 2, minFrames: 3 }), fc.nat(), (frames, seed) => {
      const history: number[] = [];
      const onProgress = ({ logLikelihood }: models.TrainingProgress) => history.push(logLikelihood);
      const options = { components: 3, seed, iterations: 12, tolerance: 0, relativeVarianceFloor: 0.01, onProgress };
      const mixture = trainMixture(frames, options);
      history.push(meanLogLikelihood(mixture, frames));
      history.slice(1).forEach((value, i) => expect(value).toBeGreaterThanOrEqual(history[i] - 1e-9));
      const floor = 0.01 * models.GaussianStatistics.of(frames).varianceAt(0);
      expect(Math.min(...mixture.variances.map((row) => row[0]))).toBeGreaterThanOrEqual(floor);
    });
    await fc.assert(property);
  });

  test('batches give the same mixture however they are cut', async () => {
    const frames = randomFrames(3, 900, 2);
    const options = { components: 2, iterations: 3 };
    const property = fc.property(arbitraryChunks(frames), (batches) => {
      expect(trainMixture(() => batches, options)).toEqual(trainMixture(frames, options));
    });
    await fc.assert(property, { numRuns: 10 });
  });

  test('bad data is refused', () => {
    const once = [both].values();
    expect(() => trainMixture(() => once, { components: 2 })).toThrow(/105 frames at first, then 0/);
    expect(() => trainMixture([], { components: 1 })).toThrow(/no frames/);
    expect(() => trainMixture([[1], [2]], { components: 3 })).toThrow(/3 components need/);
    expect(() => trainMixture([[1], [NaN]], { components: 1 })).toThrow(/finite/);
    expect(() => trainMixture([[1], [1, 2]], { components: 1 })).toThrow(/must hold 1 values/);
    expect(() => trainMixture(both, {})).toThrow(/components must be a number/);
  });
});

test('log-likelihoods agree with scikit-learn, and stay finite far from every component', () => {
  expectClose(logLikelihoods(trained, second), reference.logLikelihoods);
  expect(meanLogLikelihood(trained, [[1e6, 0, 0]])).toSatisfy(Number.isFinite);
  expect(() => models.createMixtureScorer(trained)([0, NaN, 0])).toThrow(/finite/);
});

describe('any mixture', () => {
  /** The textbook sums, without the kernel. */
  function plainly({ weights, means, variances }: models.Mixture, frame: number[]) {
    const logs = means.map((mean, k) =>
      frame.reduce(
        (sum, x, j) => sum - (Math.log(2 * Math.PI * variances[k][j]) + (x - mean[j]) ** 2 / variances[k][j]) / 2,
        Math.log(weights[k]),
      ),
    );
    const best = Math.max(...logs);
    const total = best + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - best), 0));
    return { total, posteriors: logs.map((log) => Math.exp(log - total)) };
  }
  const cases = (conditioning?: 'well') =>
    fc
      .integer({ min: 1, max: 5 })
      .chain((dimension) =>
        fc.tuple(
          arbitraryMixture({ dimension, conditioning, maxComponents: 20 }),
          arbitraryFrames({ dimension, conditioning }),
        ),
      );

  test('is scored as the textbook says, also through Array.map', async () => {
    const property = fc.property(cases(), ([mixture, frames]) => {
      const expected = frames.map((frame) => plainly(mixture, frame).total);
      expectClose(frames.map(models.createMixtureScorer(mixture)), expected);
    });
    await fc.assert(property);
  });

  test('is adapted as the textbook says', async () => {
    const property = fc.property(cases('well'), ([mixture, frames]) => {
      const shares = frames.map((frame) => plainly(mixture, frame).posteriors);
      const expected = mixture.means.map((mean, k) => {
        const count = shares.reduce((sum, share) => sum + share[k], 0);
        return mean.map(
          (prior, j) => frames.reduce((sum, x, i) => sum + shares[i][k] * x[j], 16 * prior) / (count + 16),
        );
      });
      expectClose(adaptMixture(mixture, frames).means, expected, 1e-6);
    });
    await fc.assert(property, { numRuns: 40 });
  });

  test('keeps its scores while others, small and large, take its place in the shared memory', () => {
    const sized = (components: number, seed: number) => ({
      weights: Array(components).fill(1 / components),
      means: randomFrames(seed, components, 32),
      variances: Array(components).fill(Array(32).fill(2)),
    });
    const mixtures = [1, 200, 200, 200, 3, 2048, 9].map(sized);
    const scorers = mixtures.map((mixture) => models.createMixtureScorer(mixture));
    const [frame] = randomFrames(99, 1, 32);
    for (const i of [0, 1, 2, 3, 0, 4, 1, 5, 0, 6, 2, 5]) {
      expectClose(scorers[i](frame), plainly(mixtures[i], frame).total);
    }
  });
});

test('MAP adaptation follows its formula, and leaves a component without frames in place', () => {
  expectClose(adaptMixture(trained, first).means, reference.distances.adaptedMeans, 1e-6);
  const apart = { weights: [0.5, 0.5], means: [[0], [1000]], variances: [[1], [1]] };
  expectClose(adaptMixture(apart, [[1], [3]], { relevance: 0 }).means, [2, 1000]);
  expectClose(adaptMixture(apart, [[1], [3]], { relevance: 2 }).means, [1, 1000]);
});

test('frames split into thirds by confidence, with the rest among the doubtful', () => {
  expect(splitByConfidence([[0], [1], [2], [3], [4]], [-3, 9, -20, 0, 0])).toEqual({
    reliable: [[1]],
    doubtful: [[3], [4], [0]],
    unreliable: [[2]],
  });
  expect(() => splitByConfidence([[0], [1]], [0, 1])).toThrow(/at least 3/);
});
