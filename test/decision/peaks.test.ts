import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DynamicThreshold, findPeaks, PeakDetector } from '../../src/decision/index.js';

/** The paper's three conditions, read off a whole curve. */
function byDefinition(curve: number[], history: number): number[] {
  const leftMin = curve.map((_, i) => {
    while (i > 0 && curve[i - 1] <= curve[i]) i--;
    return curve[i];
  });
  const meanBefore = (values: number[], i: number) =>
    values.slice(Math.max(0, i - history), i).reduce((sum, value) => sum + value, 0) / Math.min(i, history);
  return [...curve.keys()].filter(
    (i) =>
      curve[i] - leftMin[i] > 1.2 * meanBefore(leftMin, i) &&
      curve[i] > curve[i + 1] &&
      curve[i] > 1.8 * meanBefore(curve, i),
  );
}

test('peaks are those that meet the three conditions', async () => {
  const curves = fc.array(
    fc.nat(12).map((n) => 1.37 ** n),
    { minLength: 30, maxLength: 80 },
  );
  let found = 0;
  const property = fc.property(curves, fc.integer({ min: 1, max: 25 }), (curve, history) => {
    expect(findPeaks(curve, { threshold: { factor: 1.8, history } })).toEqual(byDefinition(curve, history));
    expect(findPeaks(curve)).toEqual(byDefinition(curve, 20));
    found += findPeaks(curve).length;
  });
  await fc.assert(property);
  expect(found).toBeGreaterThan(100);
});

test('a fixed threshold finds each top above it once, and `rise` drops the ripples', () => {
  //             0  1  2  3  4  5  6  7  8  9 10
  const curve = [9, 1, 5, 5, 4, 3, 4, 0, 2, 1, 8];
  expect(findPeaks(curve, { threshold: 2 })).toEqual([3, 6]);
  expect(findPeaks(curve, { threshold: 0, rise: 1 })).toEqual([3, 8]);
  expect(findPeaks([], { threshold: 0 })).toEqual([]);
});

test('a peak is known one value later', () => {
  const detector = new PeakDetector();
  expect([1, 1, 5].map((value) => detector.push(value))).toEqual([undefined, undefined, undefined]);
  expect(() => detector.push(NaN)).toThrow(RangeError);
  expect(detector.push(2)).toEqual({ index: 2, value: 5, threshold: 1.8 });
});

test('a dynamic threshold follows the latest values only', () => {
  const threshold = new DynamicThreshold({ factor: 2, history: 2 });
  expect(threshold.value).toBe(Infinity);
  expect([100, 2, 4].map((value) => (threshold.push(value), threshold.value))).toEqual([200, 102, 6]);
});
