import type { Path } from './alignment.js';
import type { CepstrumLog } from './cepstrum-log.js';
import type { Voice } from './naming.js';
import { type Cluster, createCluster } from './piece.js';
import { gatherStatistics, supervectorOf } from './supervector.js';

/** A stretch of a recording, and a path that covers it. */
export interface AlignedBlock {
  readonly start: number;
  readonly end: number;
  readonly path: Path;
}

/** What only a whole recording tells about its speakers. Each thing is worked out when it is first asked for. */
export class Survey {
  private held?: Map<Cluster, number[]>;
  private readonly voices = new Map<Cluster, Voice>();

  /** @param blocks The recording, aligned to its speakers. */
  constructor(
    private readonly cepstra: CepstrumLog,
    private readonly blocks: Iterable<AlignedBlock>,
  ) {}

  /** The frames in which a speaker is heard clearly, in order. */
  framesOf(speaker: Cluster): readonly number[] {
    return (this.held ??= this.divideFrames()).get(speaker) ?? [];
  }

  voiceOf(speaker: Cluster): Voice {
    let voice = this.voices.get(speaker);
    voice ??= { sum: speaker.sum, supervector: supervectorOf(gatherStatistics(this.cepstra, this.framesOf(speaker))) };
    this.voices.set(speaker, voice);
    return voice;
  }

  /** One speaker in place of two. They keep the supervector of the first, since each has its own microphone's mean. */
  join(first: Cluster, second: Cluster): Cluster {
    const joined = createCluster([...first.pieces, ...second.pieces]);
    this.voices.set(joined, { sum: joined.sum, supervector: this.voiceOf(first).supervector });
    return joined;
  }

  private divideFrames(): Map<Cluster, number[]> {
    const held = new Map<Cluster, number[]>();
    for (const { start, end, path } of this.blocks) {
      const lists = path.clusters.map((cluster) => held.get(cluster) ?? []);
      for (let index = start; index < end; index++) if (this.cepstra.has(index)) lists[path.holder(index)].push(index);
      path.clusters.forEach((cluster, i) => held.set(cluster, lists[i]));
    }
    return held;
  }
}
