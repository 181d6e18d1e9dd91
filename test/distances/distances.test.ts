import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TurnScanner } from '../../src/decision/index.js';
import * as distances from '../../src/distances/index.js';
import { fitGaussian, GaussianStatistics, logLikelihoods, splitByConfidence } from '../../src/models/index.js';
import { type Frames } from '../../src/signal/index.js';
import {
  arbitraryFrames,
  arbitraryMixture,
  checkDistance,
  type DistanceLaw,
  randomFrames,
} from '../../src/testing/index.js';
import { expectClose, reference } from '../maths.js';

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
  euclidean: distances.euclideanDistance,
  squaredEuclidean: distances.squaredEuclideanDistance,
  mahalanobis: distances.mahalanobisDistance,
  fisherWeighted: distances.fisherWeightedDistance,
  supervector: (a, b) => distances.supervectorDistance(a, b, background),
  bic: distances.deltaBic,
  crossLikelihood: (a, b) => distances.crossLikelihoodRatio(a, b, background),
};
const USUAL: DistanceLaw[] = ['symmetric', 'nonNegative', 'positiveOnDifferent', 'orderInvariant'];
const AFFINE: DistanceLaw[] = ['translationInvariant', 'scaleInvariant', 'rotationInvariant', 'affineInvariant'];
/** The table in docs/composing.md. */
const LAWS: Record<string, DistanceLaw[]> = {
  divergenceShape: [...USUAL, ...AFFINE],
  symmetricKl: [...USUAL, ...AFFINE],
  beigi: ['symmetric', 'nonNegative', 'positiveOnDifferent', 'translationInvariant'],
  d1: USUAL,
  d2: USUAL,
  d3: USUAL,
  euclidean: [...USUAL, 'translationInvariant', 'rotationInvariant', 'triangleInequality'],
  squaredEuclidean: [...USUAL, 'translationInvariant', 'rotationInvariant'],
  mahalanobis: [...USUAL, 'translationInvariant', 'scaleInvariant'],
  fisherWeighted: [...USUAL, 'translationInvariant'],
  supervector: USUAL,
  bic: ['symmetric', 'orderInvariant', ...AFFINE],
  crossLikelihood: ['symmetric', 'orderInvariant'],
};
const shifted = (frame: number[]) => frame.map((value) => value + 9);

describe.each(Object.entries(ALL))('%s', (name, distance) => {
  test('agrees with NumPy and scikit-learn', () => {
    expectClose(distance(reference.first, reference.second) / reference.distances[name], 1, 1e-5);
  });

  test(`is ${LAWS[name].join(', ')}`, () => {
    const minFrames = /^d\d/.test(name) ? 3 : 1;
    checkDistance(distance, { laws: LAWS[name], minFrames, runs: 60, tolerance: 1e-4 });
    if (LAWS[name].includes('nonNegative')) {
      checkDistance(distance, { laws: ['zeroOnEqual'], minFrames, runs: 60, tolerance: 0 });
    }
  });

  test('refuses frames that are missing, not finite or of another length', () => {
    const frames = randomFrames(1, 9, 3);
    expect(() => distance(frames, [])).toThrow(/at least one/);
    expect(() => distance(frames, frames.with(4, [0, NaN, 0]))).toThrow(/finite/);
    expect(() => distance(frames, randomFrames(1, 9, 2))).toThrow(/must hold 3 values/);
  });
});

test('the divergence shape ignores a shift of one set, and KL does not', () => {
  const frames = randomFrames(1, 40, 3);
  expectClose(distances.divergenceShape(frames, frames.map(shifted)), 0);
  expect(distances.symmetricKl(frames, frames.map(shifted))).toBeGreaterThan(100);
});

