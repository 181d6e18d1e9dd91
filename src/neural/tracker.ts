import { align, type Path } from './alignment.js';
import { type ClusteringRules, clusterPieces } from './clustering.js';
import type { FrameLog } from './frame-log.js';
import { type Cluster, createCluster, type Piece } from './piece.js';
import { splitIntoPieces } from './segmentation.js';
import type { SpeakerMemory } from './speaker-memory.js';

/** The decoder's current view of who spoke when: a window of frames that it still revises, and a memory of the rest. */
export class SpeakerTracker {
  /** The first frame of the window. */
  start = 0;
  /** The window's speech, in order. */
  pieces: readonly Piece[] = [];
  private path?: Path;
  /** The speakers who took part in the last clustering, and the others. */
  private active: Cluster[] = [];
  private dormant: Cluster[];

  constructor(
    private readonly frames: FrameLog,
    private readonly memory: SpeakerMemory,
  ) {
    this.dormant = memory.speakers;
  }

  /** Every speaker, with their pieces in the window and in the memory. */
  get speakers(): Cluster[] {
    return [...this.active, ...this.dormant];
  }

  /** Moves the window's end to frame `end`, and splits its speech into pieces. */
  segment(end: number): readonly Piece[] {
    return (this.pieces = splitIntoPieces(this.frames, this.start, end, this.path, this.pieces));
  }

  /** Clusters the window's pieces afresh, together with the remembered ones. */
  cluster(rules: ClusteringRules): void {
    const { recalled, dormant } = this.memory.recall(this.pieces);
    const remembered: Piece[] = [];
    for (const { pieces } of recalled) remembered.push(...pieces);
    const [fewest, most] = [rules.fewest - dormant.length, rules.most - dormant.length];
    this.active = clusterPieces(remembered, this.pieces, { ...rules, fewest, most });
    this.dormant = dormant;
  }

  /** The best sequence of speakers through the window, up to frame `end`. The next pieces are cut where it changes. */
  align(end: number): Path {
    return (this.path = align(this.frames, this.start, end, this.active));
  }

  /** Moves the pieces that end by frame `until` from the window to the memory. */
  retire(until: number): void {
    const staying = this.pieces.filter(({ end }) => end > until);
    this.start = Math.max(this.start, Math.min(until, staying[0]?.start ?? until));
    if (staying.length === this.pieces.length) return;
    this.pieces = staying;
    const speakers: Cluster[] = [];
    for (const { pieces } of this.active) {
      const past = pieces.filter(({ heardUntil }) => heardUntil <= until);
      if (past.length > 0) speakers.push(createCluster(past));
    }
    this.memory.store([...speakers, ...this.dormant]);
  }
}
