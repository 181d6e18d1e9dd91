import { readdirSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { countErrors, ratesBySet, speakerActivity } from '../../src/evaluation/index.js';
import {
  ChannelDetector,
  detectByChannel,
  type DetectorEvent,
  onAnyEvent,
  summarizeSpeakers,
} from '../../src/index.js';
import { readChannels, readLabels } from '../../src/node/index.js';
import { resample } from '../../src/signal/index.js';
import { only } from '../detector/helpers.js';
import { hasShared, sharedDir } from '../shared.js';
import { call, record, sampleRate, secondsOf, withLeak } from './call.js';

const leaky = withLeak(call, 20);

function listen(rate = sampleRate, startTime = 0) {
  const detector = new ChannelDetector({ sampleRate: rate, startTime });
  const events: DetectorEvent[] = [];
  onAnyEvent(detector, (event) => events.push(event));
  return { detector, events };
}

function eventsOf(channels: Float32Array[], sizes: number[], rate = sampleRate) {
  const { detector, events } = listen(rate);
  for (let at = 0, i = 0; at < channels[0].length; at += sizes[i++ % sizes.length]) {
    detector.push(...channels.map((samples) => samples.subarray(at, at + sizes[i % sizes.length])));
  }
  detector.end();
  return events;
}

describe('detectByChannel', () => {
  it.each([
    ['no leak', call],
    ['a leak of -40 dB', withLeak(call, 40)],
    ['a leak of -12 dB', withLeak(call, 12)],
    ['one channel 15 dB lower', withLeak(call, 30).map((samples, i) => samples.map((x) => (i ? 0.18 * x : x)))],
  ])('finds the turns and the overlap with %s', (_, channels) => {
    const detection = detectByChannel(channels, { sampleRate });
    const activity = speakerActivity(detection);
    expect(detection.changes.map(({ time, speaker }) => [Math.round(time), speaker])).toEqual([
      [9, 'S2'],
      [16, 'S1'],
    ]);
    expect(secondsOf(detection.overlaps, 'S2', 7.4, 9.2)).toBeGreaterThan(1);
    expect(secondsOf(activity, 'S2', 0, 7.3) + secondsOf(activity, 'S1', 9.3, 15.8)).toBe(0);
    expect(summarizeSpeakers(detection).map(({ interruptions }) => interruptions)).toEqual([0, 1]);
  });

  it("learns the delay of a line's echo", () => {
    const activity = speakerActivity(detectByChannel(withLeak(call, 25, 0.25), { sampleRate }));
    expect(secondsOf(activity, 'S2', 2, 7.3) + secondsOf(activity, 'S2', 15.5)).toBe(0);
    expect(secondsOf(activity, 'S2', 7.5, 15)).toBeGreaterThan(5.5);
  });

  it('labels three channels by their place, whoever speaks first', () => {
    const channels = withLeak(record(12, [[8, 11]], [[4, 7]], [[0, 3]]), 15);
    const { changes, overlaps } = detectByChannel(channels, { sampleRate, names: ['a', 'b', 'c'] });
    expect([changes.map(({ previous, speaker }) => previous + speaker), overlaps]).toEqual([['cb', 'ba'], []]);
  });

  it.each([1, 1.05, -1])('gives a mix that is in both channels, once times %d, to the first', (gain) => {
    const { segments, overlaps } = detectByChannel([call[0], call[0].map((x) => gain * x)], { sampleRate });
    expect([secondsOf(segments, 'S1') > 9, secondsOf([...segments, ...overlaps], 'S2')]).toEqual([true, 0]);
  });

  it('takes neither silence nor a hum for speech', () => {
    const hum = call[0].map((_, i) => 0.02 * Math.sin((2 * Math.PI * 100 * i) / sampleRate));
    expect(detectByChannel([new Float32Array(hum.length), hum], { sampleRate }).segments).toEqual([]);
    expect(detectByChannel([new Float32Array(), new Float32Array()], { sampleRate }).segments).toEqual([]);
  });

  it.each([
    [() => detectByChannel([call[0]], { sampleRate }), /number of channels must be from 2 to 32, got 1/],
    [() => detectByChannel(Array(33).fill(call[0]), { sampleRate }), /from 2 to 32, got 33/],
    [() => detectByChannel(call[0] as never, { sampleRate }), /channels must be an array/],
    [() => detectByChannel([call[0], call[1].subarray(1)], { sampleRate }), /equally long/],
    [() => detectByChannel(call, { sampleRate, names: ['a', 'a'] }), /a different name for each/],
    [() => detectByChannel(call, { sampleRate, names: ['a', 'b', 'c'] }), /each of the 2 channels/],
    [() => detectByChannel(call, { sampleRate, names: 'ab' as never }), /array of strings/],
    [() => detectByChannel(call, { sampleRate: 100 }), /sampleRate must be/],
    [() => listen().detector.push(call[0]), /takes 2 arrays, one for each channel, got 1/],
  ])('refuses bad input (%#)', (attempt, message) => expect(attempt).toThrow(message));

  it.skipIf(!hasShared)('errs on under 8 % of real conversations, with or without a leak', async () => {
    const scored = [];
    for (const name of readdirSync(`${sharedDir}/stereo`).filter((name) => name.endsWith('.flac'))) {
      const path = `${sharedDir}/stereo/${name}`;
      const [{ channels }, reference] = [await readChannels(path), await readLabels(path.replace(/flac$/, 'rttm'))];
      for (const [set, audio] of Object.entries({ plain: channels, leaky: withLeak(channels, 15) })) {
        scored.push({ set, counts: countErrors(reference, speakerActivity(detectByChannel(audio, { sampleRate }))) });
      }
    }
    expect([...ratesBySet(scored).sets.values()].map(({ der }) => der < 0.08)).toEqual([true, true]);
  });
});

describe('ChannelDetector', () => {
  const narrow = leaky.map((samples) => resample(samples, { inputRate: sampleRate, outputRate: 11_025 }));
  const whole = eventsOf(narrow, [1e9], 11_025);

  it('gives the same events however the audio is cut', async () => {
    const sizes = fc.array(fc.integer({ min: 50, max: 30_000 }), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.property(sizes, (cut) => void expect(eventsOf(narrow, cut, 11_025)).toEqual(whole)),
      { numRuns: 5, seed: 9 },
    );
  });

  it('reports each change within half a second', () => {
    expect(only('change', whole).map(({ time, detectedAt }) => detectedAt - time <= 0.5)).toEqual([true, true]);
  });

  it('keeps its channels in step after a refused chunk, a listener that throws, and reset()', () => {
    const { detector, events } = listen();
    detector.once('start', () => {
      throw new Error('listener');
    });
    expect(() => detector.push(...leaky.map((samples) => samples.subarray(0, 33_333)))).toThrow('listener');
    detector.reset();
    events.length = 0;
    expect(() => detector.push(Float32Array.of(NaN), Float32Array.of(0))).toThrow(/channel 1 must hold finite/);
    detector.push(...leaky);
    detector.end();
    expect(events).toEqual(eventsOf(leaky, [1e9]));
    expect(() => detector.push(...leaky)).toThrow(/after end/);
  });

  it('counts from startTime, and across a gap', () => {
    const { detector, events } = listen(sampleRate, 100);
    detector.push(...leaky.map((samples) => samples.subarray(0, 12.5 * sampleRate)));
    detector.skip(3600);
    detector.push(...leaky.map((samples) => samples.subarray(12.5 * sampleRate)));
    detector.end();
    expect(only('change', events).map(({ time }) => Math.round(time))).toEqual([109, 3716]);
  });
});
