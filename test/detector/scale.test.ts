import { expect, test } from 'vitest';
import { bic, neural, ubm, weighted } from '../../src/index.js';
import { readAudio } from '../../src/node/index.js';
import { resample } from '../../src/signal/resampler.js';
import { eventsOf, listen, only, samplePath } from './helpers.js';

const RATE = 11_025;
const recording = await readAudio(samplePath);
const samples = resample(recording.samples, { inputRate: recording.sampleRate, outputRate: RATE });

test('a thousand interleaved detectors give the events that each gives alone', { timeout: 120_000 }, () => {
  const methods = [neural({ latency: 0.5 }), neural({ latency: Infinity }), ubm(), weighted(), bic()];
  // Three seconds around each of three changes, so that neighbours differ in both method and audio.
  const clips = [4, 11, 20].map((start) => samples.subarray(start * RATE, (start + 3) * RATE));
  const alone = clips.map((clip) => methods.map((method) => eventsOf(method, RATE, [clip])));
  const streams = Array.from({ length: 1000 }, (_, i) => listen(methods[i % methods.length], RATE));
  for (let at = 0; at < 3 * RATE; at += 999) {
    streams.forEach(({ detector }, i) => detector.push(clips[i % clips.length].subarray(at, at + 999)));
  }
  for (const { detector } of streams) detector.end();
  expect(only('change', alone.flat(2)).length).toBeGreaterThan(5);
  streams.forEach(({ events }, i) => expect(events).toEqual(alone[i % clips.length][i % methods.length]));
});
