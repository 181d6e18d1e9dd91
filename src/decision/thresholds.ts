import { checkInteger, checkNumber, checkOptions } from '../checks.js';

/** The settings of a {@link DynamicThreshold}. */
export interface DynamicThresholdOptions {
  /** The factor by which the mean is multiplied. */
  factor: number;
  /** The number of latest values that make the mean, which Wu et al. call `M`. The default is 20. */
  history?: number;
}

/**
 * A threshold that follows a curve, as a multiple of the mean of its latest values.
 * @example
 * ```ts
 * import { DynamicThreshold } from 'speaker-change/decision';
 *
 * const threshold = new DynamicThreshold({ factor: 2, history: 2 });
 * for (const value of [9, 1, 3]) threshold.push(value);
 * console.log(threshold.value); // 4
 * ```
 */
export class DynamicThreshold {
  private readonly factor: number;
  private readonly recent: Float64Array;
  private seen = 0;

  /** @param options The factor, and the length of the history. */
  constructor(options: DynamicThresholdOptions) {
    checkOptions('DynamicThreshold', options, ['factor', 'history']);
    this.factor = checkNumber('factor', options.factor, 0, 1e6);
    this.recent = new Float64Array(checkInteger('history', options.history ?? 20, 1, 10_000));
  }

  /** The threshold for the next value. At the start the mean is of the values there are; with none it is `Infinity`. */
  get value(): number {
    const count = Math.min(this.seen, this.recent.length);
    let sum = 0;
    for (let i = 0; i < count; i++) sum += this.recent[i];
    return count === 0 ? Infinity : (this.factor * sum) / count;
  }

  /**
   * Takes the next value of the curve.
   * @param value A finite number.
   */
  push(value: number): void {
    this.recent[this.seen++ % this.recent.length] = value;
  }
}
