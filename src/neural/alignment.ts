import { logOdds, norm, ONSET, WEIGHT } from './frame.js';
import type { FrameLog } from './frame-log.js';
import { type Cluster, isVoiced, type Piece, typicalNorm } from './piece.js';
import { SETTINGS } from './settings.js';

/** A pause of this many frames makes a change as cheap as a pause can. */
const FULL_PAUSE = 4;
const LEAST_COST = 0.15;

/** Which cluster holds the floor in each frame from `start` on. In a pause it is whoever is nearer in time. */
export class Path {
  /** Pieces that count as speech, however faint they are. */
  readonly assured: Piece[] = [];

  constructor(
    readonly start: number,
    readonly clusters: readonly Cluster[],
    /** For each frame, an index into `clusters`. */
    readonly holders: Uint16Array,
    /** For each frame, its similarity to each cluster. A typical frame's is its cosine. */
    readonly similarities: Float32Array,
    /** The length of a typical frame's embedding. */
    readonly typicalNorm: number,
  ) {}

  get end(): number {
    return this.start + this.holders.length;
  }

  holder(index: number): number {
    return this.holders[index - this.start];
  }

  similarity(index: number, cluster: number): number {
    return this.similarities[(index - this.start) * this.clusters.length + cluster];
  }

  /** Gives each cluster its heaviest piece, so that none is lost where the search found no turn worth its cost. */
  hearEverybody(): void {
    this.clusters.forEach(({ pieces }, cluster) => {
      const heaviest = pieces.reduce((best, piece) => (piece.sum[WEIGHT] > best.sum[WEIGHT] ? piece : best));
      this.holders.fill(cluster, Math.max(0, heaviest.start - this.start), Math.max(0, heaviest.end - this.start));
      this.assured.push(heaviest);
    });
  }

  /** This path with some clusters joined into wholes. A frame is as similar to a whole as to its nearer part. */
  joined(wholes: ReadonlyMap<Cluster, Cluster>): Path {
    if (wholes.size === 0) return this;
    const owners = this.clusters.map((cluster) => wholes.get(cluster) ?? cluster);
    const clusters = [...new Set(owners)];
    const places = owners.map((owner) => clusters.indexOf(owner));
    const similarities = new Float32Array(this.holders.length * clusters.length).fill(-Infinity);
    this.similarities.forEach((value, at) => {
      const to = Math.floor(at / places.length) * clusters.length + places[at % places.length];
      similarities[to] = Math.max(similarities[to], value);
    });
    const holders = this.holders.map((holder) => places[holder]);
    return new Path(this.start, clusters, holders, similarities, this.typicalNorm);
  }

  isAssured(index: number): boolean {
    return this.assured.some(({ start, end }) => index >= start && index < end);
  }

  changesAt(before: number, after: number): boolean {
    return before >= this.start && after < this.end && this.holder(before) !== this.holder(after);
  }
}

function changeCost(frames: FrameLog, index: number, pause: number): number {
  const pauseShare = Math.min(1, pause / FULL_PAUSE);
  const onset = logOdds(frames.value(index, ONSET));
  const inSpeech = SETTINGS.changeCost - SETTINGS.onsetRebate * onset;
  return Math.max(LEAST_COST, (1 - pauseShare) * inSpeech + pauseShare * SETTINGS.changeCostInPause);
}

/**
 * Finds the best sequence of clusters through the frames from `start` to `end`, by a Viterbi search. A frame earns its
 * similarity to its cluster, and a change costs less in a pause or where a voice seems to come in.
 */
export function align(frames: FrameLog, start: number, end: number, clusters: readonly Cluster[]): Path {
  const count = clusters.length;
  const unit = typicalNorm(clusters);
  const scales = new Float64Array(count);
  for (let cluster = 0; cluster < count; cluster++) scales[cluster] = 1 / (norm(clusters[cluster].sum) * unit);
  const similarities = frames.dots(start, end, clusters);
  const cameFrom = new Uint16Array((end - start) * count);
  const scores = new Float64Array(count);
  const voiced: number[] = [];
  let leader = 0;
  for (let index = start; index < end; index++) {
    if (!isVoiced(frames, index)) {
      for (let at = (index - start) * count; at < (index + 1 - start) * count; at++) similarities[at] = 0;
      continue;
    }
    const pause = index - (voiced.length ? voiced[voiced.length - 1] : start) - 1;
    const afterChange = scores[leader] - changeCost(frames, index, Math.max(0, pause));
    const before = leader;
    for (let cluster = 0, at = (index - start) * count; cluster < count; cluster++, at++) {
      similarities[at] *= scales[cluster];
      cameFrom[at] = afterChange > scores[cluster] ? before : cluster;
      scores[cluster] = Math.max(afterChange, scores[cluster]) + similarities[at];
      if (cluster === 0 || scores[cluster] > scores[leader]) leader = cluster;
    }
    voiced.push(index);
  }
  const holders = new Uint16Array(end - start);
  for (let i = voiced.length - 1, until = end; i >= 0; i--) {
    const from = i > 0 ? (voiced[i - 1] + voiced[i] + 2) >> 1 : start;
    for (let index = from; index < until; index++) holders[index - start] = leader;
    leader = cameFrom[(voiced[i] - start) * count + leader];
    until = from;
  }
  return new Path(start, clusters, holders, similarities, unit);
}
