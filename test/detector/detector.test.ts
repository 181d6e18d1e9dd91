import { runInNewContext } from 'node:vm';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import {
  detectSpeakerChanges,
  MAX_RESAMPLING_DELAY,
  type Method,
  type Reporter,
  SpeakerChangeDetector,
} from '../../src/core.js';
import { onAnyEvent } from '../../src/detector/streams.js';
import { byLevel, chunksOf, eventsOf, levels, listen, only } from './helpers.js';

// 0   1   2   3   4   5 s
// |L1 |   |L1 |L2 |L3 |
const talk = (rate = 8000) => levels(rate, [1, 1], [0, 1], [1, 1], [2, 1], [3, 1]);
const expected = eventsOf(byLevel(), 8000, [talk()]);

/** A method that says `script` once it has heard everything. */
const saying = (script: (report: Reporter) => void): Method => ({
  sampleRate: 8000,
  open: (report) => ({ push() {}, end: () => script(report) }),
});

describe('events', () => {
  test('a change is the start of a segment with another label', () => {
    expect(expected.filter(({ type }) => type !== 'score')).toEqual([
      { type: 'start', time: 0, speaker: 'L1' },
      { type: 'segment', start: 0, end: 1, speaker: 'L1' },
      { type: 'start', time: 2, speaker: 'L1' },
      { type: 'segment', start: 2, end: 3, speaker: 'L1' },
      { type: 'change', time: 3, detectedAt: 3.1, score: 0.75, speaker: 'L2', previous: 'L1' },
      { type: 'start', time: 3, speaker: 'L2' },
      { type: 'segment', start: 3, end: 4, speaker: 'L2' },
      { type: 'change', time: 4, detectedAt: 4.1, score: 0.75, speaker: 'L3', previous: 'L2' },
      { type: 'start', time: 4, speaker: 'L3' },
      { type: 'segment', start: 4, end: 5, speaker: 'L3' },
    ]);
  });

  test.each([8000, 11_025, 16_000.5, 44_100, 192_000])('detectedAt is the very sample needed, at %d Hz', (rate) => {
    const { detector } = listen(byLevel(), rate);
    const audio = talk(rate);
    let pushed = 0;
    const seen: number[][] = [];
    detector.on('change', ({ time, detectedAt }) => seen.push([time, detectedAt, pushed / rate]));
    detector.push(audio.subarray(0, (pushed = Math.floor(3.05 * rate))));
    while (seen.length === 0) detector.push(audio.subarray(pushed, ++pushed));
    const [time, detectedAt, position] = seen[0];
    expect(detectedAt).toBe(position);
    expect(detectedAt - time).toBeLessThanOrEqual(0.1 + MAX_RESAMPLING_DELAY);
  });

  test('what is found in end() was detected at the end', () => {
    const { changes, segments } = detectSpeakerChanges(talk(44_100), {
      sampleRate: 44_100,
      method: byLevel({ atEnd: true }),
    });
    expect(changes.map(({ detectedAt }) => detectedAt)).toEqual([5, 5]);
    expect(segments.at(-1)).toEqual({ start: 4, end: 5, speaker: 'L3' });
  });

  test('the method gets every sample, in whole blocks but for the last', async () => {
    const property = fc.property(fc.nat(9000), fc.integer({ min: 8000, max: 192_000 }), (length, sampleRate) => {
      const sizes: number[] = [];
      const open = () => ({ push: (block: Float32Array) => void sizes.push(block.length), end() {} });
      eventsOf({ sampleRate: 16_000, open }, sampleRate, chunksOf(new Float32Array(length), 1500));
      const total = Math.ceil((length * 16_000) / sampleRate);
      expect(sizes).toEqual([...chunksOf(new Float32Array(total), 320)].map((block) => block.length));
    });
    await fc.assert(property, { numRuns: 40 });
  });

  test('an overlap is kept within its segment, and is by somebody else', () => {
    const method = saying(({ start, stop, overlap }) => {
      overlap(0, 1, 'b');
      start(1, 'a', 1);
      overlap(0.5, 2, 'b');
      overlap(2, 2.5, 'a');
      overlap(1.5, 3, 'c');
      stop(2.5);
    });
    const events = eventsOf(method, 8000, [talk()]);
    expect(only('overlap', events)).toMatchObject([
      { start: 1, end: 2, speaker: 'b' },
      { start: 2, end: 3, speaker: 'c' },
    ]);
    expect(only('segment', events)).toMatchObject([{ start: 1, end: 3, speaker: 'a' }]);
  });

  test('reports that break the order are brought into line', () => {
    const method = saying(({ start, settle, score }) => {
      start(-1, 'a', 1);
      settle(2);
      settle(1);
      score(0, 7);
      start(3, 'b', 9);
      start(2.5, 'c', -9);
      start(99, 'd', 0.5);
    });
    const events = eventsOf(method, 8000, [talk()]);
    expect(only('start', events).map(({ time }) => time)).toEqual([0, 3, 3, 5]);
    expect(only('change', events).map(({ score }) => score)).toEqual([1, 0, 0.5]);
    expect(only('score', events)).toEqual([{ type: 'score', time: 2, value: 7 }]);
  });

  test.each([
    [({ start }: Reporter) => start(NaN, 'a', 1), /number as time, got NaN/],
    [({ start }: Reporter) => start(0, 1 as never, 1), /string as speaker/],
    [({ start }: Reporter) => start(0, 'a', undefined as never), /number as confidence/],
    [({ score }: Reporter) => score(0, NaN), /number as score/],
  ])('a senseless report is an error: %#', (script, message) => {
    expect(() => eventsOf(saying(script), 8000, [talk()])).toThrow(message);
  });

  test('settledUntil does not run ahead of the events within one push', () => {
    const { detector } = listen(byLevel(), 8000);
    const seen: number[] = [];
    detector.on('change', () => seen.push(detector.settledUntil)).push(talk());
    expect([...seen, detector.settledUntil]).toEqual([3, 4, 5]);
  });
});

