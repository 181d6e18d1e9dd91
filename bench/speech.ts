import { existsSync } from 'node:fs';
import type { Segment } from 'speaker-change';
import { readAudio, readLabels } from 'speaker-change/node';
import { resample } from 'speaker-change/signal';

export const RATE = 16_000;

/** Labelled speech at 16 kHz, which repeats to any length. */
export interface Speech {
  name: string;
  samples: Float32Array;
  reference: Segment[];
  take(seconds: number, sampleRate?: number): Float32Array;
}

const REAL = { name: 'read speech of many voices, looped', path: '../shared/eval/bulletin/bulletin-dev-0.opus' };
const SYNTHETIC = { name: 'the synthetic sample, looped', path: 'examples/sample/conversation.flac' };

export async function loadSpeech(): Promise<Speech> {
  const { name, path } = existsSync(REAL.path) ? REAL : SYNTHETIC;
  const recording = await readAudio(path);
  const samples = resample(recording.samples, { inputRate: recording.sampleRate, outputRate: RATE });
  return {
    name,
    samples,
    reference: await readLabels(path.replace(/\w+$/, 'rttm')),
    take(seconds, sampleRate = RATE) {
      const loop = resample(samples.subarray(0, seconds * RATE), { inputRate: RATE, outputRate: sampleRate });
      const out = new Float32Array(seconds * sampleRate);
      for (let at = 0; at < out.length; at += loop.length) out.set(loop.subarray(0, out.length - at), at);
      return out;
    },
  };
}

/** Views of successive chunks, made beforehand so that a timed loop allocates nothing itself. */
export function toChunks(samples: Float32Array, length: number): Float32Array[] {
  return Array.from({ length: Math.ceil(samples.length / length) }, (_, i) =>
    samples.subarray(i * length, (i + 1) * length),
  );
}
