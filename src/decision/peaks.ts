import { checkNumber, checkOptions } from '../checks.js';
import { checkFinite, type Vector } from '../signal/vector.js';
import { DynamicThreshold, type DynamicThresholdOptions } from './thresholds.js';

/** A fixed number, or the settings of a {@link DynamicThreshold}. */
export type Threshold = number | DynamicThresholdOptions;

export interface PeakOptions {
  /** `Th`, which a peak must exceed. Default the paper's: 1.8 times the mean of the 20 values before. */
  threshold?: Threshold;
  /**
   * `θ`, by more than which a peak must stand above the local minimum to its left. A dynamic one follows those minima.
   * Default 0 beside a fixed `threshold`, otherwise the paper's factor of 1.2 over the same history.
   */
  rise?: Threshold;
}

export interface Peak {
  /** Its place in the curve, from 0. */
  index: number;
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
 * `D[i] > D[i + 1]` and `D[i] > Th[i]`. `leftMin[i]` is the foot of the rise that leads to `i`.
 */
export class PeakDetector {
  private readonly threshold: RunningThreshold;
  private readonly rise: RunningThreshold;
  private index = -1;
  private latest = Infinity;
  private leftMinimum = Infinity;

  constructor(options: PeakOptions = {}) {
    checkOptions('peak detection', options, ['threshold', 'rise']);
    const { threshold, rise } = resolveThresholds(options);
    this.threshold = openThreshold(threshold);
    this.rise = openThreshold(rise);
  }

  /** Takes the next value, and returns the value before it if that has now proved to be a peak. */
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

/** The indices of the peaks that a {@link PeakDetector} finds in a whole curve. Its two ends are never peaks. */
export function findPeaks(values: Vector, options?: PeakOptions): number[] {
  checkFinite('values', values);
  const detector = new PeakDetector(options);
  return Array.from(values).flatMap((value) => detector.push(value)?.index ?? []);
}
