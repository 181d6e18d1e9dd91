import { Agglomeration } from './agglomeration.js';
import type { Decisions } from './decisions.js';
import { WEIGHT } from './frame.js';
import { gatherEvidence } from './merge-evidence.js';
import type { Cluster, Piece } from './piece.js';
import { SETTINGS, type Thresholds } from './settings.js';

/** Clusters with a lower cosine and a higher loss are two people. The network has seen few so large, and is not asked. */
const PLAINLY_DIFFERENT = { cosine: 0.65, loss: 40 };

/** Weights of the smaller cluster, about 4 s and 40 s of speech: where a merge is hardest, and where it eases no more. */
const RELIEF_WEIGHTS = { from: 30, to: 300 };

export interface ClusteringRules extends Pick<Thresholds, 'mergeLogOdds' | 'mergeRelief' | 'scrapRelief'> {
  readonly decisions: Pick<Decisions, 'merge'>;
  /** The fewest and the most clusters to end with. */
  readonly fewest: number;
  readonly most: number;
}

/** The log-odds above which a cluster of this weight is merged into a larger one. */
function mergeThreshold(weight: number, { mergeLogOdds, mergeRelief, scrapRelief }: ClusteringRules): number {
  const size = Math.log(Math.min(weight + 1e-9, RELIEF_WEIGHTS.to) / RELIEF_WEIGHTS.from);
  return mergeLogOdds - (size > 0 ? mergeRelief : scrapRelief) * Math.abs(size);
}

/** The merge that does least harm when there are too many clusters: a likely one, or one that loses little. */
function forcedPair(state: Agglomeration, margin: (i: number, j: number) => number): [number, number] {
  const pairs = state.left.map((index): [number, number] => [index, state.nearest(index)]);
  const risks = pairs.map(([i, j]) => 2 * Math.log(Math.abs(state.loss(i, j)) + 1e-6) - margin(i, j));
  return pairs[risks.indexOf(Math.min(...risks))];
}

/**
 * Groups pieces into speakers. The merge that loses least fit is proposed first, so the doubtful decisions come last,
 * when the clusters are well formed.
 * @param remembered Pieces in no order.
 * @param recent Pieces in order of time.
 */
export function clusterPieces(
  remembered: readonly Piece[],
  recent: readonly Piece[],
  rules: ClusteringRules,
): Cluster[] {
  const state = new Agglomeration([...remembered, ...recent]);
  const asked = new Map<number, number>();
  const pairKey = (i: number, j: number): number => Math.min(i, j) * state.pieces.length + Math.max(i, j);
  const margin = (i: number, j: number): number => {
    const evidence = gatherEvidence(state, i, j, remembered.length);
    const logOdds = rules.decisions.merge(evidence);
    asked.set(pairKey(i, j), logOdds);
    return logOdds - mergeThreshold(evidence.smaller.sum[WEIGHT], rules);
  };
  const accepts = (i: number, j: number): boolean => {
    const loss = state.loss(i, j);
    if (loss > PLAINLY_DIFFERENT.loss && state.cosine(i, j) < PLAINLY_DIFFERENT.cosine) return false;
    return loss < SETTINGS.freeLoss || margin(i, j) > 0;
  };
  while (state.left.length > Math.max(1, rules.fewest)) {
    const pair = state.cheapestPair();
    if (!pair && state.left.length <= Math.max(1, rules.most)) break;
    if (!pair) state.merge(...forcedPair(state, margin));
    else if (accepts(pair[0], pair[1])) state.merge(pair[0], pair[1]);
    else state.refuse(pair[0], pair[1]);
  }
  const clusters: Cluster[] = [];
  for (const index of state.left) {
    state.clusters[index].mergeLogOdds = asked.get(pairKey(index, state.nearest(index))) ?? -Infinity;
    clusters.push(state.clusters[index]);
  }
  return clusters;
}
