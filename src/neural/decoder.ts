import type { Reporter } from '../method.js';
import { CONTEXT } from './activity-features.js';
import { align } from './alignment.js';
import { Committer } from './committer.js';
import { type Decisions, learnedDecisions } from './decisions.js';
import { FrameLog } from './frame-log.js';
import { SETTINGS } from './settings.js';
import { MAX_SPEAKERS } from './speaker-memory.js';
import { SpeakerTracker } from './tracker.js';

export interface DecoderOptions {
  /** A frame is committed by the time that this many frames, itself included, are heard. `Infinity`: at the end. */
  readonly lag: number;
  readonly sensitivity: number;
  readonly minSpeakers: number;
  readonly maxSpeakers: number;
}

/** With no lag to keep, the view is revised after this many frames, 4 min. */
const BLOCK = 3000;

export class Decoder {
  private readonly frames = new FrameLog();
  private readonly tracker: SpeakerTracker;
  private readonly committer: Committer;
  private readonly hop: number;
  private readonly costScale: number;

  constructor(
    private readonly options: DecoderOptions,
    report: Reporter,
    decisions: Decisions = learnedDecisions(),
  ) {
    const { lag, sensitivity, minSpeakers, maxSpeakers } = options;
    this.hop = lag === Infinity ? BLOCK : Math.ceil(lag / SETTINGS.hopShare);
    this.costScale = 8 ** (0.5 - sensitivity);
    const bias = 4 * (0.5 - sensitivity) + (lag === Infinity ? SETTINGS.mergeLogOdds : SETTINGS.liveMerge);
    this.tracker = new SpeakerTracker(this.frames, {
      judge: (evidence) => decisions.merge(evidence),
      threshold: () => -bias,
      costScale: this.costScale,
      minSpeakers,
      maxSpeakers,
      capacity: lag === Infinity ? Infinity : MAX_SPEAKERS,
    });
    this.committer = new Committer(this.frames, decisions, report, 4 * (0.5 - sensitivity));
  }

  push(frame: Float32Array): void {
    const { frames, hop, tracker, committer } = this;
    const { lag } = this.options;
    frames.push(frame);
    if (frames.length % hop !== 0) return;
    this.revise();
    if (lag === Infinity) return tracker.retire(frames.length);
    committer.setSpeakers(tracker.speakers);
    committer.commit(frames.length - lag + hop, tracker.path);
    committer.markPieces(tracker.pieces);
    tracker.retire(committer.length - SETTINGS.window);
    frames.dropBefore(tracker.start);
    committer.forgetBefore(tracker.start);
  }

  end(): void {
    const { frames, tracker, committer } = this;
    this.revise();
    const { speakers } = tracker;
    committer.setSpeakers(speakers);
    while (committer.length < tracker.start && speakers.length > 0) {
      const until = Math.min(tracker.start, committer.length + BLOCK);
      const [start, end] = [Math.max(0, committer.length - 8 * CONTEXT), Math.min(frames.length, until + 8 * CONTEXT)];
      committer.commit(until, align(frames, start, end, speakers, this.costScale));
    }
    committer.commit(frames.length, tracker.path);
    committer.end();
  }

  private revise(): void {
    const { frames, tracker, committer } = this;
    for (let round = this.hop === BLOCK ? SETTINGS.rounds : 1; round > 0; round--) {
      committer.markPieces(tracker.segment(frames.length));
      tracker.revise(frames.length);
    }
  }
}
