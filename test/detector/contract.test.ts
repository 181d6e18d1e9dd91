// What the detector promises, held to every built-in method.
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  bic,
  type DetectorEvent,
  detectSpeakerChanges,
  type Method,
  neural,
  onAnyEvent,
  SpeakerChangeDetector,
  ubm,
  weighted,
} from '../../src/index.js';
import { readAudio } from '../../src/node/index.js';
import { resample } from '../../src/signal/resampler.js';
import { checkMethod, METHOD_RULES } from '../../src/testing/index.js';
import { hasShared, sharedDir } from '../shared.js';
import { chunksOf, eventsOf, listen, only, samplePath, shareFound } from './helpers.js';

const RATE = 16_000;
const { samples } = await readAudio(samplePath);
const METHODS: [string, (options?: object) => Method][] = [
  ['neural()', neural],
  ['neural({ latency: 0.5 })', (options) => neural({ latency: 0.5, ...options })],
  ['neural({ latency: Infinity })', (options) => neural({ latency: Infinity, ...options })],
  ['ubm()', ubm],
  ['weighted()', weighted],
  ['bic()', bic],
];
const PRESETS: typeof METHODS = [
  // At the default sensitivity, the first paper's system reports too few changes to check.
  ["ubm({ preset: 'paper' })", (options) => ubm({ preset: 'paper', sensitivity: 1, ...options })],
  [
    "ubm({ preset: 'paper', windows: 'overlapping' })",
    (options) => ubm({ preset: 'paper', windows: 'overlapping', sensitivity: 1, ...options }),
  ],
  ["weighted({ preset: 'news' })", (options) => weighted({ preset: 'news', ...options })],
  ["weighted({ preset: 'film' })", (options) => weighted({ preset: 'film', ...options })],
];

const changeTimes = (events: DetectorEvent[]) => only('change', events).map(({ time }) => time);
const upsampled = (audio: Float32Array, outputRate: number) => resample(audio, { inputRate: RATE, outputRate });

function expectFinite(events: DetectorEvent[]) {
  const numbers = events.flatMap((event) => Object.values(event).filter((value) => typeof value === 'number'));
  expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
}

describe.each([...METHODS, ...PRESETS])('%s', (name, create) => {
  const method = create();
  const expected = eventsOf(method, RATE, [samples]);
  const maxDelay = name.includes('Infinity') ? Infinity : 15;

  test.each(METHOD_RULES)('keeps the rule "%s"', (rule) => {
    expect(() => checkMethod(method, { audio: { samples, sampleRate: RATE }, rules: [rule], maxDelay })).not.toThrow();
  });

  test('segments are in order, and the changes are where their label changes', () => {
    const segments = only('segment', expected);
    const bounds = segments.flatMap(({ start, end }) => [start, end]);
    expect(bounds).toEqual([...bounds].sort((a, b) => a - b));
    expect(segments.filter(({ start, end }) => end <= start)).toEqual([]);
    expect(only('start', expected)).toMatchObject(segments.map(({ start, speaker }) => ({ time: start, speaker })));
    const turns = segments
      .slice(1)
      .map(({ start, speaker }, i) => ({ time: start, speaker, previous: segments[i].speaker }));
    expect(only('change', expected)).toMatchObject(turns.filter(({ speaker, previous }) => speaker !== previous));
    expect(changeTimes(expected).length).toBeGreaterThanOrEqual(3);
    expect(only('score', expected).length).toBeGreaterThan(0);
    expectFinite(expected);
  });

  test('settledUntil never falls and no event lies before it, and the input is left as it was', () => {
    const { detector } = listen(method, RATE);
    const input = samples.slice();
    let settled = 0;
    onAnyEvent(detector, (event) => {
      const time = event.type === 'segment' ? event.end : event.type === 'overlap' ? event.start : event.time;
      expect(time).toBeGreaterThanOrEqual(settled);
    });
    for (const chunk of chunksOf(input, 1600)) {
      detector.push(chunk);
      expect(detector.settledUntil).toBeGreaterThanOrEqual(settled);
      settled = detector.settledUntil;
    }
    detector.end();
    expect(input.every((sample, i) => sample === samples[i])).toBe(true);
  });

  test.each([4, 100_000])('most changes are still found around a gap of %d s', (gap) => {
    const cut = 16.25;
    const { detector, events } = listen(method, RATE);
    detector.push(samples.subarray(0, cut * RATE));
    detector.skip(gap);
    detector.push(samples.subarray(cut * RATE));
    detector.end();
    const times = changeTimes(events).map((time) => (time > cut + 1 ? time - gap : time));
    expect(shareFound(changeTimes(expected), times)).toBeGreaterThanOrEqual(0.6);
  });

  test('bad options are refused', () => {
    for (const sensitivity of [-0.1, 1.1, NaN, '0.5']) expect(() => create({ sensitivity })).toThrow(/sensitivity/);
    expect(() => create({ sensitivty: 0.5 })).toThrow(/sensitivty/);
  });
});

