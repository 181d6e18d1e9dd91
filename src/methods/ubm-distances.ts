import type { FrameWindow } from '../decision/frame-window.js';
import { beigiDistance, d1Distance, d2Distance, d3Distance } from '../distances/clustered.js';
import { divergenceShape, symmetricKl } from '../distances/divergence.js';
import type { SupervectorComparer } from '../distances/supervector.js';
import { splitByConfidence } from '../models/confidence.js';
import type { Regularization } from '../models/covariance.js';
import { createMixtureScorer, type Mixture } from '../models/mixture.js';
import { FRAME_SECONDS } from './ubm-front-end.js';

/** Compares windows on one feature, which has the columns from `column` on in each of a scanner's frames. */
export interface FeatureComparer {
  /** Columns that it needs. */
  width: number;
  /** Writes what is kept of one frame. */
  keep(features: Float64Array, out: Float32Array, column: number): void;
  distance(before: FrameWindow, after: FrameWindow, column: number): number;
}

const PLAIN_DISTANCES = { 'divergence-shape': divergenceShape, kl: symmetricKl, beigi: beigiDistance };
const CONFIDENCE_DISTANCES = { d1: d1Distance, d2: d2Distance, d3: d3Distance };

/** Compares all the speech frames of two windows, with no background model. */
export function comparePlainly(
  name: keyof typeof PLAIN_DISTANCES,
  width: number,
  options: Regularization,
): FeatureComparer {
  return {
    width,
    keep: (features, out, column) => out.set(features, column),
    distance: (before, after, column) =>
      PLAIN_DISTANCES[name](before.frames(column, column + width), after.frames(column, column + width), options),
  };
}

/** Keeps each frame's likelihood beside it, and compares the windows' thirds by that confidence. */
export function compareByConfidence(
  name: keyof typeof CONFIDENCE_DISTANCES,
  background: Mixture,
  options: Regularization,
): FeatureComparer {
  const score = createMixtureScorer(background);
  const dimension = background.means[0].length;
  return {
    width: dimension + 1,
    keep(features, out, column) {
      out.set(features, column);
      out[column + dimension] = score(features);
    },
    distance(before, after, column) {
      const last = column + dimension;
      const [first, second] = [before, after].map((window) =>
        splitByConfidence(
          window.frames(column, last),
          window.frames(last, last + 1).map(([confidence]) => confidence),
        ),
      );
      return CONFIDENCE_DISTANCES[name](first, second, options);
    },
  };
}

/**
 * Compares the windows' MAP adaptations. Short windows of one voice also point apart, since they hold different sounds,
 * so the distance is weighted by the fourth root of their size: `t1 t2 / (t1 + t2)`, in seconds of speech.
 */
export function compareByAdaptation(comparer: SupervectorComparer): FeatureComparer {
  return {
    width: comparer.alignedLength,
    keep: (features, out, column) => comparer.align(features, out, column),
    distance(before, after, column) {
      const size = (FRAME_SECONDS * before.count * after.count) / (before.count + after.count);
      return comparer.distance(before, after, column) * size ** 0.25;
    },
  };
}
