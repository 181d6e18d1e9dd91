import { expect, test } from 'vitest';
import { checkSamples } from '../../src/signal/samples.js';

test.each([1, 15, 16, 17, 4096, 4097, 10_000])('a bad value is found anywhere among %d samples', (length) => {
  const places = [0, length >> 1, length - 1, 4095, 4096].filter((index) => index < length);
  for (const index of places) {
    const withValue = (value: number) => new Float32Array(length).fill(-0.5).fill(value, index, index + 1);
    for (const value of [NaN, Infinity, -Infinity]) {
      expect(() => checkSamples('chunk', withValue(value))).toThrow(`got ${value} at index ${index}`);
    }
    expect(checkSamples('chunk', withValue(-1e30))).toEqual(withValue(-(2 ** 32)));
  }
});

test('good samples are returned as they are, whatever was checked before them', () => {
  expect(() => checkSamples('chunk', new Float32Array(100).fill(NaN))).toThrow(RangeError);
  for (const length of [0, 3, 50]) {
    const samples = new Float32Array(length).fill(2 ** 32);
    expect(checkSamples('chunk', samples)).toBe(samples);
  }
});
