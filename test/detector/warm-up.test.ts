import { describe, expect, test, vi } from 'vitest';
import { collectDetection } from '../../src/detector/detector.js';
import { ChannelDetector, SpeakerChangeDetector, warmUp } from '../../src/index.js';
import * as library from '../../src/index.js';
import { readAudio } from '../../src/node/index.js';
import { samplePath } from './helpers.js';

const { samples, sampleRate } = await readAudio(samplePath);

/** The speakers that the spare detector hears take the floor. */
function speakersHeardBy(spare: SpeakerChangeDetector) {
  const { changes } = collectDetection(spare);
  warmUp(() => spare);
  return changes.map(({ speaker }) => speaker);
}

describe.each(['neural', 'ubm', 'weighted', 'bic'] as const)('with %s', (name) => {
  test('warming up changes no result, even in the middle of a stream', async () => {
    const detect = async (warms: boolean) => {
      // The modules are loaded afresh, so that nothing is warm from another test.
      vi.resetModules();
      const fresh = await import('../../src/index.js');
      const method = fresh[name]();
      const create = () => new fresh.SpeakerChangeDetector({ sampleRate, method });
      if (warms) fresh.warmUp(create);
      const detector = create();
      const events: object[] = [];
      fresh.onAnyEvent(detector, (event) => events.push(event));
      detector.push(samples.subarray(0, 100_001));
      if (warms) fresh.warmUp(create);
      detector.push(samples.subarray(100_001));
      detector.end();
      return events;
    };
    const cold = await detect(false);
    expect(cold.length).toBeGreaterThan(10);
    expect(await detect(true)).toEqual(cold);
  });

  test.each([8000, 44_100, 192_000])('the spare detector hears changes at %d Hz', (rate) => {
    const spare = new SpeakerChangeDetector({ sampleRate: rate, method: library[name]() });
    expect(speakersHeardBy(spare).length).toBeGreaterThanOrEqual(3);
  });
});

test('the learned method hears a voice return, so that all of its decoder runs', () => {
  expect(speakersHeardBy(new SpeakerChangeDetector({ sampleRate: 48_000 })).slice(0, 2)).toEqual(['S2', 'S1']);
});

test('each channel of a ChannelDetector gets a turn', () => {
  const spare = new ChannelDetector({ sampleRate: 8000, channels: 3 });
  expect(speakersHeardBy(spare).slice(0, 3)).toEqual(['S2', 'S3', 'S1']);
});

test('a detector in place of a function, or a function that makes none, is refused', () => {
  expect(() => warmUp(new SpeakerChangeDetector({ sampleRate }) as never)).toThrow(/^create must be a function/);
  expect(() => warmUp(library.neural as never)).toThrow(/^create must return a new detector/);
});
