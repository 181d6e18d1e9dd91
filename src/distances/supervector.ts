import { checkBothFrames } from '../models/frame-set.js';
import { type AdaptationOptions, resolveRelevance } from '../models/map.js';
import { checkMixture, type Mixture } from '../models/mixture.js';
import { ALIGNMENT_LENGTH, PackedMixture, type RingWindow } from '../models/packed-mixture.js';
import type { Frames, Vector } from '../signal/vector.js';

function cosineDistance(cosine: number): number {
  return Number.isNaN(cosine) ? 0 : Math.min(2, Math.max(0, 1 - cosine));
}

/**
 * Measures whether two sets of frames pull a background model in the same direction. MAP adaptation shifts each of its
 * means, and the shifts, scaled by `√(weight / variance)`, form a supervector. The distance is 1 minus the cosine
 * between the two supervectors. Each frame adapts only its three likeliest components. This is equation 10 in
 * docs/ubm.md.
 * @param first Frames in an array of shape `[frames][dimension]`.
 * @param second Other frames of the same dimension.
 * @param background The background model, of the same dimension.
 * @param options The relevance of MAP adaptation.
 * @returns A distance from 0 to 2. It is 0 on equal input, and if one side shifts nothing.
 * @example
 * ```ts
 * import { supervectorDistance } from 'speaker-change/distances';
 *
 * const first = [[0, 1], [2, 0], [1, 3], [3, 2]];
 * const second = [[4, 0], [9, 1], [6, 5], [5, 2]];
 * const background = { weights: [0.5, 0.5], means: [[0, 0], [5, 3]], variances: [[4, 4], [4, 4]] };
 * console.log(supervectorDistance(first, second, background).toFixed(2)); // 1.17
 * ```
 */
export function supervectorDistance(
  first: Frames,
  second: Frames,
  background: Mixture,
  options: AdaptationOptions = {},
): number {
  checkBothFrames('supervectorDistance', first, second);
  const mixture = new PackedMixture(checkMixture('background', background));
  return cosineDistance(mixture.cosineOfFrames(first, second, resolveRelevance('supervectorDistance', options)));
}

/**
 * Computes {@link supervectorDistance} in a scanner, where each frame is scored once and then compared many times. It
 * keeps nothing between calls, so streams can share one.
 * @example
 * ```ts
 * import { shippedBackgroundModels } from 'speaker-change/background-models';
 * import { TurnScanner } from 'speaker-change/decision';
 * import { SupervectorComparer } from 'speaker-change/distances';
 * import { createUbmFeatures, scanningMethod, UBM_FRONT_END } from 'speaker-change/methods';
 *
 * const comparer = new SupervectorComparer(shippedBackgroundModels().mfcc);
 * const cepstrum = createUbmFeatures('mfcc');
 * const method = scanningMethod({
 *   frontEnd: UBM_FRONT_END,
 *   features: (frame) => comparer.align(cepstrum(frame)),
 *   openScanner: (report, frameSeconds) =>
 *     new TurnScanner(report, {
 *       frameSeconds,
 *       dimension: comparer.alignedLength,
 *       distance: (before, after) => comparer.distance(before, after),
 *       threshold: 0.9,
 *     }),
 * });
 * ```
 */
export class SupervectorComparer {
  /** The number of values in an aligned frame: the frame itself, then the index and posterior of three components. */
  readonly alignedLength: number;
  private readonly mixture: PackedMixture;
  private readonly relevance: number;

  /**
   * @param background The background model.
   * @param options The relevance of MAP adaptation.
   */
  constructor(background: Mixture, options: AdaptationOptions = {}) {
    this.mixture = new PackedMixture(checkMixture('background', background));
    this.relevance = resolveRelevance('SupervectorComparer', options);
    this.alignedLength = this.mixture.dimension + ALIGNMENT_LENGTH;
  }

  /**
   * Aligns a frame with the background model, by finding its three likeliest components.
   * @param frame As many values as a mean of the background model has.
   * @param out Receives {@link alignedLength} values. It may be longer, so that it can hold other features too.
   * @param column The index in `out` at which they begin.
   * @returns `out`.
   */
  align(frame: Vector, out: Float32Array = new Float32Array(this.alignedLength), column = 0): Float32Array {
    this.checkRoom(out.length, column);
    this.mixture.align(frame, out, column);
    return out;
  }

  /**
   * Compares two windows of aligned frames.
   * @param first A window of a scanner.
   * @param second Another window of the same scanner.
   * @param column The index in each frame at which the aligned values begin.
   * @returns A distance from 0 to 2.
   */
  distance(first: RingWindow, second: RingWindow, column = 0): number {
    if (!ArrayBuffer.isView(first.values) || first.values !== second.values) {
      throw new TypeError('first and second must be windows of one scanner; supervectorDistance takes frames');
    }
    this.checkRoom(first.dimension, column);
    return cosineDistance(this.mixture.cosineOfWindows(first, second, column, this.relevance));
  }

  private checkRoom(length: number, column: number): void {
    if (!(column >= 0 && column + this.alignedLength <= length)) {
      throw new RangeError(
        `an aligned frame needs ${this.alignedLength} values from column ${column}, got ${length} in all`,
      );
    }
  }
}
