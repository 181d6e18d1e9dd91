import { checkNumber, checkOptions } from '../checks.js';
import type { Reporter } from '../method.js';
import type { Vector } from '../signal/vector.js';
import { SCANNER_OPTIONS, type ScannerOptions, SpeechMemory } from './frame-window.js';
import { SegmentWriter } from './segment-writer.js';
import { Sensitivity } from './sensitivity.js';

/** Options of {@link TurnScanner}. */
export interface TurnScannerOptions extends ScannerOptions {
  /** The distance above which the speaker has changed. */
  threshold: number;
  /** The most seconds of the present turn's speech that are compared. The default is 10. */
  beforeSeconds?: number;
  /** The most seconds of new speech that they are compared with. A decision waits for them. The default is 2. */
  afterSeconds?: number;
  /** Seconds between the points that are tried while speech goes on without a pause. The default is 0.4. */
  stepSeconds?: number;
  /** The factor on the distance after a pause of 2 s or more. A shorter pause earns less. The default is 1.5. */
  pauseBoost?: number;
}

const SECONDS = {
  /** Speech after a pause this long is tried as the start of a turn. Less sound between two pauses is a click. */
  pause: 0.1,
  /** Each side needs this much speech. */
  side: 0.3,
  /** The new speech is not followed across a pause this long, because the turn may end there. */
  longPause: 0.6,
  /** The pause that earns the whole boost. */
  fullPause: 2,
  /** A point is a change if none in this much of the speech after it scores higher. */
  peak: 1,
};

/**
 * Finds changes with any distance, in fixed memory. Wherever speech resumes, and at steps in between, it compares the
 * turn so far with the speech that follows. The distance is raised after a pause, since people take turns at pauses. A
 * point above the threshold begins a new turn, unless one in the next second of speech scores higher. The scanner
 * reports the segments, the scores, and how far the stream is decided.
 * @example
 * ```ts
 * import type { Reporter } from 'speaker-change/core';
 * import { TurnScanner } from 'speaker-change/decision';
 * import { symmetricKl } from 'speaker-change/distances';
 *
 * const openScanner = (report: Reporter, frameSeconds: number) =>
 *   new TurnScanner(report, {
 *     frameSeconds,
 *     dimension: 13,
 *     distance: (before, after) => symmetricKl(before.frames(), after.frames(), { shrinkage: 0.3 }),
 *     threshold: 12,
 *   });
 * ```
 */
export class TurnScanner {
  private readonly frameSeconds: number;
  /** Durations in frames. */
  private readonly frames: Record<keyof typeof SECONDS | 'before' | 'after' | 'step', number>;
  private readonly pauseBoost: number;
  private readonly sensitivity: Sensitivity;
  private readonly threshold: number;
  private readonly memory: SpeechMemory;
  private readonly writer: SegmentWriter;
  /** Frames so far, pauses included. */
  private clock = 0;
  // The rest are numbers of speech frames.
  /** The first of the sound now, and the first that may yet prove to be a click. */
  private soundStart = 0;
  private confirmed = 0;
  /** The next to be tried as a change, and the latest that was. */
  private next = 0;
  private tried = 0;
  private turnStart = 0;
  /** The best point so far of a change that is not yet reported, or −1. */
  private best = -1;
  private bestValue = 0;
  /** The next to be given to the writer. */
  private written = 0;

