// What the detector promises, held to every built-in method.
import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  bic,
  type DetectorEvent,
  detectSpeakerChanges,
  type Method,
  neural,
  onAnyEvent,
  type Reporter,
  SpeakerChangeDetector,
  ubm,
  weighted,
} from '../../src/index.js';
import { readAudio } from '../../src/node/index.js';
import { resample } from '../../src/signal/resampler.js';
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

const changeTimes = (events: DetectorEvent[]) => only('change', events).map(({ time }) => time);
const signal = (seconds: number, at: (time: number) => number) =>
  new Float32Array(seconds * RATE).map((_, i) => at(i / RATE));
const tone = (hz: number, time: number) => Math.sin(2 * Math.PI * hz * time);
const upsampled = (audio: Float32Array, outputRate: number) => resample(audio, { inputRate: RATE, outputRate });

function expectFinite(events: DetectorEvent[]) {
  const numbers = events.flatMap((event) => Object.values(event).filter((value) => typeof value === 'number'));
  expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
}

/** Notes each report that the detector would have to correct. */
function audited(method: Method, faults: string[]): Method {
  return {
    ...method,
    open(report) {
      let [heard, settled, boundary] = [0, 0, 0];
      let ending = false;
      const check = (kind: string, time: number, earliest: number) => {
        const latest = ending && kind === 'settle' ? Infinity : heard / method.sampleRate;
        if (time < earliest - 1e-9 || time > latest + 1e-9)
          faults.push(`${kind} ${time} not in ${earliest}..${latest}`);
        return time;
      };
      const stream = method.open({
        start(time, speaker, confidence) {
          if (!(confidence >= 0 && confidence <= 1)) faults.push(`confidence ${confidence}`);
          report.start((boundary = check('start', time, Math.max(settled, boundary))), speaker, confidence);
        },
        stop: (time) => report.stop((boundary = check('stop', time, Math.max(settled, boundary)))),
        score: (time, value) => report.score(check('score', time, settled), value),
        settle: (time) => report.settle((settled = Math.max(settled, check('settle', time, -Infinity)))),
      } satisfies Reporter);
      const push = (block: Float32Array) => {
        heard += block.length;
        stream.push(block);
      };
      const end = () => {
        ending = true;
        stream.end();
      };
      return { push, end };
    },
  };
}

describe.each(METHODS)('%s', (name, create) => {
  const method = create();
  const expected = eventsOf(method, RATE, [samples]);
  const isLive = !name.includes('Infinity');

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

  test('the method needs no report corrected, wherever the stream ends', () => {
    const faults: string[] = [];
    for (const seconds of [0.7, 3.001, 6.2345, 13.37, 36]) {
      eventsOf(audited(method, faults), RATE, [samples.subarray(0, seconds * RATE)]);
    }
    expect(faults.slice(0, 5)).toEqual([]);
  });

  test('settledUntil never falls, is true, and keeps up', () => {
    const { detector } = listen(method, RATE);
    let [settled, pushed, lag] = [0, 0, 0];
    onAnyEvent(detector, (event) => expect('time' in event ? event.time : event.end).toBeGreaterThanOrEqual(settled));
    for (const chunk of [...chunksOf(samples, 1600), ...chunksOf(new Float32Array(30 * RATE), 1600)]) {
      detector.push(chunk);
      expect(detector.settledUntil).toBeGreaterThanOrEqual(settled);
      settled = detector.settledUntil;
      lag = Math.max(lag, (pushed += chunk.length) / RATE - settled);
    }
    detector.end();
    if (isLive) expect(lag).toBeLessThan(15);
  });

  test.each([16_000, 44_100])('any chunking gives the same events at %d Hz', (rate) => {
    const audio = upsampled(samples.subarray(0, 18 * RATE), rate);
    const whole = eventsOf(method, rate, [audio]);
    expect(eventsOf(method, rate, chunksOf(audio, 128))).toEqual(whole);
    const property = fc.property(fc.array(fc.nat(audio.length), { minLength: 5, maxLength: 40 }), (cuts) => {
      const ends = [...cuts.sort((a, b) => a - b), audio.length];
      expect(
        eventsOf(
          method,
          rate,
          ends.map((end, i) => audio.subarray(ends[i - 1] ?? 0, end)),
        ),
      ).toEqual(whole);
    });
    fc.assert(property, { numRuns: 2 });
  });

  test('detectors that share a method, a buffer and their turns do not disturb each other', () => {
    const [first, second] = [listen(method, RATE), listen(method, RATE)];
    const buffer = new Float32Array(777);
    for (const chunk of chunksOf(samples, buffer.length)) {
      buffer.set(chunk);
      first.detector.push(buffer.subarray(0, chunk.length));
      expect(chunk.every((sample, i) => sample === buffer[i])).toBe(true);
      second.detector.push(buffer.reverse());
    }
    first.detector.end();
    expect(first.events).toEqual(expected);
  });

  test('reset() forgets everything', () => {
    const { detector, events } = listen(method, RATE);
    detector.push(samples.subarray(15.1 * RATE));
    detector.reset();
    events.length = 0;
    detector.push(samples);
    detector.end();
    expect(events).toEqual(expected);
  });

  test.each([
    ['empty', new Float32Array()],
    ['one-sample', Float32Array.of(0.5)],
    ['tiny', samples.subarray(RATE, 1.05 * RATE)],
    ['silent', signal(20, () => 0)],
    ['constant', signal(20, () => 0.5)],
    ['denormal', signal(3, (time) => 1e-42 * tone(440, time))],
    ['50 Hz humming', signal(20, (time) => 0.3 * tone(50, time))],
    ['60 Hz buzzing', signal(20, (time) => 0.2 * tone(60, time) + 0.1 * tone(180, time) + 0.05 * tone(300, time))],
    ['whistling', signal(20, (time) => 0.5 * tone(997, time))],
    ['interrupted humming', signal(20, (time) => (time % 7 < 5 ? 0.3 * tone(120, time) : 0))],
  ])('%s input has no change', (_kind, audio) => {
    for (const events of [eventsOf(method, RATE, [audio]), eventsOf(method, 44_100, [upsampled(audio, 44_100)])]) {
      expect(changeTimes(events)).toEqual([]);
      expectFinite(events);
    }
  });

  test('huge samples give no NaN', () => {
    const huge = samples.subarray(0, 14 * RATE).map((sample) => sample * 3e38);
    for (const rate of [RATE, 22_050]) expectFinite(eventsOf(method, rate, [huge]));
  });

  test.each([4, 100_000])('a gap of %d s does no harm', (gap) => {
    const cut = 16.25;
    const { detector, events } = listen(method, RATE);
    detector.push(samples.subarray(0, cut * RATE));
    detector.skip(gap);
    detector.push(samples.subarray(cut * RATE));
    detector.end();
    expectFinite(events);
    const inGap = only('segment', events).filter(({ start, end }) => end > cut + 1 && start < cut + gap - 1);
    expect(inGap).toEqual([]);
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

  test.each(METHODS.filter(([name]) => !name.includes('0.5')))(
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
