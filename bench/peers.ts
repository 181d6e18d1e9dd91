import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { RATE } from './speech.js';
import { cpuSeconds } from './timing.js';

const MODELS = process.env.PEER_MODELS ?? '../shared/peers';
const load = createRequire(resolve('bench/peers/package.json'));

/** The speed of sherpa-onnx's native diarizer on one thread, or `null` without its two models. */
export function measureSherpa(samples: Float32Array): number | null {
  const [segmentation, embedding] = ['segmentation', 'embedding'].map((name) => `${MODELS}/${name}.onnx`);
  if (!existsSync(segmentation)) return null;
  const diarizer = new (load('sherpa-onnx-node').OfflineSpeakerDiarization)({
    segmentation: { pyannote: { model: segmentation }, numThreads: 1 },
    embedding: { model: embedding, numThreads: 1 },
    clustering: { numClusters: -1, threshold: 0.7 },
  });
  diarizer.process(samples.slice(0, 12 * RATE));
  return samples.length / RATE / cpuSeconds(() => diarizer.process(samples));
}

/** meyda's MFCC of one frame. */
export function meydaMfcc(frameLength: number, bands: number, coefficients: number): (frame: Float32Array) => unknown {
  const meyda = load('meyda');
  const settings = {
    sampleRate: RATE,
    bufferSize: frameLength,
    melBands: bands,
    numberOfMFCCCoefficients: coefficients,
  };
  Object.assign(meyda, settings, { windowingFunction: 'hamming' });
  return (frame) => meyda.extract('mfcc', frame);
}
