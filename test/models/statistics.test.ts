import * as fc from 'fast-check';
import { covariance, determinant, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { logDeterminantInPlace } from '../../src/models/covariance.js';
import { fitGaussian, GaussianStatistics } from '../../src/models/index.js';
import { arbitraryChunks, arbitraryFrames, arbitraryGaussian, randomFrames } from '../../src/testing/index.js';
import { expectClose } from '../maths.js';

const summary = (statistics: GaussianStatistics) => [statistics.count, statistics.mean, statistics.covariance()];

test('mean, covariance and log-determinant agree with ml-matrix', async () => {
  await fc.assert(
    fc.property(arbitraryFrames({ dimension: 4, conditioning: 'well' }), (frames) => {
      const statistics = GaussianStatistics.of(frames);
      const expected = covariance(new Matrix(frames)).mul(1 - 1 / frames.length);
      expectClose(summary(statistics), [frames.length, new Matrix(frames).mean('column'), expected.to1DArray()]);
      expectClose(GaussianStatistics.of(frames, { covariance: 'diagonal' }).variance(), expected.diag());
      expectClose(logDeterminantInPlace(statistics.covariance(), 4), Math.log(determinant(expected)));
    }),
    { numRuns: 30 },
  );
});

test('merging the statistics of any parts gives those of the whole', async () => {
  await fc.assert(
    fc.property(arbitraryFrames().chain(arbitraryChunks), (parts) => {
      const merged = new GaussianStatistics(3);
      for (const part of parts) merged.merge(part.reduce((sum, x) => sum.add(x), new GaussianStatistics(3)));
      expectClose(summary(merged), summary(GaussianStatistics.of(parts.flat())));
    }),
  );
});

test('a weight of 2, or merging with itself, counts each frame twice', () => {
  const frames = randomFrames(1, 5, 2);
  const twice = summary(GaussianStatistics.of([...frames, ...frames]));
  const statistics = GaussianStatistics.of(frames);
  expectClose(summary(frames.reduce((sum, frame) => sum.add(frame, 2), new GaussianStatistics(2))), twice);
  expectClose(summary(statistics.clone().clear().merge(statistics, 2)), twice);
  expectClose(summary(statistics.merge(statistics)), twice);
});

test('a large offset costs no precision', () => {
  expectClose(GaussianStatistics.of([[1e9 - 1], [1e9], [1e9 + 1]]).variance(), [2 / 3]);
});

test('a bad frame is refused and changes nothing', () => {
  const statistics = GaussianStatistics.of([[1, 2]]);
  expect(() => statistics.add([1, NaN])).toThrow(/finite/);
  expect(() => statistics.add([1])).toThrow('frame must hold 2 values, got 1');
  expect(() => statistics.add([1, 1], -1)).toThrow(/weight/);
  expect(() => statistics.merge(new GaussianStatistics(3))).toThrow(/3-dimensional full .* 2-dimensional full/);
  expect(() => GaussianStatistics.of([])).toThrow(/at least one/);
  expect(() => GaussianStatistics.of([1, 2])).toThrow(/each vector in frames must be an array/);
  expectClose(summary(statistics), [1, 1, 2, 0, 0, 0, 0]);
});

test("a Gaussian's precision is the inverse of its shrunk covariance", () => {
  const frames = randomFrames(2, 3, 5);
  const gaussian = fitGaussian(frames, { shrinkage: 0.25 });
  const [left, right] = [gaussian.covariance, gaussian.precision].map((values) => Matrix.from1DArray(5, 5, values));
  const raw = GaussianStatistics.of(frames).covariance();
  expectClose(gaussian.covariance.slice(0, 2), [raw[0], 0.75 * raw[1]]);
  expectClose(left.mmul(right).to1DArray(), Matrix.eye(5).to1DArray());
});

test('statistics can be made again from their moments', async () => {
  await fc.assert(
    fc.property(arbitraryGaussian(), ({ count, mean, covariance }) => {
      expectClose(summary(GaussianStatistics.fromMoments(count, mean, covariance)), [count, mean, covariance]);
    }),
  );
  expect(() => GaussianStatistics.fromMoments(1, [0, 0], [1])).toThrow('covariance must hold 4 values, got 1');
});
