import { checkChoice, checkNumber, checkOptions } from '../checks.js';
import type { Reporter } from '../method.js';
import type { Vector } from '../signal/vector.js';
import { SCANNER_OPTIONS, type ScannerOptions, SpeechMemory } from './frame-window.js';
import { PeakDetector, type PeakOptions, resolveThresholds, type Threshold } from './peaks.js';
import { SegmentWriter } from './segment-writer.js';
import { Sensitivity } from './sensitivity.js';

export interface WindowScannerOptions extends ScannerOptions, PeakOptions {
  /**
   * `'abutting'`, the default, starts the second window where the first ends. `'overlapping'` starts it one step after
   * the first. Either way, a change is put at the end of the first.
   */
  windows?: 'abutting' | 'overlapping';
  /** By the clock, pauses included. Default 3. */
  windowSeconds?: number;
  /** Default 0.5. */
  stepSeconds?: number;
}

/** A step is skipped unless each window is speech for this share of its length. */
const MIN_SPEECH_SHARE = 0.25;

function scaled(threshold: Threshold, scale: number): Threshold {
  return typeof threshold === 'number' ? threshold * scale : { ...threshold, factor: threshold.factor * scale };
}

/**
 * Finds changes as Wu et al. do, with any distance and in fixed memory: two windows slide along the clock, and the peaks
 * of their distance are the changes. It reports the segments, the distances as the curve, and what is settled.
 */
export class WindowScanner {
  private readonly frameSeconds: number;
  /** In frames: a window, a step, and how much later than the first window the second ends. */
  private readonly length: number;
  private readonly step: number;
  private readonly shift: number;
  private readonly sensitivity: Sensitivity;
  private readonly peaks: PeakDetector;
  private readonly memory: SpeechMemory;
  /** For each recent frame, how many speech frames came before it. */
  private readonly counts: Float64Array;
  private readonly writer: SegmentWriter;
  private clock = 0;
  /** Whether the step before gave a distance, which may yet prove to be a peak. */
  private isPending = false;
  /** The next speech frame to be given to the writer. */
  private told = 0;

  constructor(
    private readonly report: Reporter,
    options: WindowScannerOptions,
  ) {
    const own = ['threshold', 'rise', 'windows', 'windowSeconds', 'stepSeconds'];
    checkOptions('WindowScanner', options, [...SCANNER_OPTIONS, ...own]);
    this.frameSeconds = checkNumber('frameSeconds', options.frameSeconds, 0.001, 0.1);
    const windowSeconds = checkNumber('windowSeconds', options.windowSeconds ?? 3, 0.5, 60);
    const stepSeconds = checkNumber('stepSeconds', options.stepSeconds ?? 0.5, 0.025, windowSeconds);
    const windows = checkChoice('windows', options.windows ?? 'abutting', ['abutting', 'overlapping']);
    this.length = Math.round(windowSeconds / this.frameSeconds);
    this.step = Math.max(1, Math.round(stepSeconds / this.frameSeconds));
    this.shift = windows === 'abutting' ? this.length : this.step;
    this.sensitivity = new Sensitivity(options);
    const { threshold, rise } = resolveThresholds(options);
    const { scale } = this.sensitivity;
    this.peaks = new PeakDetector({ threshold: scaled(threshold, scale), rise: scaled(rise, scale) });
    this.counts = new Float64Array(this.length + this.shift + 1);
    this.memory = new SpeechMemory(options, this.length + this.shift + 2 * this.step);
    this.writer = new SegmentWriter(report, this.frameSeconds);
  }

  /** Takes the next frame: its features, which are copied, or `undefined` if it is not speech. */
  push(frame: Vector | undefined): void {
    if (frame) this.memory.add(frame, this.clock);
    this.counts[++this.clock % this.counts.length] = this.memory.count;
    const joint = this.clock - this.shift;
    if (joint < this.length || (joint - this.length) % this.step !== 0) return;
    this.compareAt(joint);
    this.tellUntil(joint);
    this.writer.settle(joint);
  }

  /** Reports what is left. No change is found where the second window is not whole. */
  end(): void {
    this.tellUntil(this.clock);
    this.writer.close();
  }

  private speechBefore(clock: number): number {
    return this.counts[clock % this.counts.length];
  }

  private compareAt(joint: number): void {
    const { length, memory, isPending } = this;
    const beforeStart = this.speechBefore(joint - length);
    const beforeEnd = this.speechBefore(joint);
    const afterStart = this.speechBefore(this.clock - length);
    this.isPending = Math.min(beforeEnd - beforeStart, memory.count - afterStart) >= MIN_SPEECH_SHARE * length;
    if (!this.isPending) return;
    const value = memory.compare(beforeStart, beforeEnd, afterStart, memory.count);
    const peak = this.peaks.push(value);
    if (peak && isPending) {
      this.writer.change(joint - this.step, this.sensitivity.confidence(peak.value, peak.threshold));
    }
    this.report.score(joint * this.frameSeconds, value);
  }

  private tellUntil(clock: number): void {
    const { memory } = this;
    while (this.told < memory.count && memory.clockOf(this.told) < clock) {
      this.writer.speech(memory.clockOf(this.told++));
    }
  }
}
