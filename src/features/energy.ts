import type { Vector } from '../signal/vector.js';

/** The level that {@link energyDb} gives to digital silence, and never goes below. */
export const SILENCE_DB = -200;

/** The mean of the squared samples; 0 for an empty frame. */
export function energy(frame: Vector): number {
  let sum = 0;
  for (let i = 0; i < frame.length; i++) sum += frame[i] * frame[i];
  return sum / Math.max(1, frame.length);
}

/** {@link energy} in decibels: 0 for a full-scale square wave, and at least {@link SILENCE_DB}. */
export function energyDb(frame: Vector): number {
  return Math.max(SILENCE_DB, 10 * Math.log10(energy(frame)));
}
