import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PauseSegmenter, segmentAtPauses, SpeechGate } from '../../src/decision/index.js';
import { GaussianStatistics } from '../../src/models/statistics.js';

/** One character is a second: `#` is sound. The result numbers the segments. */
function cut(picture: string, options = {}) {
  const sound = [...picture].map((frame) => frame === '#');
  const found = segmentAtPauses(sound, { frameSeconds: 1, minPause: 2, minSound: 1, minSegment: 4, ...options });
  return sound.map((_, time) => found.findIndex(({ start, end }) => time >= start && time < end) + 1 || '.').join('');
}

describe('pause segmentation', () => {
  // prettier-ignore
  test.each([
    ['cuts at a pause, not at a lull', {},
      '.##.##..####.',
      '.11111..2222.'],
    ['merges a short segment backwards across the shorter pause', {},
      '####..##...####',
      '11111111...2222'],
    ['merges a short segment forwards across the shorter pause', {},
      '####...##..####',
      '1111...22222222'],
    ['merges short segments at both ends inwards', {},
      '#....####....#',
      '11111111111111'],
    ['lets two short segments make a long one', {},
      '####....#..#....####',
      '1111....2222....3333'],
    ['merges nothing across a long pause', { maxPause: 3 },
      '####.....##.....####',
      '1111.....22.....3333'],
    ['takes a click for part of the pause', { minSound: 2 },
      '####..#..####',
      '1111.....2222'],
    ['cuts where no pause comes', { maxSegment: 5 },
      '############',
      '111112222222'],
  ])('%s', (_, options, sound, expected) => expect(cut(sound, options)).toBe(expected));

  test('every frame of sound lands in the summary of its own segment, never before what was settled', async () => {
    const limit = fc.constantFrom(6, 12, Infinity);
    const options = fc.record({ minPause: fc.nat(4), minSegment: fc.nat(6), maxPause: limit, maxSegment: limit });
    const runs = fc.array(fc.integer({ min: 1, max: 14 }), { maxLength: 30, size: 'max' });
    await fc.assert(
      fc.property(runs, options, (lengths, options) => {
        const sound = lengths.flatMap((length, run) => Array<boolean>(length).fill(run % 2 === 0));
        let [settled, previousEnd, total] = [0, 0, 0];
        const segmenter = new PauseSegmenter(
          { frameSeconds: 1, minSound: 0, ...options },
          () => new GaussianStatistics(1),
          ({ start, end }, { count, mean }) => {
            const own = [...sound.keys()].filter((time) => sound[time] && time >= start && time < end);
            expect(start).toBeGreaterThanOrEqual(Math.max(settled, previousEnd));
            expect(count).toBe(own.length);
            expect(mean[0] * count).toBeCloseTo(own.reduce((a, b) => a + b));
            const mustMerge = options.maxPause === Infinity && options.maxSegment === Infinity && total > 0;
            if (mustMerge) expect(end - start).toBeGreaterThanOrEqual(options.minSegment);
            [previousEnd, total] = [end, total + count];
          },
        );
        sound.forEach((isSound, time) => {
          const summary = segmenter.push(isSound);
          if (isSound) summary?.add([time]);
          expect(segmenter.settledUntil).toBeGreaterThanOrEqual(settled);
          settled = segmenter.settledUntil;
        });
        segmenter.end();
        expect(total).toBe(sound.filter(Boolean).length);
      }),
      { numRuns: 200 },
    );
  });
});

describe('the speech gate', () => {
  const steady = (energy: number, seconds: number) => Array<number>(seconds * 100).fill(energy);
  /** Each second, half a second of background and then half a second that is 15 dB above it. */
  const bursts = (floor: number, seconds: number) => steady(floor, seconds).map((e, i) => (i % 100 < 50 ? e : 32 * e));
  const gate = (energies: number[]) => {
    const gate = new SpeechGate({ frameSeconds: 0.01 });
    return energies.map((energy) => gate.push(energy));
  };
  const expected = bursts(1, 3).map((energy) => energy > 1);

  test.each([1e-12, 1e-4, 1e6])('finds the same sound above a floor of %d', (floor) => {
    expect(gate(bursts(floor, 3))).toEqual(expected);
  });

  test('follows a floor that rises or falls', () => {
    expect(gate([...bursts(1e-6, 5), ...bursts(1e-3, 8)]).slice(-300)).toEqual(expected);
    expect(gate([...bursts(1e-3, 5), ...bursts(1e-6, 5)]).slice(-300)).toEqual(expected);
  });

  test('keeps its floor through digital silence and its faint edges', () => {
    expect(gate([...bursts(1e-4, 2), 1e-12, ...steady(0, 9), 1e-12, ...bursts(1e-4, 3)]).slice(-300)).toEqual(expected);
  });

  test('takes steady sound for a pause, also straight after digital silence', () => {
    expect(gate([...steady(0, 1), 1e-9, ...steady(0.5, 5)])).not.toContain(true);
  });

  test('refuses decibels and NaN', () => {
    expect(() => gate([-30])).toThrow(RangeError);
    expect(() => gate([NaN])).toThrow(RangeError);
  });
});
