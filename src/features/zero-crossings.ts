import type { Vector } from '../signal/vector.js';

/**
 * Counts the changes of sign from one sample to the next. Zero counts as positive.
 * @param frame The samples.
 * @returns A whole number below the length of the frame.
 * @example
 * ```ts
 * import { zeroCrossings } from 'speaker-change/features';
 *
 * console.log(zeroCrossings([1, -1, -1, 0])); // 2
 * ```
 */
export function zeroCrossings(frame: Vector): number {
  let count = 0;
  for (let i = 1; i < frame.length; i++) count += Number(frame[i] < 0) ^ Number(frame[i - 1] < 0);
  return count;
}

/**
 * Divides the {@link zeroCrossings} of a frame by its length, as librosa does.
 * @param frame The samples.
 * @returns Crossings per sample, from 0 to 1, or 0 for an empty frame.
 * @example
 * ```ts
 * import { zeroCrossingRate } from 'speaker-change/features';
 *
 * console.log(zeroCrossingRate([1, -1, -1, 0])); // 0.5
 * ```
 */
export function zeroCrossingRate(frame: Vector): number {
  return zeroCrossings(frame) / Math.max(1, frame.length);
}