  /**
   * @param report The reporter that the method's `open` was given.
   * @param options The distance, and how to decide.
   */
  constructor(
    private readonly report: Reporter,
    options: TurnScannerOptions,
  ) {
    const own = ['threshold', 'beforeSeconds', 'afterSeconds', 'stepSeconds', 'pauseBoost'];
    checkOptions('TurnScanner', options, [...SCANNER_OPTIONS, ...own]);
    this.frameSeconds = checkNumber('frameSeconds', options.frameSeconds, 0.001, 0.1);
    const frames = (seconds: number): number => Math.max(1, Math.round(seconds / this.frameSeconds));
    this.frames = {
      pause: frames(SECONDS.pause),
      side: frames(SECONDS.side),
      longPause: frames(SECONDS.longPause),
      fullPause: frames(SECONDS.fullPause),
      peak: frames(SECONDS.peak),
      before: frames(checkNumber('beforeSeconds', options.beforeSeconds ?? 10, 1, 60)),
      after: frames(checkNumber('afterSeconds', options.afterSeconds ?? 2, 0.5, 60)),
      step: frames(checkNumber('stepSeconds', options.stepSeconds ?? 0.4, 0.025, 60)),
    };
    this.pauseBoost = checkNumber('pauseBoost', options.pauseBoost ?? 1.5, 1, 1000);
    this.sensitivity = new Sensitivity(options);
    this.threshold = this.sensitivity.scale * checkNumber('threshold', options.threshold, 0, Infinity);
    this.memory = new SpeechMemory(options, this.frames.before + this.frames.after + this.frames.pause + 2);
    this.writer = new SegmentWriter(report, { frameSeconds: this.frameSeconds });
  }

  /**
   * Takes the next frame.
   * @param frame Its features, which are copied, or `undefined` if it is not speech.
   */
  push(frame: Vector | undefined): void {
    const { memory, frames } = this;
    if (frame) {
      memory.add(frame, this.clock);
      if (memory.count - this.soundStart >= frames.pause) this.confirmed = memory.count;
    } else if (memory.count > this.soundStart && this.clock - memory.clockOf(memory.count - 1) >= frames.pause) {
      this.soundStart = memory.count = this.confirmed;
    }
    this.clock++;
    this.advance();
  }

  /** Reports what is left at the end of the stream. */
  end(): void {
    this.memory.count = this.confirmed;
    this.clock += this.frames.longPause;
    this.advance();
    this.writer.close();
  }

  /** When a speech frame was heard, or the earliest that it can be. */
  private clockOf(index: number): number {
    return index < this.memory.count ? this.memory.clockOf(index) : this.clock;
  }

  private pauseBefore(index: number): number {
    return index > 0 ? this.clockOf(index) - this.clockOf(index - 1) - 1 : 0;
  }

  private advance(): void {
    const { frames } = this;
    for (; ; this.next++) {
      const pause = this.pauseBefore(this.next);
      if (this.best >= 0 && (this.next - this.best > frames.peak || pause >= frames.longPause)) this.commit();
      if (this.next === this.confirmed) break;
      if (pause < frames.pause && this.next - this.tried < frames.step) continue;
      const end = this.endOfSpeechAfter(this.next);
      if (end < 0) break;
      this.tryChange(this.next, end, pause);
    }
    this.writeUntil(this.best >= 0 ? this.best : this.next);
    this.writer.settle(this.clockOf(this.written));
  }

  /** Where the speech that is compared from this point on ends, or −1 if that is not known yet. */
  private endOfSpeechAfter(point: number): number {
    const { frames, confirmed } = this;
    const isPaused = this.pauseBefore(confirmed) >= frames.longPause;
    if (confirmed - point < frames.after && !isPaused) return -1;
    let end = point + 1;
    while (end - point < frames.after && this.pauseBefore(end) < frames.longPause) end++;
    return end;
  }

  private tryChange(point: number, end: number, pause: number): void {
    const { frames } = this;
    this.tried = point;
    if (point - this.turnStart < frames.side || end - point < frames.side) return;
    const distance = this.memory.compare(Math.max(this.turnStart, point - frames.before), point, point, end);
    const value =
      distance * this.pauseBoost ** (pause < frames.pause ? 0 : Math.sqrt(Math.min(1, pause / frames.fullPause)));
    this.report.score(this.clockOf(point) * this.frameSeconds, value);
    if (value <= (this.best >= 0 ? this.bestValue : this.threshold)) return;
    this.best = point;
    this.bestValue = value;
  }

  private commit(): void {
    this.writeUntil(this.best);
    this.writer.change(this.clockOf(this.best), this.sensitivity.confidence(this.bestValue, this.threshold));
    this.turnStart = this.best;
    this.best = -1;
  }

  private writeUntil(index: number): void {
    while (this.written < index) this.writer.speech(this.clockOf(this.written++));
  }
}
