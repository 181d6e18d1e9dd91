import { backEndCosine } from './back-end.js';
import { amount, closeness, levelStep } from './feature-scales.js';
import type { FeatureTable } from './feature-table.js';
import { meanLevel, norm, ONSET, OVERLAP, SPEECH, WEIGHT } from './frame.js';
import type { MergeEvidence } from './merge-evidence.js';
import { type Cluster, FRAME_NORMS, perFrame, PIECE_COUNT, PIECE_NORMS } from './piece.js';

const agreement = ({ sum }: Cluster, norms: number): number => closeness(norm(sum) / (sum[norms] + 1e-6));
const level = ({ sum }: Cluster): number => meanLevel(sum);
const lossRatio = (inner: number, outer: number): number => Math.max(-3, Math.log((inner + 0.3) / (outer + 0.3))) + 1;

/** The inputs of the merge network, each scaled to about unit size. */
export const MERGE_FEATURES: FeatureTable<MergeEvidence> = {
  similarity: ({ similarity }) => closeness(similarity),
  // Doubled, so that the noise which training adds to every input hides less of it.
  backEndSimilarity: ({ smaller, larger }) => 2 * closeness(backEndCosine(smaller.sum, larger.sum)),
  runnerUpToSmaller: ({ runnerUpToSmaller }) => closeness(runnerUpToSmaller),
  runnerUpToLarger: ({ runnerUpToLarger }) => closeness(runnerUpToLarger),
  loss: ({ loss }) => amount(loss, 60),
  smallerLoss: ({ smallerLoss, loss }) => lossRatio(smallerLoss, loss),
  largerLoss: ({ largerLoss, loss }) => lossRatio(largerLoss, loss),

  smallerWeight: ({ smaller }) => amount(smaller.sum[WEIGHT], 400),
  largerWeight: ({ larger }) => amount(larger.sum[WEIGHT], 600),
  runnerUpWeight: ({ runnerUp }) => amount(runnerUp ? runnerUp.sum[WEIGHT] : 0, 300),
  totalWeight: ({ totalWeight }) => amount(totalWeight, 800) - 1,
  smallerPieces: ({ smaller }) => amount(smaller.sum[PIECE_COUNT], 20),
  smallerFrameAgreement: ({ smaller }) => agreement(smaller, FRAME_NORMS),
  largerFrameAgreement: ({ larger }) => agreement(larger, FRAME_NORMS),
  smallerPieceAgreement: ({ smaller }) => agreement(smaller, PIECE_NORMS) - 1,
  largerPieceAgreement: ({ larger }) => agreement(larger, PIECE_NORMS) - 1,

  smallerClarity: ({ smaller }) => 4 * perFrame(smaller, WEIGHT) - 2.5,
  largerClarity: ({ larger }) => 4 * perFrame(larger, WEIGHT) - 2.5,
  smallerSpeech: ({ smaller }) => 5 * perFrame(smaller, SPEECH) - 4.5,
  smallerOverlap: ({ smaller }) => 3 * perFrame(smaller, OVERLAP),
  largerOverlap: ({ larger }) => 3 * perFrame(larger, OVERLAP),
  smallerOnset: ({ smaller }) => 10 * perFrame(smaller, ONSET) - 1,
  smallerLevel: ({ smaller, overallLevel }) => levelStep(level(smaller) - overallLevel),
  levelDifference: ({ smaller, larger }) => levelStep(level(smaller) - level(larger)),
  levelDistance: ({ smaller, larger }) => Math.min(3, Math.abs(level(smaller) - level(larger))) - 1,

  stayShare: ({ turnTaking: { stays, borders } }) => (3 * (stays + 0.5)) / (stays + borders + 1) - 1,
  orderedPieces: ({ turnTaking: { stays, borders } }) => amount(stays + borders, 60),
  longestTurn: ({ turnTaking: { longestTurn } }) => amount(longestTurn, 100),
  turnPause: ({ turnTaking: { turns, turnPauses } }) => turnPauses / (turns + 0.5),
  joins: ({ turnTaking: { joins } }) => 2 * amount(joins, 10) + 2,
  joinOnset: ({ turnTaking: { joins, joinOnsets } }) => joinOnsets / (joins + 0.5) / 3,
  isNewest: ({ isNewest }) => (isNewest ? 1 : 0),
};
