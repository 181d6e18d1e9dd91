import { checkFinite, checkFrames, checkLength, type Frames, type Vector } from '../signal/vector.js';

/** The frames of a window in thirds, by how likely a background model finds them. */
export interface ConfidenceSplit {
  /** The most likely third. */
  reliable: Frames;
  doubtful: Frames;
  /** The least likely third. */
  unreliable: Frames;
}

/**
 * Ranks at least three frames by confidence, and splits them into thirds. Frames that are left over go to the
 * doubtful; of equally confident ones the earlier ranks higher.
 * @example `splitByConfidence(frames, logLikelihoods(backgroundModel, frames))`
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
