import * as fc from 'fast-check';
import { checkChoice, checkInteger, checkOptions, describeValue } from '../checks.js';
import type { Gaussian } from '../models/frame-set.js';
import { fitGaussian } from '../models/gaussian.js';
import { MAX_COMPONENTS, MAX_MIXTURE_DIMENSION, type Mixture } from '../models/mixture.js';
import { createRandom } from '../models/random.js';

/**
 * Which values an arbitrary makes. `'well'` gives those on which any formula is numerically stable, `'ill'` gives
 * singular and nearly singular ones, and `'any'` gives both.
 */
export type Conditioning = 'well' | 'ill' | 'any';

/** What all the arbitraries of models take. */
export interface ArbitraryOptions {
  /** The number of values in a frame. The default is 3. */
  dimension?: number;
  /** The default is `'any'`. */
  conditioning?: Conditioning;
}

/** Options of {@link arbitraryFrames}. */
export interface ArbitraryFramesOptions extends ArbitraryOptions {
  /** The fewest frames in a set. The default is 1. */
  minFrames?: number;
}

/** Options of {@link arbitraryMixture}. */
export interface ArbitraryMixtureOptions extends ArbitraryOptions {
  /** The most components in a mixture. The default is 12. */
  maxComponents?: number;
}

/** With this many frames for each dimension, even a third of a set has a sound covariance. */
const FRAMES_PER_DIMENSION = 10;

function dimensionOf(owner: string, options: ArbitraryOptions, others: string[] = []): number {
  checkOptions(owner, options, ['dimension', 'conditioning', ...others]);
  return checkInteger('dimension', options.dimension ?? 3, 1, MAX_MIXTURE_DIMENSION);
}

function choose<T>({ conditioning }: ArbitraryOptions, well: fc.Arbitrary<T>, ill: fc.Arbitrary<T>): fc.Arbitrary<T> {
  const choices = { well, ill, any: fc.oneof(ill, well) };
  return choices[checkChoice('conditioning', conditioning ?? 'any', ['well', 'ill', 'any'])];
}

function vectorOf(value: fc.Arbitrary<number>, length: number): fc.Arbitrary<number[]> {
  return fc.array(value, { minLength: length, maxLength: length });
}

/** Even steps, since `fc.double` spends most of its draws next to 0. */
function between(min: number, max: number): fc.Arbitrary<number> {
  return fc.integer({ min: 1000 * min, max: 1000 * max }).map((value) => value / 1000);
}

/**
 * Makes one well-conditioned set of frames: correlated noise about a mean within ±2.
 * @param seed A whole number from 0 to 2³² − 1. The same seed gives the same frames.
 * @param count The number of frames.
 * @param dimension The number of values in each.
 * @returns `count` vectors of `dimension` values.
 * @example
 * ```ts
 * import { randomFrames } from 'speaker-change/testing';
 *
 * const frames = randomFrames(1, 100, 13);
 * console.log(frames.length, frames[0].length); // 100 13
 * ```
 */
export function randomFrames(seed: number, count: number, dimension: number): number[][] {
  const random = createRandom(seed);
  const mean = Array.from({ length: checkInteger('dimension', dimension, 1, 1024) }, () => 4 * random() - 2);
  return Array.from({ length: checkInteger('count', count, 0, 1e7) }, () => {
    const shared = random() - 0.5;
    return mean.map((centre) => centre + shared * centre + 2 * (random() - 0.5));
  });
}

/**
 * Makes sets of frames. Well-conditioned ones are {@link randomFrames}, with at least ten frames for each dimension.
 * Ill-conditioned ones are very few, repeated, constant, on one line, far from the origin, or have dimensions whose
 * scales differ by up to 10⁹.
 * @param options The dimension, the conditioning and the fewest frames.
 * @returns An arbitrary of arrays of vectors.
 * @example
 * ```ts
 * import * as fc from 'fast-check';
 * import { symmetricKl } from 'speaker-change/distances';
 * import { arbitraryFrames } from 'speaker-change/testing';
 *
 * const frames = arbitraryFrames({ dimension: 4, conditioning: 'ill' });
 * await fc.assert(fc.property(frames, frames, (a, b) => Number.isFinite(symmetricKl(a, b))));
 * ```
 */
export function arbitraryFrames(options: ArbitraryFramesOptions = {}): fc.Arbitrary<number[][]> {
  const dimension = dimensionOf('arbitraryFrames', options, ['minFrames']);
  const minLength = checkInteger('minFrames', options.minFrames ?? 1, 1, 100_000);
  const enough = Math.max(minLength, FRAMES_PER_DIMENSION * dimension);
  const atLeast = (min: number): fc.Arbitrary<number[][]> =>
    fc
      .tuple(fc.nat(), fc.integer({ min, max: 2 * enough }))
      .map(([seed, count]) => randomFrames(seed, count, dimension));
  const value = fc.oneof(fc.constantFrom(0, 1), between(-100, 100), fc.double({ min: -100, max: 100, noNaN: true }));
  const vector = vectorOf(value, dimension);
  const scales = vectorOf(fc.constantFrom(1, 0, 1e-6, 1e3), dimension);
  const altered = (
    alter: (frame: number[], j: number, by: number[]) => number,
    by = vector,
  ): fc.Arbitrary<number[][]> =>
    fc
      .tuple(atLeast(minLength), by)
      .map(([frames, values]) => frames.map((frame) => frame.map((_, j) => alter(frame, j, values))));
  // A failure shrinks towards the first kind, which is the easiest to read.
  const ill = fc.oneof(
    { withCrossShrink: true },
    { weight: 4, arbitrary: fc.array(vector, { minLength, maxLength: minLength + dimension + 6 }) },
    altered((_, j, constant) => constant[j]),
    altered((frame, j, direction) => frame[0] * direction[j]),
    altered((frame, j, scale) => frame[j] * scale[j], scales),
    altered((frame, j, offset) => frame[j] + 1e4 * offset[j]),
  );
  return choose(options, atLeast(enough), ill);
}

