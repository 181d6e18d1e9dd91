import type { Reporter } from '../method.js';
import { sigmoid } from '../models/sigmoid.js';
import { FRAME_SECONDS } from './frame.js';
import type { Speaker } from './labels.js';
import { SETTINGS } from './settings.js';

/** An overlap ends after this many frames without it. */
const OVERLAP_GAP = 3;
/** An overlap is reported in parts of at most this many frames, 5 s, since nothing is settled while it lasts. */
const LONGEST_OVERLAP = 62;

/** Who speaks in a frame. */
export interface Speech {
  /** Who holds the floor. */
  readonly speaker: Speaker;
  /** The log-odds that this is a change, if they did not hold it before. */
  readonly confidence: number;
  /** Who else speaks. */
  readonly second?: string;
}

/** Turns the committed frames into a method's reports. */
export class SegmentReporter {
  private speaker?: string;
  private isOpen = false;
  private spokenUntil = 0;
  private overlap?: { start: number; end: number; speaker: string };

  constructor(private readonly report: Reporter) {}

  /**
   * Takes the next frame.
   * @param changeLogOdds That the speaker changes near it.
   * @param speech Who speaks in it, if anybody does.
   */
  push(index: number, changeLogOdds: number, speech?: Speech): void {
    const time = index * FRAME_SECONDS;
    const { overlap } = this;
    const second = speech?.second;
    const isChange = speech !== undefined && speech.speaker.name !== this.speaker;
    if (overlap) {
      const isOver = index - overlap.end >= OVERLAP_GAP || index - overlap.start >= LONGEST_OVERLAP;
      if (isOver || isChange || (second !== undefined && second !== overlap.speaker)) this.endOverlap();
    }
    if (index > this.spokenUntil && (isChange || index - this.spokenUntil >= SETTINGS.segmentGap)) this.end();
    this.report.score(time, sigmoid(changeLogOdds));
    if (speech) {
      const { name, match } = speech.speaker;
      if (isChange || !this.isOpen) this.report.start(time, name, sigmoid(speech.confidence), match);
      this.speaker = name;
      this.isOpen = true;
      this.spokenUntil = index + 1;
      if (second !== undefined && second !== name) {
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
