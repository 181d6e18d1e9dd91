import * as fc from 'fast-check';
import { covariance, Matrix, SingularValueDecomposition } from 'ml-matrix';
import { expect, test } from 'vitest';
import { loadMixture, saveMixture } from '../../src/models/index.js';
import { arbitraryChunks, arbitraryFrames, arbitraryGaussian, arbitraryMixture } from '../../src/testing/index.js';

const condition = (matrix: Matrix) => new SingularValueDecomposition(matrix).condition;
const conditionOf = (frames: number[][]) =>
  (frames.length > 1 && condition(covariance(new Matrix(frames)))) || Infinity;

test('frames have the dimension and the number that were asked for, and are finite', async () => {
  await fc.assert(
    fc.property(arbitraryFrames({ dimension: 5, minFrames: 4 }), (frames) => {
      expect(frames.length).toBeGreaterThanOrEqual(4);
      expect(frames.filter((frame) => frame.length !== 5 || !frame.every(Number.isFinite))).toEqual([]);
    }),
  );
});

test('well-conditioned frames always have a sound covariance, and ill-conditioned ones often have none', async () => {
  const [well, ill] = await Array.fromAsync(['well', 'ill'] as const, (conditioning) =>
    fc.sample(arbitraryFrames({ conditioning }), { numRuns: 200 }),
  );
  expect(Math.max(...well.map(conditionOf))).toBeLessThan(100);
  expect(ill.filter((frames) => conditionOf(frames) > 1e8).length).toBeGreaterThan(70);
  expect(ill.some((frames) => frames.length === 1)).toBe(true);
  expect(ill.some((frames) => frames.length > 20 && new Set(frames.map(String)).size === 1)).toBe(true);
  expect(ill.some((frames) => Math.abs(frames[0][0]) > 1e4)).toBe(true);
});

test('Gaussians are finite, and only the ill-conditioned ones are nearly singular', async () => {
  const [well, ill] = await Array.fromAsync(['well', 'ill'] as const, async (conditioning) =>
    (await fc.sample(arbitraryGaussian({ dimension: 2, conditioning }), { numRuns: 100 })).map(
      ({ covariance, precision }) => {
        expect([...covariance, ...precision].every(Number.isFinite)).toBe(true);
        return condition(Matrix.from1DArray(2, 2, covariance));
      },
    ),
  );
  expect(Math.max(...well)).toBeLessThan(100);
  expect(Math.max(...ill)).toBeGreaterThan(1e8);
});

test('mixtures are valid, and ill-conditioned ones have empty and very narrow components', async () => {
  await fc.assert(
    fc.property(arbitraryMixture({ dimension: 2, maxComponents: 4 }), (mixture) => {
      expect(loadMixture(saveMixture(mixture)).weights).toEqual(mixture.weights);
      expect([mixture.weights.length <= 4, mixture.means[0].length]).toEqual([true, 2]);
    }),
  );
  const ill = await fc.sample(arbitraryMixture({ conditioning: 'ill' }), { numRuns: 20 });
  expect(ill.flatMap(({ weights }) => weights)).toContain(0);
  expect(ill.flatMap(({ variances }) => variances.flat())).toContain(1e-12);
});

test('chunks join up to the whole, and some are empty or hold one item', async () => {
  const whole = Int16Array.from({ length: 5000 }, (_, i) => i);
  const chunkings = await fc.sample(arbitraryChunks(whole), { numRuns: 20 });
  for (const chunks of chunkings) expect(chunks.flatMap((chunk) => [...chunk])).toEqual([...whole]);
  expect(chunkings.flat().map(({ length }) => length)).toEqual(expect.arrayContaining([0, 1]));
});

test('bad arguments are named', () => {
  expect(() => arbitraryFrames({ dimension: 0 })).toThrow(/dimension/);
  expect(() => arbitraryGaussian({ conditioning: 'bad' })).toThrow(/conditioning must be one of well, ill, any/);
  expect(() => arbitraryMixture({ components: 2 })).toThrow(/no option "components"/);
  expect(() => arbitraryChunks(100)).toThrow(/whole must be an array/);
});