/**
 * Makes Gaussians with full covariance matrices, each fitted to {@link arbitraryFrames}. The ill-conditioned ones are
 * kept positive definite only by `fitGaussian`'s least regularisation.
 * @param options The dimension and the conditioning.
 * @returns An arbitrary of Gaussians.
 * @example
 * ```ts
 * import * as fc from 'fast-check';
 * import { divergenceShape } from 'speaker-change/distances';
 * import { arbitraryGaussian } from 'speaker-change/testing';
 *
 * await fc.assert(fc.property(arbitraryGaussian(), (gaussian) => divergenceShape(gaussian, gaussian) === 0));
 * ```
 */
export function arbitraryGaussian(options: ArbitraryOptions = {}): fc.Arbitrary<Gaussian> {
  dimensionOf('arbitraryGaussian', options);
  return arbitraryFrames(options).map((frames) => fitGaussian(frames));
}

/**
 * Makes valid mixtures with diagonal covariances. The components of ill-conditioned ones may have no weight, coincide,
 * lie far apart, or have variances from 10⁻¹² to 10⁶.
 * @param options The dimension, the conditioning and the most components.
 * @returns An arbitrary of mixtures.
 * @example
 * ```ts
 * import * as fc from 'fast-check';
 * import { meanLogLikelihood } from 'speaker-change/models';
 * import { arbitraryFrames, arbitraryMixture } from 'speaker-change/testing';
 *
 * const property = fc.property(arbitraryMixture(), arbitraryFrames(), (mixture, frames) =>
 *   Number.isFinite(meanLogLikelihood(mixture, frames)),
 * );
 * await fc.assert(property);
 * ```
 */
export function arbitraryMixture(options: ArbitraryMixtureOptions = {}): fc.Arbitrary<Mixture> {
  const dimension = dimensionOf('arbitraryMixture', options, ['maxComponents']);
  const maxLength = checkInteger('maxComponents', options.maxComponents ?? 12, 1, MAX_COMPONENTS);
  const mixtures = (...[weight, mean, variance]: fc.Arbitrary<number>[]): fc.Arbitrary<Mixture> =>
    fc
      .array(fc.tuple(weight, vectorOf(mean, dimension), vectorOf(variance, dimension)), {
        minLength: 1,
        maxLength,
        size: 'max',
      })
      .map((components) => {
        const total = components.reduce((sum, [share]) => sum + share, 0);
        return {
          weights: components.map(([share]) => (total ? share / total : 1 / components.length)),
          means: components.map((component) => component[1]),
          variances: components.map((component) => component[2]),
        };
      });
  return choose(
    options,
    mixtures(between(0.1, 1), between(-3, 3), between(0.25, 4)),
    mixtures(fc.constantFrom(1, 0, 1e-12), fc.constantFrom(0, 1, -1e4), fc.constantFrom(1, 1e-12, 1e6)),
  );
}

/** An array or a typed array. */
export interface Sliceable<T> {
  /** The number of items. */
  readonly length: number;
  /**
   * Copies a part.
   * @param start The index of its first item.
   * @param end The index after its last item.
   */
  slice(start: number, end: number): T;
}

/**
 * Makes the ways in which a stream might be cut into chunks. Empty chunks and chunks of one item are common.
 * @param whole Samples, bytes, frames or any other array.
 * @returns An arbitrary of lists of up to 61 copied chunks, which give `whole` when they are joined.
 * @example
 * ```ts
 * import * as fc from 'fast-check';
 * import { PreEmphasis, preEmphasize } from 'speaker-change/signal';
 * import { arbitraryChunks } from 'speaker-change/testing';
 *
 * const samples = new Float32Array(100).map((_, i) => Math.sin(i));
 * const property = fc.property(arbitraryChunks(samples), (chunks) => {
 *   const emphasis = new PreEmphasis();
 *   return String(chunks.flatMap((chunk) => [...emphasis.process(chunk)])) === String(preEmphasize(samples));
 * });
 * await fc.assert(property);
 * ```
 */
export function arbitraryChunks<T extends Sliceable<T>>(whole: T): fc.Arbitrary<T[]> {
  if (typeof whole?.slice !== 'function' || typeof whole.length !== 'number') {
    throw new TypeError(`whole must be an array or a typed array, got ${describeValue(whole)}`);
  }
  // Each cut is followed by a second, after no item, one item, or a render quantum of Web Audio.
  const cut = fc.tuple(fc.nat(whole.length), fc.constantFrom(0, 1, 128));
  return fc.array(cut, { maxLength: 30, size: 'max' }).map((cuts) => {
    const inner = cuts.flatMap(([at, length]) => [at, Math.min(whole.length, at + length)]);
    const ends = [...inner.sort((a, b) => a - b), whole.length];
    return ends.map((end, i) => whole.slice(ends[i - 1] ?? 0, end));
  });
}
