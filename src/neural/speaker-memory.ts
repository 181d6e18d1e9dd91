import { mergeLoss } from './agglomeration.js';
import { accumulate, dot, norm, WEIGHT } from './frame.js';
import { type Cluster, createCluster, type Piece } from './piece.js';

/** The most speakers that a live stream remembers. */
export const MAX_SPEAKERS = 128;
/** So many speakers, the most recent, keep several pieces each, and can still be split. The others keep one. */
const DETAILED_SPEAKERS = 6;
const PIECES_PER_SPEAKER = 5;
/** So many take part in every revision. The others do when some of the new speech is most similar to them. */
const RECENT_SPEAKERS = 3;
/** The weight, about a minute of speech, past which a piece's oldest evidence fades, so that a voice may drift. */
const MAX_PIECE_WEIGHT = 400;
/** When a speaker must be forgotten, each unit of weight counts as this many frames of recency. */
const FRAMES_PER_WEIGHT = 100;

const lastHeard = ({ pieces }: Cluster): number =>
  pieces.reduce((latest, { heardUntil }) => Math.max(latest, heardUntil), 0);

function joiningLoss(a: Piece, b: Piece): number {
  return mergeLoss(a.norm, b.norm, dot(a.sum, b.sum));
}

function join(a: Piece, b: Piece): Piece {
  const [heavier, lighter] = a.sum[WEIGHT] >= b.sum[WEIGHT] ? [a, b] : [b, a];
  const sum = heavier.sum.slice();
  accumulate(sum, lighter.sum);
  const fading = Math.min(1, MAX_PIECE_WEIGHT / sum[WEIGHT]);
  if (fading < 1) for (let i = 0; i < sum.length; i++) sum[i] *= fading;
  const { label, labelledFrames } = a.labelledFrames >= b.labelledFrames ? a : b;
  return {
    start: heavier.start,
    end: heavier.end,
    heardUntil: Math.max(a.heardUntil, b.heardUntil),
    sum,
    norm: norm(sum),
    onset: heavier.onset,
    joiningLoss: Math.max(a.joiningLoss, b.joiningLoss, joiningLoss(a, b)) * fading,
    label,
    labelledFrames: a.label === b.label ? a.labelledFrames + b.labelledFrames : labelledFrames,
  };
}

/** Joins pieces until `most` are left. Each goes in beside those kept so far, and the pair that loses least is joined. */
export function condense(pieces: readonly Piece[], most: number): Piece[] {
  const kept = pieces.slice(0, most);
  for (const piece of pieces.slice(most)) {
    kept.push(piece);
    let [first, second, least] = [0, 1, Infinity];
    for (let j = 1; j < kept.length; j++) {
      for (let i = 0; i < j; i++) {
        const loss = joiningLoss(kept[i], kept[j]);
        if (loss < least) [first, second, least] = [i, j, loss];
      }
    }
    kept[first] = join(kept[first], kept.splice(second, 1)[0]);
  }
  return kept;
}

/** The speakers who may be heard in some pieces: the first few of the list, and the one most similar to each piece. */
export function likelySpeakers(speakers: readonly Cluster[], piecesOf: () => readonly Piece[]): Cluster[] {
  if (speakers.length <= RECENT_SPEAKERS) return [...speakers];
  const likely = new Set(speakers.slice(0, RECENT_SPEAKERS));
  const norms = Float64Array.from(speakers, ({ sum }) => norm(sum));
  for (const { sum } of piecesOf()) {
    let best = 0;
    let highest = -Infinity;
    for (let index = 0; index < speakers.length; index++) {
      const fit = dot(sum, speakers[index].sum) / norms[index];
      if (fit <= highest) continue;
      best = index;
      highest = fit;
    }
    likely.add(speakers[best]);
  }
  return [...likely];
}

/** What is remembered of the speech whose frames are gone: a few pieces for each speaker, to be clustered again. */
export class SpeakerMemory {
  speakers: Cluster[] = [];

  /** @param capacity Past this many speakers, whoever said least and longest ago is forgotten. */
  constructor(private readonly capacity: number) {}

  /** Divides the speakers into those who may be heard in `pieces`, and the others. This bounds the work of clustering. */
  recall(pieces: readonly Piece[]): { recalled: Cluster[]; dormant: Cluster[] } {
    const recalled = likelySpeakers(this.speakers, () => pieces);
    return { recalled, dormant: this.speakers.filter((speaker) => !recalled.includes(speaker)) };
  }

  /** Keeps these speakers, in place of all before. */
  store(speakers: readonly Cluster[]): void {
    const worth = (speaker: Cluster): number => lastHeard(speaker) + FRAMES_PER_WEIGHT * speaker.sum[WEIGHT];
    const kept = speakers.length > this.capacity ? [...speakers].sort((a, b) => worth(b) - worth(a)) : speakers;
    this.speakers = kept
      .slice(0, this.capacity)
      .sort((a, b) => lastHeard(b) - lastHeard(a))
      .map((speaker, rank) => {
        const most = rank < DETAILED_SPEAKERS ? PIECES_PER_SPEAKER : 1;
        return speaker.pieces.length > most ? createCluster(condense(speaker.pieces, most)) : speaker;
      });
  }
}
