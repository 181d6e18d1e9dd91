import { compareWithSegment, compareWithTurn, type SegmentDistance } from '../decision/segment-comparison.js';
import { SegmentScanner } from '../decision/segment-scanner.js';
import { euclideanDistance, squaredEuclideanDistance } from '../distances/euclidean.js';
import { fisherWeightedDistance, mahalanobisDistance } from '../distances/weighted.js';
import { createMfcc } from '../features/mfcc.js';
import type { Method } from '../method.js';
import { scanningMethod } from './scanning.js';
import { resolveWeighted, type WeightedOptions, type WeightedSettings } from './weighted-settings.js';

export type { WeightedDistance, WeightedOptions } from './weighted-settings.js';

function createDistance({ distance, steepness }: WeightedSettings): SegmentDistance {
  if (distance === 'mahalanobis') return mahalanobisDistance;
  if (distance === 'euclidean') return euclideanDistance;
  if (distance === 'squared-euclidean') return squaredEuclideanDistance;
  return (before, after) => fisherWeightedDistance(before, after, { steepness });
}

/**
 * Makes Kwon and Narayanan's method. It cuts the audio at pauses, drops music and noise, and compares each segment's
 * MFCCs with what came before. A change is reported once the new turn's first segment has ended. Each turn gets a new
 * label.
 * @param options The sensitivity and other settings. `preset` gives the published systems.
 * @returns A method for the detector.
 * @example
 * ```ts
 * import { detectSpeakerChanges, weighted } from 'speaker-change';
 *
 * declare const samples: Float32Array;
 * const { changes } = detectSpeakerChanges(samples, { sampleRate: 16_000, method: weighted({ preset: 'news' }) });
 * ```
 */
export function weighted(options: WeightedOptions = {}): Method {
  const settings = resolveWeighted(options);
  const distance = createDistance(settings);
  const mfcc = createMfcc(settings.cepstrum);
  const cepstrum = new Float64Array(settings.scanner.dimension);
  return scanningMethod({
    frontEnd: settings.frontEnd,
    features: (frame) => mfcc(frame, cepstrum),
    openScanner: (report) =>
      new SegmentScanner(report, {
        ...settings.scanner,
        comparison: settings.turn ? compareWithTurn(distance, settings.turn) : compareWithSegment(distance),
      }),
  });
}