describe('listeners', () => {
  test('on, once and off chain, and do as they say', () => {
    const { detector } = listen(byLevel(), 8000);
    const [always, once, never] = [vi.fn(), vi.fn(), vi.fn()];
    expect(detector.on('start', always).once('start', once).once('start', never).off('start', never)).toBe(detector);
    detector.push(talk());
    expect([always, once, never].map(({ mock }) => mock.calls.length)).toEqual([4, 1, 0]);
    expect(once.mock.calls).toEqual([[{ time: 0, speaker: 'L1' }]]);
  });

  test('one that throws costs nobody an event, and push throws its error', () => {
    const detector = new SpeakerChangeDetector({ sampleRate: 8000, method: byLevel() });
    const events: unknown[] = [];
    detector.on('change', ({ speaker }) => {
      throw new Error(speaker);
    });
    onAnyEvent(detector, (event) => events.push(event));
    expect(() => detector.push(talk())).toThrow('L2');
    detector.end();
    expect(events).toEqual(expected);
  });

  test('one that changes an event changes no other', () => {
    const { detector, events } = listen(byLevel(), 8000);
    detector.on('start', (start) => Object.assign(start, { time: -1, speaker: 'x' }));
    for (const chunk of chunksOf(talk(), 100)) detector.push(chunk);
    detector.end();
    expect(events).toEqual(expected);
  });

  test('one may push and end, and events stay in order', () => {
    const { detector, events } = listen(byLevel(), 8000);
    detector.once('start', () => {
      detector.push(talk().subarray(28_000));
      detector.end();
    });
    detector.push(talk().subarray(0, 28_000));
    expect(events).toEqual(expected);
  });

  test('one may reset, and hears no more of the old stream', () => {
    const { detector, events } = listen(byLevel(), 8000);
    detector.once('change', () => {
      detector.reset();
      events.length = 0;
      detector.push(talk());
    });
    detector.push(talk());
    detector.end();
    expect(events).toEqual(expected);
  });

  test('a method that throws does not shift the audio after it', () => {
    let blocks = 0;
    const open: Method['open'] = (report) => {
      const stream = byLevel().open(report);
      const push = (block: Float32Array) => {
        stream.push(block);
        if (++blocks === 3) throw new Error('third');
      };
      return { ...stream, push };
    };
    const { detector, events } = listen({ ...byLevel(), open }, 8000);
    expect(() => detector.push(talk())).toThrow('third');
    detector.end();
    expect(events).toEqual(expected);
  });
});