test('the class defaults to neural(), and detectSpeakerChanges to its file mode', () => {
  const detector = new SpeakerChangeDetector({ sampleRate: RATE });
  const events: DetectorEvent[] = [];
  onAnyEvent(detector, (event) => events.push(event));
  detector.push(samples);
  detector.end();
  expect(events).toEqual(eventsOf(neural(), RATE, [samples]));
  const { changes, segments } = detectSpeakerChanges(samples, { sampleRate: RATE });
  const inFileMode = eventsOf(neural({ latency: Infinity }), RATE, [samples]);
  expect(only('change', inFileMode)).toMatchObject(changes);
  expect(only('segment', inFileMode)).toMatchObject(segments);
});

test.each([0.5, 1, 2, 10])('neural() keeps a latency of %d s at any rate, and across gaps', (latency) => {
  for (const rate of [8000, 44_100]) {
    const { detector, events } = listen(neural({ latency }), rate);
    for (const chunk of chunksOf(upsampled(samples, rate), 13.5 * rate)) {
      detector.push(chunk);
      detector.skip(1000);
    }
    detector.end();
    const delays = only('change', events).map(({ time, detectedAt }) => detectedAt - time);
    expect(delays.length).toBeGreaterThan(2);
    expect(Math.max(...delays)).toBeLessThanOrEqual(latency);
  }
});

describe.skipIf(!hasShared)('on real recordings', async () => {
  const paths = (hasShared ? ['broadcast', 'rough'] : []).flatMap((set) =>
    readdirSync(`${sharedDir}/eval/${set}`)
      .filter((file) => !file.endsWith('.rttm'))
      .slice(0, 3)
      .map((file) => `${sharedDir}/eval/${set}/${file}`),
  );
  const recordings: Float32Array[] = [];
  for (const path of paths) {
    const { samples, sampleRate } = await readAudio(path);
    recordings.push(resample(samples.subarray(0, 50 * sampleRate), { inputRate: sampleRate, outputRate: RATE }));
  }
  const changesOf = (method: Method, rate: number, alter: (audio: Float32Array) => Float32Array) =>
    recordings.flatMap((audio, i) => changeTimes(eventsOf(method, rate, [alter(audio)])).map((time) => time + 100 * i));

  test.each([...METHODS, ...PRESETS].filter(([name]) => !name.includes('0.5')))(
    '%s finds 85 percent of the same changes at another rate, or 26 dB quieter',
    (_name, create) => {
      const plain = changesOf(create(), RATE, (audio) => audio);
      expect(plain.length).toBeGreaterThan(15);
      for (const other of [
        changesOf(create(), 44_100, (audio) => upsampled(audio, 44_100)),
        changesOf(create(), RATE, (audio) => audio.map((sample) => sample / 20)),
      ]) {
        expect(Math.min(shareFound(plain, other), shareFound(other, plain))).toBeGreaterThanOrEqual(0.85);
      }
    },
  );
});
