import { describe, expect, test } from 'vitest';
import { compareWithSegment, compareWithTurn, SegmentScanner, SegmentWriter } from '../../src/decision/index.js';
import { euclideanDistance } from '../../src/distances/index.js';
import { GaussianStatistics } from '../../src/models/index.js';
import { expectClose } from '../maths.js';

/** A reporter that writes down its calls, but for `settle`. */
function recorder() {
  const calls: string[] = [];
  const note =
    (name: string) =>
    (...values: unknown[]) =>
      void calls.push([name, ...values].join(' '));
  return { calls, report: { start: note('start'), stop: note('stop'), score: note('score'), settle() {} } };
}

/** Scans frames of 0.5 s, each a digit for its one feature or a dot for a pause. */
function scan(picture: string, options = {}) {
  const { calls, report } = recorder();
  const comparison = compareWithSegment(euclideanDistance);
  const settings = { frameSeconds: 0.5, dimension: 1, comparison, threshold: 2, classify: false };
  const scanner = new SegmentScanner(report, { ...settings, ...options });
  for (const mark of picture) scanner.push(mark === '.' ? undefined : [Number(mark)]);
  scanner.end();
  return calls;
}

describe('SegmentScanner', () => {
  test('scores each segment against the one before, and begins a turn above the threshold', () => {
    expect(scan('11.22..66')).toEqual([
      ...['start 0 S1 0', 'stop 1'],
      ...['score 1.5 1', 'start 1.5 S1 0', 'stop 2.5'],
      ...['score 3.5 4', 'start 3.5 S2 0.8', 'stop 4.5'],
    ]);
  });

  test('sensitivity moves the threshold, and leaves the confidence as it is', () => {
    expect(scan('11.22', { sensitivity: 1 })).toContainEqual(expect.stringMatching(/^start 1.5 S2 0.(2|19999)/));
    expect(scan('11.55', { sensitivity: 0 })).toContain('start 1.5 S1 0');
  });

  test('keeps full covariances if asked', () => {
    const isFull = compareWithSegment((before) => Number(!before.diagonal));
    expect(scan('11.22', { comparison: isFull, covariance: 'full' })).toContain('score 1.5 1');
  });

  test('refuses a distance in place of a comparison, and a score that is no number', () => {
    expect(() => scan('', { comparison: euclideanDistance })).toThrow(/comparison.score must be a function/);
    expect(() => scan('11.22', { comparison: compareWithSegment(() => NaN) })).toThrow(/the distance must be/);
  });
});

describe('compareWithTurn', () => {
  const segment = (value: number, seconds: number) => new GaussianStatistics(1).add([value], seconds);
  const plain = { frameSeconds: 1, lengthExponent: 0, pauseExponent: 0, returnExponent: 0 };
  function score(options: object, pause = 0) {
    const comparison = compareWithTurn(euclideanDistance, { ...plain, ...options });
    comparison.remember(segment(9, 1), false);
    comparison.remember(segment(0, 12), true);
    comparison.remember(segment(4, 2), false);
    return comparison.score(segment(8, 8), pause);
  }

  test('the earlier segments of a turn weigh as much as turnSeconds at most', () => {
    expectClose([score({}), score({ turnSeconds: Infinity })], [8 - 8 / 8, 8 - 8 / 14]);
  });

  test('length, pause and likeness to the previous turn each multiply the distance', () => {
    expectClose(score({ lengthExponent: 1 }), 7 * 4);
    expectClose([score({ pauseExponent: 1 }, 0.4), score({ pauseExponent: 1 }, 9)], [7 * 0.5, 7 * 1.6]);
    expectClose(score({ returnExponent: 0.5 }), 7 * Math.sqrt(7));
  });
});

test('SegmentWriter bridges short pauses, and takes the labels that it is given', () => {
  const { calls, report } = recorder();
  const writer = new SegmentWriter(report, { frameSeconds: 1, gapSeconds: 3 });
  writer.change(0, 0, 'Ada');
  for (const frame of [0, 3, 7]) writer.speech(frame);
  writer.change(8, 0.5, 'Bo');
  writer.speech(8, 2);
  writer.settle(13);
  expect(calls).toEqual(['start 0 Ada 0', 'stop 4', 'start 7 Ada 0', 'stop 8', 'start 8 Bo 0.5', 'stop 10']);
});
