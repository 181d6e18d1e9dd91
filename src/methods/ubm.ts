import type { FrameWindow, ScannerOptions } from '../decision/frame-window.js';
import { TurnScanner } from '../decision/turn-scanner.js';
import { WindowScanner } from '../decision/window-scanner.js';
import { fuseDistances } from '../distances/clustered.js';
import { SupervectorComparer } from '../distances/supervector-comparer.js';
import type { Method, Reporter } from '../method.js';
import { resolveRelevance } from '../models/map.js';
import { scanningMethod } from './scanning.js';
import { compareByAdaptation, compareByConfidence, comparePlainly, type FeatureComparer } from './ubm-distances.js';
import { createExtractor, DIMENSIONS, type Feature, FEATURES, FRAME_SECONDS, MIN_VARIANCE } from './ubm-front-end.js';
import { SHIPPED_MODELS } from './ubm-models.generated.js';
import { type BackgroundModels, checkBackgroundModels, loadBackgroundModels } from './ubm-models.js';
import { resolveUbmOptions, type UbmOptions, type UbmSettings } from './ubm-options.js';

export type { UbmDistance, UbmOptions } from './ubm-options.js';

/** The supervector distance has a scale of its own, so its thresholds are fixed, and sensitivity moves them little. */
const SUPERVECTOR_THRESHOLDS = { turns: 0.91, abutting: 0.87, overlapping: 0.15 };
const SUPERVECTOR_RANGE = 1.3;

let shipped: BackgroundModels | undefined;
const shippedComparers: Partial<Record<Feature, SupervectorComparer>> = {};

function createComparer(feature: Feature, settings: UbmSettings): FeatureComparer {
  const { distance, shrinkage, relevance, backgroundModels: given } = settings;
  const regularization = { shrinkage, varianceFloor: MIN_VARIANCE[feature] };
  if (distance === 'divergence-shape' || distance === 'kl' || distance === 'beigi') {
    return comparePlainly(distance, DIMENSIONS[feature], regularization);
  }
  const models =
    given === undefined ? (shipped ??= loadBackgroundModels(SHIPPED_MODELS)) : checkBackgroundModels(given);
  if (distance !== 'supervector') return compareByConfidence(distance, models[feature], regularization);
  const create = (): SupervectorComparer => new SupervectorComparer(models[feature]);
  return compareByAdaptation(
    given ? create() : (shippedComparers[feature] ??= create()),
    resolveRelevance({ relevance }),
  );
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
 * The background-model method of Wu, Lu, Chen and Zhang, on LSP and MFCC at 8 kHz. By default it MAP-adapts the models
 * to the turn so far and to the speech that follows, and finds a change where the two pull them in different directions.
 * `{ preset: 'paper' }` is the published system.
 */
export function ubm(options: UbmOptions = {}): Method {
  const settings = resolveUbmOptions(options);
  let dimension = 0;
  const parts = (settings.features === 'both' ? FEATURES : [settings.features]).map((feature) => {
    const comparer = createComparer(feature, settings);
    const column = dimension;
    dimension += comparer.width;
    return { comparer, column, extract: createExtractor(feature), features: new Float64Array(DIMENSIONS[feature]) };
  });
  const kept = new Float32Array(dimension);

  const distance = (before: FrameWindow, after: FrameWindow): number => {
    const first = parts[0].comparer.distance(before, after, 0);
    if (parts.length === 1) return first;
    return fuseDistances(first, parts[1].comparer.distance(before, after, parts[1].column), settings.lspWeight);
  };
  const { sensitivity } = settings;
  return scanningMethod(
    (frame) => {
      for (const { comparer, column, extract, features } of parts)
        comparer.keep(extract(frame, features), kept, column);
      return kept;
    },
    (report) => openScanner(report, settings, { frameSeconds: FRAME_SECONDS, dimension, distance, sensitivity }),
  );
}
