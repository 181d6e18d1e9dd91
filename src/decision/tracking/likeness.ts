import { cosine, MASS } from '../../models/neural/tick.js';
import { TUNED } from './tuned.js';

/**
 * The cosine that two sums of ticks would have if both voices were heard at length. Short speech gives a noisy
 * embedding, which lowers its cosine with anything.
 */
export function likeness(a: Float32Array, b: Float32Array, measured: number = cosine(a, b)): number {
  const { noiseMass } = TUNED;
  return measured * Math.sqrt((1 + noiseMass / (a[MASS] + 2)) * (1 + noiseMass / (b[MASS] + 2)));
}
