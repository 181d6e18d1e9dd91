// The distances that keep their laws are in distances/distances.test.ts. Here each law meets one that breaks it.
import { expect, test } from 'vitest';
import * as distances from '../../src/distances/index.js';
import { GaussianStatistics } from '../../src/models/index.js';
import { checkDistance, CheckError, type Distance, DISTANCE_LAWS, type DistanceLaw } from '../../src/testing/index.js';

const { euclideanDistance: euclidean } = distances;
const mean = (frames: number[][]) => GaussianStatistics.of(frames).mean;
const norm = (frames: number[][]) => Math.hypot(...mean(frames));

function failureOf(distance: Distance, laws: DistanceLaw[], options = {}): CheckError | undefined {
  try {
    checkDistance(distance, { laws, ...options });
  } catch (error) {
    if (error instanceof CheckError) return error;
    throw error;
  }
}

const BREAKERS: Record<DistanceLaw, Distance> = {
  symmetric: (a, b) => euclidean(a, b) * (1 + 1e-4 * Number(a.length > b.length)),
  zeroOnEqual: (a, b) => euclidean(a, b) + 1e-4,
  nonNegative: (a, b) => euclidean(a, b) - 1e-12,
  positiveOnDifferent: (a, b) => Math.max(0, euclidean(a, b) - 2),
  triangleInequality: distances.squaredEuclideanDistance,
  orderInvariant: (a, b) => euclidean(a[0], b[0]),
  translationInvariant: (a, b) => euclidean(a, b) / (1 + norm(a) + norm(b)),
  scaleInvariant: euclidean,
  rotationInvariant: distances.mahalanobisDistance,
  affineInvariant: (a, b) => distances.symmetricKl(a, b, { shrinkage: 0.01 }),
};

test.each(DISTANCE_LAWS)('%s catches a distance that breaks it, whatever the seed', (law) => {
  for (const seed of [1, 2, 3]) expect(failureOf(BREAKERS[law], [law], { seed })?.rule).toBe(law);
  expect(failureOf(BREAKERS[law], [])).toBeUndefined();
});

test('a missing variance floor is caught on ill-conditioned frames only, with a small counterexample', () => {
  const unfloored: Distance = (a, b) => euclidean(a, b) / GaussianStatistics.of([...a, ...b]).varianceAt(0);
  expect(failureOf(unfloored, [], { conditioning: 'well' })).toBeUndefined();
  const failure = failureOf(unfloored, []);
  expect(failure).toMatchObject({ rule: 'finite', counterexample: [[[0, 0, 0]], [[0, 0, 0]]] });
  expect(failure?.message).toBe(
    'the distance breaks the law "finite": it is NaN between the first set and the second. ' +
      'The sets of frames are [[[0,0,0]],[[0,0,0]]].',
  );
});

test('a distance that changes its arguments, keeps state or throws is caught', () => {
  let calls = 0;
  expect(failureOf((a, b) => euclidean(a.sort(), b), [])?.message).toMatch(/"pure": it changed its arguments/);
  expect(failureOf(() => calls++, [])?.message).toMatch(/"pure": it is \d+, and then \d+/);
  const needsTwo: Distance = (a, b) => euclidean(a[1], b[1]);
  expect(failureOf(needsTwo, [])?.cause).toBeInstanceOf(TypeError);
  expect(failureOf(needsTwo, [], { minFrames: 2 })).toBeUndefined();
});

test('the tolerance says how far two values may differ', () => {
  expect(failureOf(BREAKERS.symmetric, ['symmetric'], { tolerance: 1e-3 })).toBeUndefined();
});

test('bad arguments are named', () => {
  expect(() => checkDistance(euclidean, {})).toThrow(/laws must be an array of symmetric, /);
  expect(() => checkDistance(euclidean, { laws: ['symetric'] })).toThrow(/each law must be one of/);
  expect(() => checkDistance('kl', { laws: [] })).toThrow(/distance must be a function/);
});
