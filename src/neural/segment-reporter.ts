import { SegmentWriter } from '../decision/segment-writer.js';
import type { Reporter } from '../method.js';
import { sigmoid } from '../models/sigmoid.js';
import { FRAME_SECONDS } from './frame.js';
import type { Speaker } from './labels.js';
import { SETTINGS } from './settings.js';

/** An overlap ends after this many frames without it. */
const OVERLAP_GAP = 3;
/** An overlap of fewer frames is too short to be a word. */
const SHORTEST_OVERLAP = 2;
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
  private readonly writer: SegmentWriter;
  private speaker?: Speaker;
  private overlap?: { start: number; end: number; speaker: string };

  constructor(private readonly report: Reporter) {
    const withOverlaps: Reporter = {
      ...report,
      start: (time, name, confidence) => report.start(time, name, confidence, this.speaker?.match),
      stop: (time) => {
        this.endOverlap();
        report.stop(time);
      },
      settle: (time) => report.settle(this.overlap ? this.overlap.start * FRAME_SECONDS : time),
    };
    const gapSeconds = (SETTINGS.segmentGap - 0.5) * FRAME_SECONDS;
    this.writer = new SegmentWriter(withOverlaps, { frameSeconds: FRAME_SECONDS, gapSeconds });
  }

  /**
   * Takes the next frame.
   * @param changeLogOdds That the speaker changes near it.
   * @param speech Who speaks in it, if anybody does.
   */
  push(index: number, changeLogOdds: number, speech?: Speech): void {
    const { overlap, writer } = this;
    const second = speech?.second;
    if (overlap) {
      const isOver = index - overlap.end >= OVERLAP_GAP || index - overlap.start >= LONGEST_OVERLAP;
      if (isOver || (second !== undefined && second !== overlap.speaker)) this.endOverlap();
    }
    this.report.score(index * FRAME_SECONDS, sigmoid(changeLogOdds));
    if (speech) {
      const { name } = speech.speaker;
      const isChange = name !== this.speaker?.name;
      this.speaker = speech.speaker;
      if (isChange) writer.change(index, sigmoid(speech.confidence), name);
      writer.speech(index);
      if (second !== undefined && second !== name) {
        (this.overlap ??= { start: index, end: index, speaker: second }).end = index + 1;
      }
    }
    writer.settle(index + 1);
  }

  /** Ends the open segment. */
  end(): void {
    this.writer.close();
  }

  private endOverlap(): void {
    const { overlap } = this;
    if (overlap && overlap.end - overlap.start >= SHORTEST_OVERLAP) {
      this.report.overlap(overlap.start * FRAME_SECONDS, overlap.end * FRAME_SECONDS, overlap.speaker);
    }
    this.overlap = undefined;
  }
}
