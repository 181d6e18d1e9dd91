import { checkNumber, checkOptions } from '../checks.js';
import { checkFinite, type Vector } from '../signal/vector.js';
import { DynamicThreshold, type DynamicThresholdOptions } from './thresholds.js';

/** A fixed number, or the settings of a {@link DynamicThreshold}. */
export type Threshold = number | DynamicThresholdOptions;

/** The two thresholds on a peak. */
export interface PeakOptions {
  /** The value `Th` that a peak must exceed. The default is the paper's: 1.8 times the mean of the 20 values before. */
  threshold?: Threshold;
  /**
   * The height `θ` by which a peak must exceed the local minimum to its left. A dynamic one follows the mean of those
   * minima. The default is 0 if `threshold` is fixed, and otherwise the paper's factor of 1.2 over the same history.
   */
  rise?: Threshold;
}

/** A peak of a curve. */
export interface Peak {
  /** Its index in the curve, from 0. */
  index: number;
  /** The value of the curve there. */
  value: number;
  /** The threshold that it exceeded. */
  threshold: number;
}

function checkThreshold(name: string, threshold: Threshold): Threshold {
  if (typeof threshold !== 'object') return checkNumber(name, threshold, -Infinity, Infinity);
  checkOptions(name, threshold, ['factor', 'history']);
  checkNumber(`${name}.factor`, threshold.factor, 0, 1000);
  return threshold;
}

/** Checks both thresholds, and fills in their defaults. */
export function resolveThresholds(options: PeakOptions): Required<PeakOptions> {
  const threshold = checkThreshold('threshold', options.threshold ?? { factor: 1.8 });
  const rise = options.rise ?? (typeof threshold === 'number' ? 0 : { ...threshold, factor: 1.2 });
  return { threshold, rise: checkThreshold('rise', rise) };
}

type RunningThreshold = Pick<DynamicThreshold, 'value' | 'push'>;

function openThreshold(threshold: Threshold): RunningThreshold {
  return typeof threshold === 'number' ? { value: threshold, push: () => {} } : new DynamicThreshold(threshold);
}

/**
 * Finds the peaks of a curve as it grows, by the three conditions of Wu et al.: `D[i] − leftMin[i] > θ[i]`,
 * `D[i] > D[i + 1]` and `D[i] > Th[i]`. `leftMin[i]` is the nearest local minimum to the left of `i`. These are
 * equation 8 in docs/ubm.md.
 * @example
 * ```ts
 * import { PeakDetector } from 'speaker-change/decision';
 *
 * const detector = new PeakDetector({ threshold: 3 });
 * const peaks = [1, 5, 2].map((value) => detector.push(value));
 * console.log(peaks[2]?.index, peaks[2]?.value); // 1 5
 * ```
 */
export class PeakDetector {
  private readonly threshold: RunningThreshold;
  private readonly rise: RunningThreshold;
  private index = -1;
  private latest = Infinity;
  private leftMinimum = Infinity;

  /** @param options The two thresholds. */
  constructor(options: PeakOptions = {}) {
    checkOptions('peak detection', options, ['threshold', 'rise']);
    const { threshold, rise } = resolveThresholds(options);
    this.threshold = openThreshold(threshold);
    this.rise = openThreshold(rise);
  }

  /**
   * Takes the next value of the curve.
   * @param next A finite number.
   * @returns The value before it, if that has now proved to be a peak.
   */
  push(next: number): Peak | undefined {
    checkNumber('each value', next, -Number.MAX_VALUE, Number.MAX_VALUE);
    const { index, latest: value, leftMinimum } = this;
    let peak: Peak | undefined;
    if (index >= 0) {
      const threshold = this.threshold.value;
      if (value - leftMinimum > this.rise.value && value > next && value > threshold) {
        peak = { index, value, threshold };
      }
      this.threshold.push(value);
      this.rise.push(leftMinimum);
    }
    if (next < value) this.leftMinimum = next;
    this.latest = next;
    this.index++;
    return peak;
  }
}

/**
 * Finds the peaks of a whole curve, as a {@link PeakDetector} does. Its first and last values are never peaks.
 * @param values The curve, of finite numbers.
 * @param options The two thresholds.
 * @returns The indices of the peaks, in order.
 * @example
 * ```ts
 * import { findPeaks } from 'speaker-change/decision';
 *
 * console.log(...findPeaks([1, 1, 4, 1, 2, 1, 9, 1])); // 2 6
 * ```
 */
export function findPeaks(values: Vector, options?: PeakOptions): number[] {
  checkFinite('values', values);
  const detector = new PeakDetector(options);
  return Array.from(values).flatMap((value) => detector.push(value)?.index ?? []);
}
