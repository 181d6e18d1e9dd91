import { align, type Path } from './alignment.js';
import { clusterPieces } from './clustering.js';
import type { FrameLog } from './frame-log.js';
import type { MergeEvidence } from './merge-evidence.js';
import { type Cluster, createCluster, type Piece } from './piece.js';
import { splitIntoPieces } from './segmentation.js';
import { SpeakerMemory } from './speaker-memory.js';

export interface TrackerOptions {
  readonly judge: (evidence: MergeEvidence) => number;
  readonly threshold: (evidence: MergeEvidence) => number;
  /** Multiplies the cost of a change. */
  readonly costScale: number;
  readonly minSpeakers: number;
  readonly maxSpeakers: number;
  /** The most speakers to remember. */
  readonly capacity: number;
}

/** The most clusters that a path can tell apart. */
const MAX_PATH_CLUSTERS = 255;

/** The decoder's current view of who spoke when: a window of frames that it still revises, and a memory of the rest. */
export class SpeakerTracker {
  /** The first frame of the window. */
  start = 0;
  /** The window's speech, in order. */
  pieces: Piece[] = [];
  /** The best sequence of speakers through the window, once anybody has spoken. */
  path?: Path;
  readonly memory: SpeakerMemory;
  private active: Cluster[] = [];
  private dormant: Cluster[] = [];

  constructor(
    private readonly frames: FrameLog,
    private readonly options: TrackerOptions,
  ) {
    this.memory = new SpeakerMemory(options.capacity);
  }

  /** Every speaker, with their pieces in the window and in the memory. */
  get speakers(): Cluster[] {
    return [...this.active, ...this.dormant];
  }

  /** Splits the window, up to frame `end`, into pieces. */
  segment(end: number): readonly Piece[] {
    return (this.pieces = splitIntoPieces(this.frames, this.start, end, this.path, this.pieces));
  }

  /** Clusters the window's pieces together with the remembered ones, and aligns the window, up to `end`, to the result. */
  revise(end: number): void {
    const { frames, pieces } = this;
    const { judge, threshold, costScale, minSpeakers, maxSpeakers } = this.options;
    const { recalled, dormant } = this.memory.recall(pieces);
    this.dormant = dormant;
    this.active = clusterPieces(recalled.flatMap((speaker) => speaker.pieces), pieces, {
      judge, threshold,
      fewest: minSpeakers - dormant.length,
      most: Math.min(MAX_PATH_CLUSTERS, maxSpeakers - dormant.length),
    });
    this.path = this.active.length > 0 ? align(frames, this.start, end, this.active, costScale) : undefined;
  }

  /** Moves the pieces that end by frame `until` from the window to the memory. */
  retire(until: number): void {
    const staying = this.pieces.filter(({ end }) => end > until);
    this.start = Math.max(this.start, Math.min(until, staying[0]?.start ?? until));
    if (staying.length === this.pieces.length) return;
    this.pieces = staying;
    const past = this.active.map(({ pieces }) => pieces.filter((piece) => !staying.includes(piece)));
    this.memory.store([...past.filter(({ length }) => length > 0).map(createCluster), ...this.dormant]);
  }
}
