import type { Segment } from '../../src/index.js';
import { readAudio } from '../../src/node/index.js';
import { samplePath } from '../detector/helpers.js';

export const { samples, sampleRate } = await readAudio(samplePath);

/** Where each of the sample's three voices starts a long turn, in seconds. */
const VOICES = [0.4, 5.8, 16.5];

/** A channel for each list of `[start, end]`, with a voice of its own that speaks at those times. */
export function record(seconds: number, ...speakers: [number, number][][]) {
  return speakers.map((turns, voice) => {
    const channel = new Float32Array(seconds * sampleRate);
    for (const [start, end] of turns) {
      const from = Math.round(VOICES[voice] * sampleRate);
      channel.set(
        samples.subarray(from, from + Math.round((end - start) * sampleRate)),
        Math.round(start * sampleRate),
      );
    }
    return channel;
  });
}

/** Adds every channel to all the others, `decibels` lower and `seconds` later. */
export function withLeak(channels: Float32Array[], decibels: number, seconds = 0.003) {
  const [gain, delay] = [10 ** (-decibels / 20), Math.round(seconds * sampleRate)];
  return channels.map((own) =>
    own.map((sample, i) =>
      channels.reduce((sum, other) => sum + (other === own ? 0 : gain * (other[i - delay] ?? 0)), sample),
    ),
  );
}

// The second speaker cuts in at 7.5 s, and speaks with the first for 1.5 s.
//   S1  ====.=====......===
//   S2  .......=====.==....
// prettier-ignore
export const call = record(19, [[0, 4], [5, 9], [16, 18.5]], [[7.5, 12], [13, 15]]);

/** The seconds between `from` and `to` that these spans give to `speaker`. */
export const secondsOf = (spans: Segment[], speaker: string, from = 0, to = Infinity) =>
  spans.reduce(
    (sum, span) =>
      sum + (span.speaker === speaker ? Math.max(0, Math.min(to, span.end) - Math.max(from, span.start)) : 0),
    0,
  );
