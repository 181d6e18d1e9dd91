import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as distances from '../../src/distances/index.js';
import { fitGaussian, GaussianStatistics, logLikelihoods, splitByConfidence } from '../../src/models/index.js';
import { type Frames } from '../../src/signal/index.js';
import { awkwardFrames, cloud, clouds, expectClose, reference } from '../maths.js';

const background = reference.trained;
const mean = (frames: Frames) => GaussianStatistics.of(frames).mean;
const split = (frames: Frames) => splitByConfidence(frames, logLikelihoods(background, frames));
const ALL: Record<string, (a: Frames, b: Frames) => number> = {
  divergenceShape: distances.divergenceShape,
  symmetricKl: distances.symmetricKl,
  beigi: distances.beigiDistance,
  d1: (a, b) => distances.d1Distance(split(a), split(b)),
  d2: (a, b) => distances.d2Distance(split(a), split(b)),
  d3: (a, b) => distances.d3Distance(split(a), split(b)),
  euclidean: (a, b) => distances.euclideanDistance(mean(a), mean(b)),
  squaredEuclidean: (a, b) => distances.squaredEuclideanDistance(mean(a), mean(b)),
  mahalanobis: distances.mahalanobisDistance,
  fisherWeighted: distances.fisherWeightedDistance,
  supervector: (a, b) => distances.supervectorDistance(a, b, background),
  bic: distances.deltaBic,
  crossLikelihood: (a, b) => distances.crossLikelihoodRatio(a, b, background),
};
const UNSIGNED = Object.entries(ALL).filter(([name]) => !['bic', 'crossLikelihood'].includes(name));
const anyFrames = fc.oneof(clouds(3), awkwardFrames(3));

describe.each(Object.entries(ALL))('%s', (name, distance) => {
  test('agrees with NumPy and scikit-learn', () => {
    expectClose(distance(reference.first, reference.second) / reference.distances[name], 1, 1e-5);
  });

  test('is finite and symmetric, even on degenerate frames', () => {
    const property = fc.property(anyFrames, anyFrames, (a, b) => {
      expect(distance(a, b)).toSatisfy(Number.isFinite);
      expectClose(distance(a, b), distance(b, a), 1e-4);
    });
    fc.assert(property, { numRuns: 60 });
  });

  test('refuses frames that are missing, not finite or of another length', () => {
    const frames = cloud(1, 9, 3);
    expect(() => distance(frames, [])).toThrow(/at least one/);
    expect(() => distance(frames, frames.with(4, [0, NaN, 0]))).toThrow(/finite/);
    expect(() => distance(frames, cloud(1, 9, 2))).toThrow(/must hold 3 values|cannot merge 2-dim/);
  });
});

test.each(UNSIGNED)('%s is 0 on equal input, finite near it, and never negative', (_name, distance) => {
  const property = fc.property(anyFrames, anyFrames, (a, b) => {
    expect(distance(a, structuredClone(a))).toBe(0);
    expect(
      distance(
        a,
        a.with(
          0,
          a[0].map((value) => value + 1e-7),
        ),
      ),
    ).toSatisfy(Number.isFinite);
    expect(distance(a, b)).toBeGreaterThanOrEqual(0);
  });
  fc.assert(property, { numRuns: 60 });
});

const affine = ([x, y, z]: number[]) => [3 * x + y + 5, y - 2 * z, 0.5 * z + x - 7];
const rescaled = ([x, y, z]: number[]) => [3 * x + 5, -y, 0.1 * z];
const rotated = ([x, y, z]: number[]) => [0.6 * x + 0.8 * y + 5, 0.8 * x - 0.6 * y, z];
const shifted = (frame: number[]) => frame.map((value) => value + 9);

test.each([
  ['divergenceShape', affine],
  ['symmetricKl', affine],
  ['bic', affine],
  ['mahalanobis', rescaled],
  ['euclidean', rotated],
  ['beigi', shifted],
  ['fisherWeighted', shifted],
])('%s is the same after both sets are mapped alike', (name, map) => {
  const property = fc.property(clouds(3), clouds(3), (a, b) =>
    expectClose(ALL[name](a.map(map), b.map(map)), ALL[name](a, b), 1e-4),
  );
  fc.assert(property, { numRuns: 30 });
});

test('the divergence shape ignores a shift of one set, and KL does not', () => {
  const frames = cloud(1, 40, 3);
  expectClose(distances.divergenceShape(frames, frames.map(shifted)), 0);
  expect(distances.symmetricKl(frames, frames.map(shifted))).toBeGreaterThan(100);
});

test('frames, their statistics and their Gaussian give the same distance', () => {
  const [a, b] = [cloud(1, 40, 3), cloud(2, 40, 3)];
  expect(distances.symmetricKl(GaussianStatistics.of(a), fitGaussian(b))).toBe(distances.symmetricKl(a, b));
  expect(distances.mahalanobisDistance(GaussianStatistics.of(a), b)).toBe(distances.mahalanobisDistance(a, b));
});

test('BIC and the cross likelihood ratio are negative within a source and positive across two', () => {
  const frames = cloud(1, 400, 3);
  const [a, b] = [frames.slice(0, 200), frames.slice(200)];
  const broad = { weights: [1], means: [mean([...a, ...b.map(shifted)])], variances: [[25, 25, 25]] };
  const signs = (x: Frames) => [distances.deltaBic(a, x), distances.crossLikelihoodRatio(a, x, broad)].map(Math.sign);
  expect([signs(b), signs(b.map(shifted))]).toEqual([
    [-1, -1],
    [1, 1],
  ]);
  expectClose(distances.deltaBic(a, a, { penalty: 2 }), -9 * Math.log(400));
});

test('fusion weights the two features', () => {
  expect([distances.fuseDistances(2, 6), distances.fuseDistances(2, 6, 0.75)]).toEqual([4, 3]);
});
