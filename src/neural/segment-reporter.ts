import type { Reporter } from '../method.js';
import { sigmoid } from '../models/sigmoid.js';
import { FRAME_SECONDS } from './frame.js';
import { SETTINGS } from './settings.js';

/** An overlap ends after this many frames without it. */
const OVERLAP_GAP = 3;
/** An overlap is reported in parts of at most this many frames, 5 s, since nothing is settled while it lasts. */
const LONGEST_OVERLAP = 62;

/** Turns the committed frames into a method's reports. */
export class SegmentReporter {
  private speaker?: string;
  private isOpen = false;
  private spokenUntil = 0;
  private overlap?: { start: number; end: number; speaker: string };

  constructor(private readonly report: Reporter) {}

  /**
   * Takes the next frame.
   * @param speaker Who holds the floor in it, if anybody speaks.
   * @param second Who else speaks in it.
   * @param changeLogOdds That the speaker changes near it.
   */
  push(index: number, speaker: string | undefined, second: string | undefined, changeLogOdds: number): void {
    const time = index * FRAME_SECONDS;
    const isChange = speaker !== undefined && speaker !== this.speaker;
    const { overlap } = this;
    if (overlap) {
      const isOver = index - overlap.end >= OVERLAP_GAP || index - overlap.start >= LONGEST_OVERLAP;
      if (isOver || isChange || (second !== undefined && second !== overlap.speaker)) this.endOverlap();
    }
    if (index > this.spokenUntil && (isChange || index - this.spokenUntil >= SETTINGS.segmentGap)) this.end();
    this.report.score(time, sigmoid(changeLogOdds));
    if (speaker !== undefined) {
      if (isChange || !this.isOpen) this.report.start(time, speaker, sigmoid(changeLogOdds));
      this.speaker = speaker;
      this.isOpen = true;
      this.spokenUntil = index + 1;
      if (second !== undefined && second !== speaker) {
        (this.overlap ??= { start: index, end: index, speaker: second }).end = index + 1;
      }
    }
    this.report.settle((this.overlap?.start ?? (this.isOpen ? this.spokenUntil : index + 1)) * FRAME_SECONDS);
  }

  /** Ends the open segment. */
  end(): void {
    this.endOverlap();
    if (this.isOpen) this.report.stop(this.spokenUntil * FRAME_SECONDS);
    this.isOpen = false;
  }

  private endOverlap(): void {
    const { overlap } = this;
    if (overlap) this.report.overlap(overlap.start * FRAME_SECONDS, overlap.end * FRAME_SECONDS, overlap.speaker);
    this.overlap = undefined;
  }
}
