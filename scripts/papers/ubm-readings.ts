// The system of Wu et al. under any reading of what their paper leaves open, with every distance measured at each step.
import { type FrameWindow, WindowScanner } from '../../src/decision/index.js';
import * as distances from '../../src/distances/index.js';
import { shippedBackgroundModels } from '../../src/methods/background-models.js';
import { createUbmFeatures, type FrontEndOptions, scanningMethod, type UbmFeature } from '../../src/methods/index.js';
import { DIMENSIONS, FEATURES, UBM_FRONT_END, UBM_VARIANCE_FLOORS } from '../../src/methods/ubm-front-end.js';
import { createMixtureScorer, createRandom, type Regularization, splitByConfidence } from '../../src/models/index.js';
import type { Frames, Vector } from '../../src/signal/index.js';
import { type Recording, type Run, run } from './run.js';

/** What differs from the `paper` preset. */
export interface Reading {
  frontEnd?: Partial<FrontEndOptions>;
  /** A frame's confidence, in place of its log-likelihood under the shipped models. */
  confidence?: Record<UbmFeature, (frame: Vector) => number>;
  shrinkage?: number;
  windows?: 'overlapping';
}

/** The paper's five distances, then three figures that explain D3's results. */
export type Measure = 'plain' | 'K-means' | 'D1' | 'D2' | 'D3' | 'random third' | 'shuffled' | 'frames';

export interface MeasuredRun extends Run {
  /** For each of the scores, every measure of both features. */
  steps: Record<UbmFeature, Record<Measure, number>>[];
}

function measure(
  windows: FrameWindow[],
  column: number,
  dimension: number,
  options: Regularization,
  random: () => number,
): Record<Measure, number> {
  const [first, second] = windows.map((window) => window.frames(column, column + dimension));
  const [a, b] = [first, second].map((frames, side) => {
    const confidences = windows[side].frames(column + dimension, column + dimension + 1).map(([value]) => value);
    return splitByConfidence(frames, confidences);
  });
  const randomThird = (frames: Frames): Frames => splitByConfidence(frames, frames.map(random)).reliable;
  // Dealing the same reliable frames out again leaves no difference between the sides but that of sampling.
  const shuffled = [...a.reliable, ...b.reliable]
    .map((frame) => ({ frame, key: random() }))
    .sort((x, y) => x.key - y.key)
    .map(({ frame }) => frame);
  const third = a.reliable.length;
  return {
    plain: distances.divergenceShape(first, second, options),
    'K-means': distances.beigiDistance(first, second, options),
    D1: distances.d1Distance(a, b, options),
    D2: distances.d2Distance(a, b, options),
    D3: distances.d3Distance(a, b, options),
    'random third': distances.divergenceShape(randomThird(first), randomThird(second), options),
    shuffled: distances.divergenceShape(shuffled.slice(0, third), shuffled.slice(third), options),
    frames: third,
  };
}

/** The segments and scores of a run are those of the final system: fused D3, under the dynamic thresholds. */
export function runReading(recordings: readonly Recording[], reading: Reading): MeasuredRun[] {
  const models = shippedBackgroundModels();
  const random = createRandom(1);
  const parts = FEATURES.map((feature) => ({
    extract: createUbmFeatures(feature),
    confidence: reading.confidence?.[feature] ?? createMixtureScorer(models[feature]),
    column: feature === 'lsp' ? 0 : DIMENSIONS.lsp + 1,
    dimension: DIMENSIONS[feature],
    options: { shrinkage: reading.shrinkage ?? 0.01, varianceFloor: UBM_VARIANCE_FLOORS[feature] },
  }));
  const steps: MeasuredRun['steps'] = [];
  const distance = (...windows: FrameWindow[]): number => {
    const [lsp, mfcc] = parts.map((part) => measure(windows, part.column, part.dimension, part.options, random));
    steps.push({ lsp, mfcc });
    return distances.fuseDistances(lsp.D3, mfcc.D3);
  };
  const dimension = DIMENSIONS.lsp + DIMENSIONS.mfcc + 2;
  const method = scanningMethod({
    frontEnd: { ...UBM_FRONT_END, ...reading.frontEnd },
    features: (frame) =>
      parts.flatMap(({ extract, confidence }) => {
        const features = extract(frame);
        return [...features, confidence(features)];
      }),
    openScanner: (report, frameSeconds) =>
      new WindowScanner(report, { frameSeconds, dimension, distance, windows: reading.windows }),
  });
  return recordings.map((recording) => ({ ...run(method, recording), steps: steps.splice(0) }));
}
