/**
 * The logistic function, `1 / (1 + exp(−x))`.
 * @param x Any number, such as log-odds.
 * @returns A number from 0 to 1.
 * @example
 * ```ts
 * import { sigmoid } from 'speaker-change/distances';
 *
 * console.log(sigmoid(0)); // 0.5
 * ```
 */
export function sigmoid(x: number): number {
  return 1 / (1 + Math.exp(-x));
}
