import { checkNumber, checkOptions } from '../checks.js';
import { type Reporter, speakerLabel } from '../method.js';

/** Options of {@link SegmentWriter}. */
export interface SegmentWriterOptions {
  /** Seconds from one frame to the next. */
  frameSeconds: number;
  /** A pause of this many seconds ends a segment. The default is 0.5. */
  gapSeconds?: number;
}

/**
 * Turns a method's decisions about frames into its reports of segments. Frames are numbered from 0, pauses included,
 * and must be given in order. All three scanners report through it.
 * @example
 * ```ts
 * import type { Reporter } from 'speaker-change/core';
 * import { SegmentWriter } from 'speaker-change/decision';
 *
 * declare const report: Reporter;
 * const writer = new SegmentWriter(report, { frameSeconds: 0.02 });
 * writer.speech(50, 100); // S1 speaks from 1 to 3 s
 * writer.change(160, 0.9);
 * writer.speech(160, 40); // S2 speaks from 3.2 to 4 s
 * writer.close();
 * ```
 */
export class SegmentWriter {
  private readonly frameSeconds: number;
  private readonly gapSeconds: number;
  private turn = 0;
  private speaker = speakerLabel(0);
  private isOpen = false;
  /** The frame after the open segment's last speech; `Infinity` while it has none. */
  private speechEnd = Infinity;

  /**
   * @param report The reporter that the method's `open` was given.
   * @param options The frame rate, and the pause that ends a segment.
   */
  constructor(
    private readonly report: Reporter,
    options: SegmentWriterOptions,
  ) {
    checkOptions('SegmentWriter', options, ['frameSeconds', 'gapSeconds']);
    this.frameSeconds = checkNumber('frameSeconds', options.frameSeconds, 0.001, 1);
    this.gapSeconds = checkNumber('gapSeconds', options.gapSeconds ?? 0.5, Number.MIN_VALUE, Infinity);
  }

  /**
   * Gives frames of speech to the present speaker.
   * @param frame The number of the first of them.
   * @param count How many there are.
   */
  speech(frame: number, count = 1): void {
    this.closeAfterGap(frame);
    if (!this.isOpen) this.open(frame, 0);
    this.speechEnd = frame + count;
  }

  /**
   * Begins a new turn.
   * @param frame The number of the frame at which it begins.
   * @param confidence The confidence that the speaker has changed, from 0 to 1.
   * @param speaker The new speaker's label. By default each turn gets the next of `S1`, `S2` and so on.
   */
  change(frame: number, confidence: number, speaker: string = speakerLabel(++this.turn)): void {
    this.close();
    this.speaker = speaker;
    this.open(frame, confidence);
  }

  /**
   * Reports how far the stream is decided, and ends the open segment if its pause is long enough by then.
   * @param frame No later call will concern a frame before this one.
   */
  settle(frame: number): void {
    this.closeAfterGap(frame);
    this.report.settle(Math.min(frame, this.speechEnd) * this.frameSeconds);
  }

  /** Ends the open segment where its speech ended. */
  close(): void {
    if (this.speechEnd === Infinity) return;
    this.report.stop(this.speechEnd * this.frameSeconds);
    this.isOpen = false;
    this.speechEnd = Infinity;
  }

  private open(frame: number, confidence: number): void {
    this.report.start(frame * this.frameSeconds, this.speaker, confidence);
    this.isOpen = true;
  }

  private closeAfterGap(frame: number): void {
    if ((frame - this.speechEnd) * this.frameSeconds >= this.gapSeconds) this.close();
  }
}
