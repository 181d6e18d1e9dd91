import { checkFinite, checkFrames, checkLength, type Frames, type Vector } from '../signal/vector.js';
import { describeSet } from './frame-set.js';

/** The frames of a window in thirds, by how likely a background model finds them. */
export interface ConfidenceSplit {
  /** The most likely third. */
  reliable: Frames;
  /** The middle third, with any frames that are left over. */
  doubtful: Frames;
  /** The least likely third. */
  unreliable: Frames;
}

/**
 * Ranks frames by confidence and splits them into thirds, as Wu et al. do for their distances D1, D2 and D3. Of two
 * equally confident frames, the earlier ranks higher.
 * @param frames At least three vectors.
 * @param confidences One number for each frame, usually its log-likelihood under a background model.
 * @returns The same vectors, in three lists that each run from the most confident to the least.
 * @example
 * ```ts
 * import { logLikelihoods, splitByConfidence } from 'speaker-change/models';
 *
 * const background = { weights: [1], means: [[0]], variances: [[1]] };
 * const frames = [[3], [0], [1]];
 * const { reliable, unreliable } = splitByConfidence(frames, logLikelihoods(background, frames));
 * console.log(reliable[0][0], unreliable[0][0]); // 0 3
 * ```
 */
export function splitByConfidence(frames: Frames, confidences: Vector): ConfidenceSplit {
  checkFrames('frames', frames);
  if (frames.length < 3) throw new RangeError(`frames must hold at least 3 vectors to split, got ${frames.length}`);
  checkFinite('confidences', confidences);
  checkLength('confidences', confidences, frames.length);
  const ranked = frames
    .map((_, i) => i)
    .sort((a, b) => confidences[b] - confidences[a])
    .map((i) => frames[i]);
  const third = Math.floor(frames.length / 3);
  return { reliable: ranked.slice(0, third), doubtful: ranked.slice(third, -third), unreliable: ranked.slice(-third) };
}

/** Refuses all but a result of {@link splitByConfidence}. */
export function checkSplit(owner: string, name: string, split: ConfidenceSplit): void {
  if (!Array.isArray((split as ConfidenceSplit | undefined)?.reliable)) {
    throw new TypeError(`${owner} compares results of splitByConfidence, but ${name} is ${describeSet(split)}`);
  }
}
