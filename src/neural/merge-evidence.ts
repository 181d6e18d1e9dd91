import type { Agglomeration } from './agglomeration.js';
import { WEIGHT } from './frame.js';
import type { Cluster } from './piece.js';

/** Pieces at most this many frames apart follow one another without a pause. */
const JOINED_FRAMES = 2;
/** A pause longer than this many frames says no more. */
const LONG_PAUSE = 12;

/** How the two clusters of a proposal take turns, where the order of the pieces is still known. */
export interface TurnTaking {
  /** How often a piece of the smaller cluster is followed by another of it, and how often it borders on any other. */
  stays: number;
  borders: number;
  /** How often it borders on the larger cluster, and the total logarithm of the pauses there. */
  turns: number;
  turnPauses: number;
  /** How many of those turns have no pause, and the total log-odds of an onset in them. */
  joins: number;
  joinOnsets: number;
  /** The weight of the smaller cluster's longest turn. */
  longestTurn: number;
}

/** What is known when two clusters are proposed for a merge. Similarities are cosines. */
export interface MergeEvidence {
  readonly smaller: Cluster;
  readonly larger: Cluster;
  /** The cluster that `smaller` is most similar to, apart from `larger`, if there is a third. */
  readonly runnerUp: Cluster | undefined;
  readonly similarity: number;
  readonly runnerUpToSmaller: number;
  readonly runnerUpToLarger: number;
  /** The fit that the merge would lose, and that the last merge within each of the two lost, in frames' worth. */
  readonly loss: number;
  readonly smallerLoss: number;
  readonly largerLoss: number;
  readonly turnTaking: TurnTaking;
  /** The weight and the mean level of all the speech that is being clustered. */
  readonly totalWeight: number;
  readonly overallLevel: number;
  /** Whether the smaller cluster holds the newest piece, whose speech may go on. */
  readonly isNewest: boolean;
}

function turnTaking(
  { pieces, owners }: Agglomeration,
  smaller: number,
  larger: number,
  firstInOrder: number,
): TurnTaking {
  const counts: TurnTaking = { stays: 0, borders: 0, turns: 0, turnPauses: 0, joins: 0, joinOnsets: 0, longestTurn: 0 };
  for (let i = firstInOrder, turn = 0; i < pieces.length; i++) {
    turn = owners[i] === smaller ? turn + pieces[i].sum[WEIGHT] : 0;
    counts.longestTurn = Math.max(counts.longestTurn, turn);
  }
  for (let i = firstInOrder + 1; i < pieces.length; i++) {
    if (owners[i - 1] !== smaller && owners[i] !== smaller) continue;
    const other = owners[i] === smaller ? owners[i - 1] : owners[i];
    if (other === smaller) counts.stays++;
    else counts.borders++;
    if (other !== larger) continue;
    const pause = pieces[i].start - pieces[i - 1].end;
    counts.turns++;
    counts.turnPauses += Math.log(1 + Math.min(pause, LONG_PAUSE));
    if (pause > JOINED_FRAMES) continue;
    counts.joins++;
    counts.joinOnsets += pieces[i].onset;
  }
  return counts;
}

/** @param firstInOrder From this index on, the pieces are in order of time. */
export function gatherEvidence(state: Agglomeration, i: number, j: number, firstInOrder: number): MergeEvidence {
  const { clusters, owners, unit } = state;
  const smaller = clusters[i].sum[WEIGHT] <= clusters[j].sum[WEIGHT] ? i : j;
  const larger = i + j - smaller;
  const third = state.nearest(smaller, larger);
  return {
    smaller: clusters[smaller],
    larger: clusters[larger],
    runnerUp: third < 0 ? undefined : clusters[third],
    similarity: state.cosine(i, j),
    runnerUpToSmaller: third < 0 ? 0 : state.cosine(smaller, third),
    runnerUpToLarger: third < 0 ? 0 : state.cosine(larger, third),
    loss: state.loss(i, j),
    smallerLoss: clusters[smaller].lastLoss / unit,
    largerLoss: clusters[larger].lastLoss / unit,
    turnTaking: turnTaking(state, smaller, larger, firstInOrder),
    totalWeight: state.weight,
    overallLevel: state.level,
    isNewest: owners[owners.length - 1] === smaller,
  };
}
