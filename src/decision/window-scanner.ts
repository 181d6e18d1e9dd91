import { checkChoice, checkNumber, checkOptions } from '../checks.js';
import type { Reporter } from '../method.js';
import type { Vector } from '../signal/vector.js';
import { SCANNER_OPTIONS, type ScannerOptions, SpeechMemory } from './frame-window.js';
import { PeakDetector, type PeakOptions, resolveThresholds, type Threshold } from './peaks.js';
import { SegmentWriter } from './segment-writer.js';
import { Sensitivity } from './sensitivity.js';

/** Options of {@link WindowScanner}. */
export interface WindowScannerOptions extends ScannerOptions, PeakOptions {
  /**
   * `'abutting'`, the default, starts the second window where the first ends. `'overlapping'` starts it one step after
   * the first. Either way, a change is put at the end of the first.
   */
  windows?: 'abutting' | 'overlapping';
  /** The length of a window in seconds, pauses included. The default is 3. */
  windowSeconds?: number;
  /** Seconds from one pair of windows to the next. The default is 0.5. */
  stepSeconds?: number;
}

/** A step is skipped unless each window is speech for this share of its length. */
const MIN_SPEECH_SHARE = 0.25;

function scaled(threshold: Threshold, scale: number): Threshold {
  return typeof threshold === 'number' ? threshold * scale : { ...threshold, factor: threshold.factor * scale };
}

/**
 * Finds changes as Wu et al. do, with any distance and in fixed memory. Two windows slide along the stream, and the
 * peaks of their distance are the changes. A step is skipped unless a quarter of each window is speech. The scanner
 * reports the segments, the distances, and how far the stream is decided.
 * @example
 * ```ts
 * import type { Reporter } from 'speaker-change/core';
 * import { WindowScanner } from 'speaker-change/decision';
 * import { symmetricKl } from 'speaker-change/distances';
 *
 * const openScanner = (report: Reporter, frameSeconds: number) =>
 *   new WindowScanner(report, {
 *     frameSeconds,
 *     dimension: 13,
 *     distance: (before, after) => symmetricKl(before.frames(), after.frames(), { shrinkage: 0.3 }),
 *     threshold: { factor: 1.8, history: 20 },
 *   });
 * ```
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
  private written = 0;

  /**
   * @param report The reporter that the method's `open` was given.
   * @param options The distance, and how to decide.
   */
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
    this.writer = new SegmentWriter(report, { frameSeconds: this.frameSeconds });
  }

  /**
   * Takes the next frame.
   * @param frame Its features, which are copied, or `undefined` if it is not speech.
   */
  push(frame: Vector | undefined): void {
    if (frame) this.memory.add(frame, this.clock);
    this.counts[++this.clock % this.counts.length] = this.memory.count;
    const joint = this.clock - this.shift;
    if (joint < this.length || (joint - this.length) % this.step !== 0) return;
    this.compareAt(joint);
    this.writeUntil(joint);
    this.writer.settle(joint);
  }

  /** Reports what is left at the end of the stream. No change is found where the second window is not whole. */
  end(): void {
    this.writeUntil(this.clock);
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
    // Overlapping windows can peak after the last speech, where no turn begins.
    if (peak && isPending && this.written < memory.count) {
      this.writer.change(joint - this.step, this.sensitivity.confidence(peak.value, peak.threshold));
    }
    this.report.score(joint * this.frameSeconds, value);
  }

  private writeUntil(clock: number): void {
    const { memory } = this;
    while (this.written < memory.count && memory.clockOf(this.written) < clock) {
      this.writer.speech(memory.clockOf(this.written++));
    }
  }
}
