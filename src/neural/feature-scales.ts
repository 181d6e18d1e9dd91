import type { Cluster } from './piece.js';

/** An amount on a scale of about unit size. It stops counting at `most`, past which the training data holds few. */
export function amount(value: number, most: number): number {
  return Math.log(1 + Math.min(value, most)) / 2 - 1;
}

/** A cosine on a scale that spreads out the values near 1, where the decisions lie. */
export function closeness(cosine: number): number {
  return -Math.log(1.03 - Math.min(1, cosine)) - 1;
}

/** A difference of levels, in natural logarithms of power, on a scale of about unit size. It stops counting at 30 dB. */
export function levelStep(difference: number): number {
  return Math.max(-7, Math.min(7, difference)) / 2.5;
}

/** How nearly a cluster was merged with its most similar neighbour, on a scale of about unit size. */
export function mergeDoubt({ mergeLogOdds }: Cluster): number {
  return Math.max(-8, mergeLogOdds) / 3 + 1;
}
