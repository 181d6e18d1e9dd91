import { TUNE } from './tune.js';

/**
 * The cosine that two voices would have if both were heard at length. Short speech gives a noisy embedding, which
 * lowers its cosine with anything.
 */
export function likeness(cosine: number, massA: number, massB: number): number {
  return cosine * Math.sqrt((1 + TUNE.noise / (massA + 2)) * (1 + TUNE.noise / (massB + 2)));
}
