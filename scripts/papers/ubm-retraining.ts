// The readings of Wu et al. that need background models of their own.
import { createUbmFeatures, speechFeatures, UBM_FRONT_END, type UbmFeature } from '../../src/methods/index.js';
import { logDeterminantInPlace } from '../../src/models/covariance.js';
import { createMixtureScorer, fitGaussian, GaussianStatistics, trainMixture } from '../../src/models/index.js';
import { openAudio } from '../../src/node/index.js';
import { type Frames, resample, type Vector } from '../../src/signal/index.js';
import { joinChunks } from '../../src/signal/samples.js';
import type { Reading } from './ubm-readings.js';

type Scorer = (frame: Vector, posteriors?: Float64Array) => number;

const SECONDS_PER_FILE = 120;
const COMPONENTS = 64;
const FULL_ITERATIONS = 4;

async function readOpening(path: string): Promise<Float32Array> {
  const audio = await openAudio(path);
  const wanted = SECONDS_PER_FILE * audio.sampleRate;
  const chunks: Float32Array[] = [];
  let length = 0;
  for await (const chunk of audio) {
    chunks.push(chunk.slice());
    if ((length += chunk.length) >= wanted) break;
  }
  const rates = { inputRate: audio.sampleRate, outputRate: UBM_FRONT_END.sampleRate };
  return resample(joinChunks(chunks).subarray(0, wanted), rates);
}

/** Log-likelihoods, but for a constant, under full-covariance Gaussians with these statistics. */
function scoreFully(components: GaussianStatistics[]): Scorer {
  const gaussians = components.map((statistics) => {
    if (statistics.count <= statistics.dimension) return undefined;
    const { mean, covariance, precision, count } = fitGaussian(statistics, { shrinkage: 0.001 });
    return { mean, precision, peak: Math.log(count) - logDeterminantInPlace(covariance, mean.length) / 2 };
  });
  return (frame, posteriors) => {
    const logs = gaussians.map((gaussian) => {
      if (!gaussian) return -Infinity;
      const { mean, precision, peak } = gaussian;
      let sum = 0;
      for (let i = 0; i < mean.length; i++) {
        let row = 0;
        for (let j = 0; j < mean.length; j++) row += precision[i * mean.length + j] * (frame[j] - mean[j]);
        sum += row * (frame[i] - mean[i]);
      }
      return peak - sum / 2;
    });
    const best = Math.max(...logs);
    const total = best + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - best), 0));
    posteriors?.set(logs.map((log) => Math.exp(log - total)));
    return total;
  };
}

/** Goes on with EM from a diagonal mixture, with full covariances. */
function trainFully(frames: Frames, diagonal: Scorer): Scorer {
  const posteriors = new Float64Array(COMPONENTS);
  let score = diagonal;
  for (let iteration = 0; iteration < FULL_ITERATIONS; iteration++) {
    const components = Array.from(posteriors, () => new GaussianStatistics(frames[0].length));
    for (const frame of frames) {
      score(frame, posteriors);
      posteriors.forEach((posterior, k) => posterior > 1e-6 && components[k].add(frame, posterior));
    }
    score = scoreFully(components);
  }
  return score;
}

/** Trains on the first two minutes of each file. The first reading shows what the smaller training set does alone. */
export async function retrainedReadings(files: string[]): Promise<Record<string, Reading>> {
  const recordings: Float32Array[] = [];
  for (const file of files) recordings.push(await readOpening(file));
  const train = (feature: UbmFeature, preEmphasis?: number): { frames: Frames; score: Scorer } => {
    const frames = recordings
      .flatMap((samples) => speechFeatures(samples, { ...UBM_FRONT_END, preEmphasis }, createUbmFeatures(feature)))
      .filter((frame) => frame !== undefined);
    return { frames, score: createMixtureScorer(trainMixture(frames, { components: COMPONENTS, iterations: 15 })) };
  };
  const [lsp, mfcc] = [train('lsp'), train('mfcc')];
  return {
    'retrained models': { confidence: { lsp: lsp.score, mfcc: mfcc.score } },
    'retrained, full covariances': {
      confidence: { lsp: trainFully(lsp.frames, lsp.score), mfcc: trainFully(mfcc.frames, mfcc.score) },
    },
    'retrained, no pre-emphasis': {
      frontEnd: { preEmphasis: 0 },
      confidence: { lsp: train('lsp', 0).score, mfcc: train('mfcc', 0).score },
    },
  };
}
