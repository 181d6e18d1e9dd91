import type { Reporter } from '../method.js';
import { align } from './alignment.js';
import type { ClusteringRules } from './clustering.js';
import { Committer } from './committer.js';
import { type Decisions, learnedDecisions } from './decisions.js';
import type { FrameLog } from './frame-log.js';
import { LabelSurvey } from './label-survey.js';
import { Labels } from './labels.js';
import type { KnownVoice, Voice } from './naming.js';
import { type Cluster, createCluster, isVoiced, type Piece } from './piece.js';
import { rejoin } from './rejoining.js';
import { splitIntoPieces } from './segmentation.js';
import { SETTINGS, type Thresholds } from './settings.js';
import { likelySpeakers, MAX_SPEAKERS, SpeakerMemory } from './speaker-memory.js';
import { type AlignedBlock, Survey } from './survey.js';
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
    const survey =
      this.isLive && options.voices.length > 0 && frames.cepstra ? new LabelSurvey(frames.cepstra) : undefined;
    this.labels = new Labels(options.voices, options.nameThreshold, names, capacity, maxSpeakers, survey);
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

  /** The speakers are final now, so the whole recording is aligned to them. */
  private commitRecording(): void {
    const { committer, frames, labels, options } = this;
    this.revise({ ...this.clustering, fewest: options.minSpeakers });
    const parts = this.tracker.speakers;
    const survey = frames.cepstra && new Survey(frames.cepstra, this.alignBlocks(parts));
    const wholes = survey ? rejoin(parts, survey, options.minSpeakers) : new Map<Cluster, Cluster>();
    const speakers = [...new Set(parts.map((part) => wholes.get(part) ?? part))];
    labels.update(speakers, survey && ((speaker): Voice => survey.voiceOf(speaker)));
    for (const block of this.alignBlocks(parts)) {
      const path = block.path.joined(wholes);
      if (speakers.length > 1 && speakers.length <= options.minSpeakers) path.hearEverybody();
      committer.commit(block.end, path);
      committer.dropBefore(block.end);
    }
    committer.commit(this.heard);
  }

  /** Aligns the recording a block at a time, unless nobody speaks in it. */
  private *alignBlocks(speakers: readonly Cluster[]): Generator<AlignedBlock> {
    const { frames, heard } = this;
    for (let start = 0; start < heard && this.voicedUntil > 0; start += BLOCK) {
      const end = Math.min(heard, start + BLOCK);
      const [from, to] = [Math.max(0, start - MARGIN), Math.min(heard, end + MARGIN)];
      const candidates = likelySpeakers(speakers, () => splitIntoPieces(frames, from, to));
      yield { start, end, path: align(frames, from, to, candidates) };
    }
  }
}
