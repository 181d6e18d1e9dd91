import { align } from './alignment.js';
import type { FrameLog } from './frame-log.js';
import type { Voice } from './naming.js';
import type { Cluster } from './piece.js';
import { rejoin } from './rejoining.js';
import { splitIntoPieces } from './segmentation.js';
import { likelySpeakers } from './speaker-memory.js';
import { type AlignedBlock, Survey } from './survey.js';

/** The frames, 4 min, that the file mode clusters or aligns at once. */
export const BLOCK = 3000;
/** The frames on each side of a block that its alignment takes in, so that no seam shows. */
const MARGIN = 100;

/** The people in a whole recording: its final clusters, with those who are one person rejoined. */
export class Cast {
  readonly speakers: readonly Cluster[];
  private readonly survey?: Survey;
  private readonly wholes: ReadonlyMap<Cluster, Cluster>;

  /** @param fewest Rejoining leaves so many in any case. */
  constructor(
    private readonly frames: FrameLog,
    private readonly clusters: readonly Cluster[],
    fewest: number,
  ) {
    this.survey = frames.cepstra && new Survey(frames.cepstra, this.alignClusters());
    this.wholes = this.survey ? rejoin(clusters, this.survey, fewest) : new Map();
    this.speakers = [...new Set(clusters.map((cluster) => this.wholes.get(cluster) ?? cluster))];
  }

  voiceOf(speaker: Cluster): Voice {
    return this.survey?.voiceOf(speaker) ?? speaker;
  }

  /** The recording, aligned to its speakers. */
  blocks(): Iterable<AlignedBlock> {
    return this.alignClusters().map((block) => ({ ...block, path: block.path.joined(this.wholes) }));
  }

  private *alignClusters(): Generator<AlignedBlock> {
    const { clusters, frames } = this;
    for (let start = 0; start < frames.length; start += BLOCK) {
      const end = Math.min(frames.length, start + BLOCK);
      const [from, to] = [Math.max(0, start - MARGIN), Math.min(frames.length, end + MARGIN)];
      const candidates = likelySpeakers(clusters, () => splitIntoPieces(frames, from, to));
      yield { start, end, path: align(frames, from, to, candidates) };
    }
  }
}
