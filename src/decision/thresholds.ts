import { checkInteger, checkNumber, checkOptions } from '../checks.js';

export interface DynamicThresholdOptions {
  /** What the mean is multiplied by. */
  factor: number;
  /** How many of the latest values make the mean: the paper's `M`. Default 20. */
  history?: number;
}

/** A threshold that follows a curve: a multiple of the mean of its latest values. */
export class DynamicThreshold {
  private readonly factor: number;
  private readonly recent: Float64Array;
  private seen = 0;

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

  /** Takes the next value of the curve. */
  push(value: number): void {
    this.recent[this.seen++ % this.recent.length] = value;
  }
}
