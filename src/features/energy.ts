import type { Vector } from '../signal/vector.js';

/** The level that {@link energyDb} gives to digital silence, and never goes below. */
export const SILENCE_DB = -200;

/**
 * Measures the energy of a frame.
 * @param frame The samples.
 * @returns The mean of their squares, or 0 for an empty frame.
 * @example
 * ```ts
 * import { energy } from 'speaker-change/features';
 *
 * console.log(energy([0.5, -0.5])); // 0.25
 * ```
 */
export function energy(frame: Vector): number {
  let sum = 0;
  for (let i = 0; i < frame.length; i++) sum += frame[i] * frame[i];
  return sum / Math.max(1, frame.length);
}

/**
 * Measures the {@link energy} of a frame in decibels.
 * @param frame The samples, with full scale at ±1.
 * @returns 0 for a full-scale square wave, and never less than {@link SILENCE_DB}.
 * @example
 * ```ts
 * import { energyDb } from 'speaker-change/features';
 *
 * console.log(energyDb([0.1, -0.1]).toFixed(1)); // -20.0
 * ```
 */
export function energyDb(frame: Vector): number {
  return Math.max(SILENCE_DB, 10 * Math.log10(energy(frame)));
}
