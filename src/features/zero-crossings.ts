import type { Vector } from '../signal/vector.js';

/** How often the sign changes from one sample to the next. Zero counts as positive. */
export function zeroCrossings(frame: Vector): number {
  let count = 0;
  for (let i = 1; i < frame.length; i++) count += Number(frame[i] < 0) ^ Number(frame[i - 1] < 0);
  return count;
}

/** {@link zeroCrossings} per sample, from 0 to 1; 0 for an empty frame. */
export function zeroCrossingRate(frame: Vector): number {
  return zeroCrossings(frame) / Math.max(1, frame.length);
}
