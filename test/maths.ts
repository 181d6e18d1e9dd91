import { readFileSync } from 'node:fs';
import { expect } from 'vitest';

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