describe('skip', () => {
  test('a short gap is silence', () => {
    const { detector, events } = listen(byLevel(), 8000);
    detector.push(talk().subarray(0, 8000));
    detector.skip(1);
    detector.push(talk().subarray(16_000));
    detector.end();
    expect(events).toEqual(expected);
  });

  test('gaps of part of a sample add up', () => {
    const { detector } = listen(byLevel(), 8000);
    for (let i = 0; i < 10_000; i++) detector.skip(0.00004);
    detector.end();
    expect(detector.settledUntil).toBe(0.4);
  });

  test.each([false, true])('long gaps cost little and keep times exact (reports at the end: %s)', (atEnd) => {
    const { detector, events } = listen(byLevel({ atEnd }), 48_000);
    for (const level of [1, 2, 3]) {
      detector.push(levels(48_000, [level, 1]));
      detector.skip(999_999);
    }
    detector.end();
    expect(only('segment', events).flatMap(({ start, end }) => [start, end])).toEqual([
      0,
      1,
      1e6,
      1e6 + 1,
      2e6,
      2e6 + 1,
    ]);
    expect(only('change', events)[1].detectedAt).toBeCloseTo(atEnd ? 3e6 : 2e6 + 0.1, 2);
    expect(only('score', events).length).toBeLessThan(500);
    expect(detector.settledUntil).toBe(3e6);
  });
});

describe('input', () => {
  test.each([
    [[0, 1], TypeError],
    [new Float64Array(8), TypeError],
    [new Int16Array(8), TypeError],
    [Buffer.alloc(8), TypeError],
    [[new Float32Array(8)], TypeError],
    [{ [Symbol.toStringTag]: 'Float32Array', length: 1, 0: 0 }, TypeError],
    [undefined, TypeError],
    [levels(8000, [5, 1], [NaN, 0.001]), RangeError],
    [Float32Array.of(1e30, -Infinity), RangeError],
  ])('a bad chunk is refused whole: %#', (chunk, type) => {
    const { detector, events } = listen(byLevel(), 8000);
    detector.push(talk().subarray(0, 1234));
    expect(() => detector.push(chunk as never)).toThrow(type);
    detector.push(talk().subarray(1234));
    detector.end();
    expect(events).toEqual(expected);
  });

  test('an array from another realm is taken', () => {
    const foreign = runInNewContext('Float32Array.from(samples)', { samples: talk() });
    expect(eventsOf(byLevel(), 8000, [foreign])).toEqual(expected);
  });

  test.each([
    [undefined, /takes an options object/],
    [{ method: byLevel() }, /sampleRate must be a number/],
    [{ sampleRate: 16, method: byLevel() }, /sampleRate must be from 8000 to 192000/],
    [{ sampleRate: 8000 }, /method must be/],
    [{ sampleRate: 8000, method: byLevel }, /such as neural\(\).*got a function/],
    [{ sampleRate: 8000, method: { ...byLevel(), blockSize: 0 } }, /method.blockSize/],
    [{ sampleRate: 8000, method: { ...byLevel(), open: () => ({}) } }, /push\(\) and end\(\)/],
    [{ sampleRate: 8000, method: byLevel(), latency: 1 }, /no option "latency"/],
  ])('bad options are refused: %#', (options, message) => {
    expect(() => new SpeakerChangeDetector(options as never)).toThrow(message);
  });

  test('bad gaps, event names and listeners are refused', () => {
    const { detector } = listen(byLevel(), 8000);
    for (const seconds of [-1, NaN, Infinity, '1']) expect(() => detector.skip(seconds as never)).toThrow(/seconds/);
    expect(() => detector.on('chnage' as never, () => {})).toThrow(/one of change, start, segment, overlap, score/);
    expect(() => detector.on('change', undefined as never)).toThrow(/listener must be a function/);
  });

  test('after end() only reset() lets audio in', () => {
    const { detector, events } = listen(byLevel(), 8000);
    detector.push(levels(8000, [7, 0.33]));
    detector.end();
    expect(() => detector.push(talk())).toThrow(/after end/);
    expect(() => detector.skip(1)).toThrow(/after end/);
    events.length = 0;
    detector.end();
    detector.reset();
    expect(detector.settledUntil).toBe(0);
    detector.push(talk());
    detector.end();
    expect(events).toEqual(expected);
  });
});
