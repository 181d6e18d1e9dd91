import { checkNumber } from '../checks.js';

/** How a sensitivity moves a threshold. */
export interface SensitivityOptions {
  /** From 0 to 1. A higher value lowers the threshold, and so finds more changes. The default, 0.5, leaves it alone. */
  sensitivity?: number;
  /** A sensitivity of 0 multiplies the threshold by this, and one of 1 divides it by this. The default is 2. */
  sensitivityRange?: number;
}

/**
 * Scales a threshold by a sensitivity, and turns a value into a confidence that does not depend on that sensitivity.
 * @example
 * ```ts
 * import { Sensitivity } from 'speaker-change/decision';
 *
 * const sensitivity = new Sensitivity({ sensitivity: 1 });
 * const threshold = 10 * sensitivity.scale;
 * console.log(threshold, sensitivity.confidence(10, threshold)); // 5 0.5
 * ```
 */
export class Sensitivity {
  /** The factor by which to multiply the threshold. */
  readonly scale: number;
  private readonly steepness: number;

  /**
   * @param options The sensitivity and its range. Other properties are passed over, so a scanner's options will do.
   * @param oddsAtRange The odds of a change for a value that just passes the threshold of sensitivity 0.
   */
  constructor(options: SensitivityOptions, oddsAtRange = 19) {
    const range = checkNumber('sensitivityRange', options.sensitivityRange ?? 2, 1.01, 1000);
    this.scale = range ** (1 - 2 * checkNumber('sensitivity', options.sensitivity ?? 0.5, 0, 1));
    this.steepness = Math.log(checkNumber('oddsAtRange', oddsAtRange, 1, 1e9)) / Math.log(range);
  }

  /**
   * The confidence that a value marks a change.
   * @param value The distance at the change, above 0.
   * @param threshold The threshold after scaling.
   * @returns A number from 0 to 1, which is 0.5 where the value equals the threshold before scaling.
   */
  confidence(value: number, threshold: number): number {
    return 1 / (1 + (Math.max(0, threshold) / this.scale / value) ** this.steepness);
  }
}
