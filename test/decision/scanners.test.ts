import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type FrameWindow, TurnScanner, WindowScanner, WindowStatistics } from '../../src/decision/index.js';
import { GaussianStatistics } from '../../src/models/index.js';
import { expectClose } from '../maths.js';

const FRAME = 0.025;
const level = (window: FrameWindow) => window.frames().reduce((sum, [value]) => sum + value, 0) / window.count;
const byLevel = (before: FrameWindow, after: FrameWindow) => Math.abs(level(before) - level(after));

/** Scans stretches of `[voice, seconds]`, where voice 0 is a pause. A frame holds its voice and its own number. */
function scan(Scanner, stretches: number[][], options = {}) {
  const segments: [number, number, string][] = [];
  const confidences: number[] = [];
  const scores: number[][] = [];
  let [clock, settled, lag] = [0, 0, 0];
  const checked = (time: number) => {
    if (time < settled - 1e-9 || time > clock * FRAME + 1e-9) throw new Error(`${time} is settled, or not yet heard`);
    return Number(time.toFixed(3));
  };
  const scanner = new Scanner(
    {
      start(time, speaker, confidence) {
        if (segments.at(-1)?.[1] === Infinity) segments.at(-1)[1] = checked(time);
        segments.push([checked(time), Infinity, speaker]);
        confidences.push(confidence);
      },
      stop: (time) => (segments.at(-1)[1] = checked(time)),
      score: (time, value) => scores.push([checked(time), value]),
      settle: (time) => (settled = Math.max(settled, time)),
    },
    { frameSeconds: FRAME, dimension: 2, distance: byLevel, threshold: 0.5, ...options },
  );
  for (const [voice, seconds] of stretches) {
    for (let i = 0; i < Math.round(seconds / FRAME); i++) {
      scanner.push(voice ? [voice, clock++] : void clock++);
      lag = Math.max(lag, clock * FRAME - settled);
    }
  }
  scanner.end();
  return { segments, confidences, scores, lag };
}

describe('TurnScanner', () => {
  test('puts a change where the new voice starts, and keeps a label across a pause', () => {
    const { segments } = scan(TurnScanner, [
      [0, 1],
      [1, 3],
      [0, 1],
      [1, 2],
      [0, 0.2],
      [2, 4],
      [1, 4],
    ]);
    expect(segments).toEqual([
      [1, 4, 'S1'],
      [5, 7, 'S1'],
      [7.2, 11.2, 'S2'],
      [11.2, 15.2, 'S3'],
    ]);
  });

  test('finds a short turn between long pauses, and passes over a click', () => {
    const { segments } = scan(TurnScanner, [
      [1, 3],
      [0, 1],
      [2, 0.4],
      [0, 1],
      [9, 0.05],
      [0, 1],
      [1, 3],
    ]);
    expect(segments).toEqual([
      [0, 3, 'S1'],
      [4, 4.4, 'S2'],
      [6.45, 9.45, 'S3'],
    ]);
  });

  test('a pause tips a doubtful change, and so does sensitivity, which leaves its confidence as it is', () => {
    const run = (pause: number, sensitivity = 0.5) =>
      scan(
        TurnScanner,
        [
          [1, 4],
          [0, pause],
          [1.4, 4],
        ],
        { sensitivity },
      );
    expect([run(0), run(2), run(0, 1)].map(({ segments }) => segments.at(-1)[2])).toEqual(['S1', 'S2', 'S2']);
    expect(run(0, 1).confidences[1]).toBeLessThan(0.5);
    expect(run(2).confidences[1]).toBeGreaterThan(0.5);
    expectClose(run(2, 1).confidences, run(2).confidences);
  });

  test('keeps up through endless speech and endless silence', () => {
    expect(
      scan(TurnScanner, [
        [1, 100],
        [2, 0.2],
        [0, 100],
      ]).lag,
    ).toBeLessThan(5);
  });
});

describe('WindowScanner', () => {
  test('abutting windows peak at the change', () => {
    const { segments, scores } = scan(WindowScanner, [
      [1, 6],
      [2, 6],
    ]);
    expect(segments).toEqual([
      [0, 6, 'S1'],
      [6, 12, 'S2'],
    ]);
    expectClose(
      scores,
      Array.from({ length: 13 }, (_, i) => [3 + i / 2, 1 - Math.abs(i - 6) / 6]),
    );
  });

  test('overlapping windows lie one step apart', () => {
    const { scores } = scan(
      WindowScanner,
      [
        [1, 4],
        [2, 1],
      ],
      { windows: 'overlapping' },
    );
    expectClose(scores, [
      [3, 0],
      [3.5, 0],
      [4, 1 / 6],
      [4.5, 1 / 6],
    ]);
  });

  test('a peak of overlapping windows after the last speech begins no turn', () => {
    const stretches = [
      [1, 5],
      [0, 9],
    ];
    const distance = (_before: FrameWindow, after: FrameWindow) => Number(after.count === 80);
    expect(scan(WindowScanner, stretches, { windows: 'overlapping', distance }).segments).toEqual([[0, 5, 'S1']]);
  });

  test('a step with too little speech is skipped', () => {
    const { scores, lag } = scan(WindowScanner, [
      [1, 6],
      [0, 100],
    ]);
    expect(scores.map(([time]) => time)).toEqual([3, 3.5, 4, 4.5, 5]);
    expect(lag).toBeLessThanOrEqual(6);
  });
});

test.each([TurnScanner, WindowScanner])('%o keeps order, and its windows hold the right frames', async (Scanner) => {
  const seconds = fc.oneof(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 1, max: 200 })).map((n) => n * FRAME);
  const stretches = fc.array(fc.tuple(fc.constantFrom(0, 0, 1, 2), seconds), { minLength: 10, maxLength: 40 });
  const property = fc.property(stretches, fc.constantFrom(0.1, 0.5, 3), (voices, stepSeconds) => {
    const statistics = new WindowStatistics(2);
    const distance = (before: FrameWindow, after: FrameWindow) => {
      const clocks = [...before.frames(1), ...after.frames(1)].map(([clock]) => clock);
      if (clocks.some((clock, i) => clock <= clocks[i - 1])) throw new Error('a frame was overwritten');
      const [cached, plain] = [
        statistics.of(before, new GaussianStatistics(2)),
        GaussianStatistics.of(before.frames()),
      ];
      expectClose([cached.mean, cached.covariance()], [plain.mean, plain.covariance()]);
      return byLevel(before, after);
    };
    const { segments, lag } = scan(Scanner, voices, { distance, stepSeconds });
    expect(segments.filter(([start, end], i) => !(end > start && end <= (segments[i + 1]?.[0] ?? 1e9)))).toEqual([]);
    expect(lag).toBeLessThan(15);
  });
  await fc.assert(property, { numRuns: 40 });
});

test('a distance that is not a number from 0 up is refused', () => {
  expect(() => scan(TurnScanner, [[1, 5]], { distance: () => NaN })).toThrow(/the distance must be/);
  expect(() => scan(WindowScanner, [], { distance: 'kl' })).toThrow(/distance must be a function/);
});
