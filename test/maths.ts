import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect } from 'vitest';
import { createRandom } from '../src/models/index.js';

/** Values from librosa, SPTK and scikit-learn; fixtures/make_maths_reference.py makes them. */
export const reference = JSON.parse(readFileSync(new URL('fixtures/maths-reference.json', import.meta.url), 'utf8'));
export const speech = Float32Array.from(reference.pcm, (sample: number) => sample / 32768);

type Nested = number | ArrayLike<Nested>;
const flatten = (value: Nested): number[] => (typeof value === 'number' ? [value] : Array.from(value).flatMap(flatten));

/** Each number is within `tolerance`, relative to its size where that is above 1. */
export function expectClose(actual: Nested, expected: Nested, tolerance = 1e-9) {
  const [got, wanted] = [flatten(actual), flatten(expected)];
  expect(got.length).toBe(wanted.length);
  const errors = got.map((value, i) => Math.abs(value - wanted[i]) / Math.max(1, Math.abs(wanted[i])));
  expect(Math.max(0, ...errors)).toBeLessThanOrEqual(tolerance);
}

/** Frames in general position: correlated noise about a random mean. */
export function cloud(seed: number, count: number, dimension: number): number[][] {
  const random = createRandom(seed);
  const mean = Array.from({ length: dimension }, () => 4 * random() - 2);
  return Array.from({ length: count }, () => {
    const shared = random() - 0.5;
    return mean.map((centre) => centre + shared * centre + 2 * (random() - 0.5));
  });
}

export const clouds = (dimension: number) =>
  fc.tuple(fc.nat(), fc.integer({ min: 30, max: 60 })).map(([seed, count]) => cloud(seed, count, dimension));

/** Frames that are often degenerate: few, repeated, constant or tiny. */
export const awkwardFrames = (dimension: number) =>
  fc.array(
    fc.array(fc.oneof(fc.constantFrom(0, 1), fc.double({ min: -100, max: 100, noNaN: true })), {
      minLength: dimension,
      maxLength: dimension,
    }),
    { minLength: 3, maxLength: 20 },
  );

export function cut<T extends { length: number; slice(start: number, end: number): T }>(whole: T, cuts: number[]): T[] {
  const ends = [...cuts.toSorted((a, b) => a - b), whole.length];
  return ends.map((end, i) => whole.slice(ends[i - 1] ?? 0, end));
}
