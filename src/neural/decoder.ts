import type { Reporter } from '../method.js';
import { BLOCK, Cast } from './cast.js';
import type { ClusteringRules } from './clustering.js';
import { Committer } from './committer.js';
import { type Decisions, learnedDecisions } from './decisions.js';
import type { FrameLog } from './frame-log.js';
import { LabelSurvey } from './label-survey.js';
import { Labels } from './labels.js';
import type { KnownVoice } from './naming.js';
import { createCluster, isVoiced, type Piece } from './piece.js';
import { SETTINGS, type Thresholds } from './settings.js';
import { MAX_SPEAKERS, SpeakerMemory } from './speaker-memory.js';
import { SpeakerTracker } from './tracker.js';

export interface DecoderOptions {
  /** A frame is committed by the time that this many frames, itself included, are heard. `Infinity`: at the end. */
  readonly lag: number;
  readonly thresholds: Thresholds;
  readonly minSpeakers: number;
  readonly maxSpeakers: number;
  readonly voices: readonly KnownVoice[];
  readonly nameThreshold: number;
  /** The speakers of the stream that this one continues. */
  readonly resumed: readonly { readonly name: string; readonly pieces: readonly Piece[] }[];
}

/**
 * A longer hop costs less, but leaves some frames less look-ahead. So a live stream spends on it this share of its lag
 * beyond the shortest, up to 0.64 s.
 */
const HOP_SHARE = 0.4;
const SHORTEST_LAG = 4;
const LONGEST_HOP = 8;

/**
 * Turns frames into speakers, at any latency. After each hop it revises its view: it splits the recent speech into
 * pieces, clusters those together with what it remembers, and aligns the frames to the clusters. Then it commits the
 * frames whose time has come. In the file mode the hop is long, and no frame's time comes before the end.
 */
export class Decoder {
  readonly labels: Labels;
  private tracker: SpeakerTracker;
  private readonly committer: Committer;
  private readonly clustering: ClusteringRules;
  private readonly isLive: boolean;
  private readonly hop: number;
  /** The most speakers that it remembers. */
  private readonly capacity: number;
  /** How many frames it has taken in, and the end of the last voiced one. */
  private heard = 0;
  private voicedUntil = 0;

  /** @param frames The decoder only reads them. It needs none before `firstNeeded`. */
  constructor(
    private readonly frames: FrameLog,
    private readonly options: DecoderOptions,
    report: Reporter,
    decisions: Decisions = learnedDecisions(),
  ) {
    const { lag, maxSpeakers, resumed, thresholds } = options;
    this.isLive = lag < Infinity;
    this.hop = this.isLive ? Math.min(LONGEST_HOP, Math.max(1, Math.round((lag - SHORTEST_LAG) * HOP_SHARE))) : BLOCK;
    this.capacity = this.isLive ? MAX_SPEAKERS : Infinity;
    this.tracker = this.createTracker();
    const names = resumed.map(({ name }) => name);
    const survey =
      this.isLive && options.voices.length > 0 && frames.cepstra ? new LabelSurvey(frames.cepstra) : undefined;
    this.labels = new Labels(options.voices, options.nameThreshold, names, this.capacity, maxSpeakers, survey);
    this.labels.update(this.tracker.speakers);
    this.clustering = { ...thresholds, decisions, fewest: 1, most: this.isLive ? maxSpeakers : Infinity };
    const minSpeakers = this.isLive ? 1 : options.minSpeakers;
    const rules = { ...thresholds, minSpeakers, labelsOverlaps: !this.isLive };
    this.committer = new Committer(frames, this.labels, decisions, rules, report);
  }

  get firstNeeded(): number {
    return Math.min(this.tracker.start, this.committer.length);
  }

  /** Takes in the frames that were added to the log. */
  advance(): void {
    const { committer, frames, hop, tracker } = this;
    while (this.heard < frames.length) {
      if (isVoiced(frames, this.heard++)) this.voicedUntil = this.heard;
      if (this.heard % hop !== 0) continue;
      if (this.isLive) {
        this.commitLive(this.heard - this.options.lag + hop);
        tracker.retire(committer.length - SETTINGS.window);
        committer.dropBefore(tracker.start);
      } else this.closeBlock(this.heard, this.clustering);
    }
  }

  /** Commits all that is left. */
  end(): void {
    this.advance();
    if (this.isLive) this.commitLive(this.heard);
    else this.commitRecording();
    this.committer.end();
  }

  private createTracker(): SpeakerTracker {
    const memory = new SpeakerMemory(this.capacity);
    const { resumed } = this.options;
    memory.store(resumed.map(({ pieces }, label) => createCluster(pieces.map((piece) => ({ ...piece, label })))));
    return new SpeakerTracker(this.frames, memory);
  }

  private closeBlock(end: number, rules: ClusteringRules): void {
    this.revise(end, rules);
    this.tracker.retire(end);
  }

  private revise(end: number, rules: ClusteringRules): void {
    const { committer, tracker } = this;
    committer.markPieces(tracker.segment(end));
    tracker.cluster(rules);
    this.labels.update(tracker.speakers);
  }

  private commitLive(until: number): void {
    const { committer, tracker } = this;
    if (this.voicedUntil <= committer.length) return committer.commit(until);
    this.revise(this.heard, this.clustering);
    committer.commit(until, tracker.align(this.heard));
    committer.markPieces(tracker.pieces);
  }

  /**
   * The speakers are final now, so the whole recording is aligned to them. `maxSpeakers` is applied only if there are too
   * many, since it would otherwise merge the wrong two of those who are yet to be rejoined.
   */
  private commitRecording(): void {
    const { committer, options } = this;
    let cast = this.findCast(this.clustering);
    if (cast.speakers.length > options.maxSpeakers) {
      const capped = { ...this.clustering, most: options.maxSpeakers };
      this.tracker = this.createTracker();
      for (let end = BLOCK; end <= this.heard; end += BLOCK) this.closeBlock(end, capped);
      cast = this.findCast(capped);
    }
    const { speakers } = cast;
    this.labels.update(speakers, (speaker) => cast.voiceOf(speaker));
    for (const { end, path } of this.voicedUntil > 0 ? cast.blocks() : []) {
      if (speakers.length > 1 && speakers.length <= options.minSpeakers) path.hearEverybody();
      committer.commit(end, path);
      committer.dropBefore(end);
    }
    committer.commit(this.heard);
  }

  private findCast(rules: ClusteringRules): Cast {
    const fewest = this.options.minSpeakers;
    this.revise(this.heard, { ...rules, fewest });
    return new Cast(this.frames, this.tracker.speakers, fewest);
  }
}