describe('the calling convention', () => {
  const [a, b] = [randomFrames(1, 40, 3), randomFrames(2, 50, 3)];
  const FORMS = [
    (frames: Frames) => frames,
    GaussianStatistics.of,
    (frames: Frames) => structuredClone(fitGaussian(frames)),
  ];
  const regularization = { shrinkage: 0.4, varianceFloor: 0.5 };

  describe.each([
    ['divergenceShape', regularization],
    ['symmetricKl', regularization],
    ['deltaBic', { ...regularization, penalty: 0.5 }],
    ['mahalanobisDistance', { varianceFloor: 0.5 }],
    ['fisherWeightedDistance', { steepness: 2, varianceFloor: 0.5 }],
    ['euclideanDistance', undefined],
    ['squaredEuclideanDistance', undefined],
  ])('%s', (name, options) => {
    const distance = distances[name];

    test('is the same for frames, statistics and Gaussians in any mix, and heeds each option on them all', () => {
      const oneMore = Object.entries(options ?? {}).map((_, i, all) => Object.fromEntries(all.slice(0, i + 1)));
      const values = [undefined, ...oneMore].map((given) => {
        const mixes = FORMS.flatMap((first) => FORMS.map((second) => distance(first(a), second(b), given)));
        expectClose(mixes, Array(9).fill(distance(a, b, given)));
        return mixes[0].toPrecision(6);
      });
      expect(new Set(values).size).toBe(values.length);
    });

    test('refuses other input and other options, by name', () => {
      expect(() => distance(a, split(b))).toThrow('second must be frames, GaussianStatistics or a fitted Gaussian');
      expect(() => distance(undefined, b)).toThrow('first must be frames');
      expect(() => distance(new GaussianStatistics(3), b)).toThrow('first must hold at least one frame');
      for (const form of FORMS) {
        expect(() => distance(form(a), form(b), { shrink: 1 })).toThrow(/no option/);
        expect(() => distance(form(a), form(b), 150)).toThrow(/takes? (an options object|no options), got 150/);
      }
    });
  });

  test.each(['divergenceShape', 'symmetricKl', 'deltaBic'])('%s does not shrink a shrunk Gaussian twice', (name) => {
    const [first, second] = [a, b].map((frames) => fitGaussian(frames, { shrinkage: 0.4 }));
    expectClose(distances[name](first, second), distances[name](a, b, { shrinkage: 0.4 }));
    for (const shrinkage of [0.1, 0.4, 1]) {
      expectClose(distances[name](first, b, { shrinkage }), distances[name](a, b, { shrinkage }));
    }
    expect(() => distances[name](fitGaussian(a, { shrinkage: 1 }), b, { shrinkage: 0 })).toThrow(/no covariances left/);
  });

  test('BIC is diagonal if one side is', () => {
    const [first, second] = [a, b].map((frames) => GaussianStatistics.of(frames, { covariance: 'diagonal' }));
    expect(distances.deltaBic(a, second)).toBe(distances.deltaBic(first, second));
  });

  test('the Euclidean distances also take two vectors', () => {
    expect(distances.euclideanDistance(mean(a), [...mean(b)])).toBe(distances.euclideanDistance(a, b));
  });

  test.each(['beigiDistance', 'supervectorDistance', 'crossLikelihoodRatio'])(
    '%s says that it needs frames',
    (name) => {
      const call = (first, second) => () => distances[name](first, second, name === 'beigiDistance' ? {} : background);
      expect(call(fitGaussian(a), b)).toThrow(`${name} needs the frames themselves, but first is a fitted Gaussian`);
      expect(call(a, GaussianStatistics.of(b))).toThrow('but second is GaussianStatistics');
    },
  );

  test.each(['d1Distance', 'd2Distance', 'd3Distance'])('%s says that it needs thirds', (name) => {
    expect(() => distances[name](split(a), b)).toThrow(`${name} compares results of splitByConfidence, but second is`);
    expect(() => distances[name](split(a), split(b), { seed: 1 })).toThrow(`${name} has no option "seed"`);
  });
});

describe('the supervector distance', () => {
  test('stays from 0 to 2 under any background model', async () => {
    const property = fc.property(arbitraryFrames(), arbitraryFrames(), arbitraryMixture(), (a, b, mixture) => {
      expect(distances.supervectorDistance(a, b, mixture)).toSatisfy((value: number) => value >= 0 && value <= 2);
    });
    await fc.assert(property);
  });

  test("is the same from a scanner's aligned frames, wherever they lie in its ring", async () => {
    const [mixture] = await fc.sample(arbitraryMixture({ conditioning: 'well', maxComponents: 30 }), { numRuns: 1 });
    const comparer = new distances.SupervectorComparer(mixture, { relevance: 4 });
    const pairs: number[][] = [];
    const distance = (before, after) => {
      const plain = distances.supervectorDistance(before.frames(2, 5), after.frames(2, 5), mixture, { relevance: 4 });
      pairs.push([comparer.distance(before, after, 2), plain]);
      expect(() => comparer.distance(before, after, 3)).toThrow(/needs 9 values from column 3, got 11/);
      expect(() => comparer.distance(before.frames(), after.frames())).toThrow(/windows of one scanner/);
      return 0;
    };
    const options = { frameSeconds: 0.1, dimension: 11, beforeSeconds: 2, threshold: 1, distance };
    const scanner = new TurnScanner({ start() {}, score() {}, settle() {} }, options);
    for (const frame of randomFrames(1, 200, 3)) scanner.push(comparer.align(frame, new Float32Array(11), 2));
    expect(pairs.length).toBeGreaterThan(30);
    for (const [aligned, plain] of pairs) expectClose(aligned, plain, 1e-5);
  });
});

test('BIC and the cross likelihood ratio are negative within a source and positive across two', () => {
  const frames = randomFrames(1, 400, 3);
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
