import type { FrameWindow, ScannerOptions } from '../decision/frame-window.js';
import { TurnScanner } from '../decision/turn-scanner.js';
import { WindowScanner } from '../decision/window-scanner.js';
import { fuseDistances } from '../distances/clustered.js';
import { SupervectorComparer } from '../distances/supervector.js';
import type { Method, Reporter } from '../method.js';
import { shippedBackgroundModels } from './background-models.js';
import { scanningMethod } from './scanning.js';
import { compareByAdaptation, compareByConfidence, comparePlainly, type FeatureComparer } from './ubm-distances.js';
import {
  createUbmFeatures,
  DIMENSIONS,
  FEATURES,
  UBM_FRONT_END,
  UBM_VARIANCE_FLOORS,
  type UbmFeature,
} from './ubm-front-end.js';
import { type BackgroundModels, checkBackgroundModels } from './ubm-models.js';
import { resolveUbmOptions, type UbmOptions, type UbmSettings } from './ubm-options.js';

export type { UbmDistance, UbmOptions } from './ubm-options.js';

/** The supervector distance has a scale of its own, so its thresholds are fixed, and sensitivity moves them little. */
const SUPERVECTOR_THRESHOLDS = { turns: 0.91, abutting: 0.87, overlapping: 0.15 };
const SUPERVECTOR_RANGE = 1.3;

let shipped: BackgroundModels | undefined;
const shippedComparers: Partial<Record<UbmFeature, SupervectorComparer>> = {};

function createComparer(feature: UbmFeature, settings: UbmSettings): FeatureComparer {
  const { distance, shrinkage, relevance, backgroundModels: given } = settings;
  const regularization = { shrinkage, varianceFloor: UBM_VARIANCE_FLOORS[feature] };
  if (distance === 'divergence-shape' || distance === 'kl' || distance === 'beigi') {
    return comparePlainly(distance, DIMENSIONS[feature], regularization);
  }
  const models = given === undefined ? (shipped ??= shippedBackgroundModels()) : checkBackgroundModels(given);
  if (distance !== 'supervector') return compareByConfidence(distance, models[feature], regularization);
  const create = (): SupervectorComparer => new SupervectorComparer(models[feature], { relevance });
  return compareByAdaptation(given || relevance !== undefined ? create() : (shippedComparers[feature] ??= create()));
}

function openScanner(report: Reporter, settings: UbmSettings, shared: ScannerOptions): TurnScanner | WindowScanner {
  const { windows, stepSeconds, windowSeconds, rise, beforeSeconds = 8, afterSeconds, pauseBoost = 1.35 } = settings;
  const isAdapted = settings.distance === 'supervector';
  const threshold = settings.threshold ?? (isAdapted ? SUPERVECTOR_THRESHOLDS[windows] : undefined);
  const options = { ...shared, stepSeconds, sensitivityRange: isAdapted ? SUPERVECTOR_RANGE : undefined };
  if (windows !== 'turns') return new WindowScanner(report, { ...options, threshold, rise, windows, windowSeconds });
  return new TurnScanner(report, {
    ...options,
    threshold: threshold as number,
    beforeSeconds,
    afterSeconds,
    pauseBoost,
  });
}

/**
 * Makes the background-model method of Wu, Lu, Chen and Zhang, which works on line spectral pairs and MFCCs at 8 kHz.
 * By default it adapts the background models to the turn so far and to the speech that follows, and finds a change
 * where the two pull the models in different directions. Each turn gets a new label.
 * @param options The sensitivity and other settings. `{ preset: 'paper' }` gives the published system.
 * @returns A method for the detector.
 * @example
 * ```ts
 * import { detectSpeakerChanges, ubm } from 'speaker-change';
 *
 * declare const samples: Float32Array;
 * const { changes } = detectSpeakerChanges(samples, { sampleRate: 16_000, method: ubm({ sensitivity: 0.6 }) });
 * ```
 */
export function ubm(options: UbmOptions = {}): Method {
  const settings = resolveUbmOptions(options);
  let dimension = 0;
  const parts = (settings.features === 'both' ? FEATURES : [settings.features]).map((feature) => {
    const comparer = createComparer(feature, settings);
    const column = dimension;
    dimension += comparer.width;
    return { comparer, column, extract: createUbmFeatures(feature), features: new Float64Array(DIMENSIONS[feature]) };
  });
  const kept = new Float32Array(dimension);

  const distance = (before: FrameWindow, after: FrameWindow): number => {
    const first = parts[0].comparer.distance(before, after, 0);
    if (parts.length === 1) return first;
    return fuseDistances(first, parts[1].comparer.distance(before, after, parts[1].column), settings.lspWeight);
  };
  const { sensitivity } = settings;
  return scanningMethod({
    frontEnd: UBM_FRONT_END,
    features(frame) {
      for (const { comparer, column, extract, features } of parts)
        comparer.keep(extract(frame, features), kept, column);
      return kept;
    },
    openScanner: (report, frameSeconds) =>
      openScanner(report, settings, { frameSeconds, dimension, distance, sensitivity }),
  });
}
