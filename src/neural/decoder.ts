import type { Reporter } from '../method.js';
import { align, type Path } from './alignment.js';
import type { ClusteringRules } from './clustering.js';
import { Committer } from './committer.js';
import { type Decisions, learnedDecisions } from './decisions.js';
import type { FrameLog } from './frame-log.js';
import { Labels } from './labels.js';
import type { KnownVoice } from './naming.js';
import { createCluster, isVoiced, type Piece } from './piece.js';
import { splitIntoPieces } from './segmentation.js';
import { SETTINGS, type Thresholds } from './settings.js';
import { likelySpeakers, MAX_SPEAKERS, SpeakerMemory } from './speaker-memory.js';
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

/** With no lag to keep, the view is revised after this many frames, 4 min. */
const BLOCK = 3000;
/** The frames on each side of a block that its last alignment takes in, so that no seam shows. */
const MARGIN = 100;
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
  private readonly tracker: SpeakerTracker;
  private readonly committer: Committer;
  private readonly clustering: ClusteringRules;
  private readonly isLive: boolean;
  private readonly hop: number;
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
    const capacity = this.isLive ? MAX_SPEAKERS : Infinity;
    const memory = new SpeakerMemory(capacity);
    memory.store(resumed.map(({ pieces }, label) => createCluster(pieces.map((piece) => ({ ...piece, label })))));
    this.tracker = new SpeakerTracker(frames, memory);
    const names = resumed.map(({ name }) => name);
    this.labels = new Labels(options.voices, options.nameThreshold, names, capacity, maxSpeakers);
    this.labels.update(memory.speakers);
    this.clustering = { ...thresholds, decisions, fewest: 1, most: maxSpeakers };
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
      } else {
        this.revise(this.clustering);
        tracker.retire(this.heard);
      }
    }
  }

  /** Commits all that is left. */
  end(): void {
    this.advance();
    if (this.isLive) this.commitLive(this.heard);
    else this.commitRecording();
    this.committer.end();
  }

  private revise(rules: ClusteringRules): void {
    const { committer, tracker } = this;
    committer.markPieces(tracker.segment(this.heard));
    tracker.cluster(rules);
    this.labels.update(tracker.speakers);
  }

  private commitLive(until: number): void {
    const { committer, tracker } = this;
    if (this.voicedUntil <= committer.length) return committer.commit(until);
    this.revise(this.clustering);
    committer.commit(until, tracker.align(this.heard));
    committer.markPieces(tracker.pieces);
  }

  /** The speakers are final now, so the whole recording is aligned to them, a block at a time. */
  private commitRecording(): void {
    const { committer, heard } = this;
    this.revise({ ...this.clustering, fewest: this.options.minSpeakers });
    while (committer.length < heard) {
      const until = Math.min(heard, committer.length + BLOCK);
      committer.commit(until, this.alignBlock(Math.max(0, committer.length - MARGIN), Math.min(heard, until + MARGIN)));
      committer.dropBefore(until);
    }
  }

  private alignBlock(start: number, end: number): Path | undefined {
    const { speakers } = this.tracker;
    if (this.voicedUntil === 0) return undefined;
    const candidates = likelySpeakers(speakers, () => splitIntoPieces(this.frames, start, end));
    const path = align(this.frames, start, end, candidates);
    if (speakers.length > 1 && speakers.length <= this.options.minSpeakers) path.hearEverybody();
    return path;
  }
}
