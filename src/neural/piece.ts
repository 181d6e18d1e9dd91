import { accumulate, CEPSTRA, LEVEL, logOdds, norm, ONSET, OVERLAP, SPEECH, WEIGHT } from './frame.js';
import type { FrameLog } from './frame-log.js';
import { SETTINGS } from './settings.js';

// A piece's sum is the sum of its frames, followed by five more totals. Sums of pieces have the same layout.
/** The number of frames. */
export const FRAME_COUNT = CEPSTRA;
/** The total length of the frames' embeddings, which exceeds the length of their sum by how much they disagree. */
export const FRAME_NORMS = CEPSTRA + 1;
/** The same two for the pieces that were summed. */
export const PIECE_COUNT = CEPSTRA + 2;
export const PIECE_NORMS = CEPSTRA + 3;
/** The total log-odds of overlap. Its mean shows how clean the speech usually is. */
export const OVERLAP_LOG_ODDS = CEPSTRA + 4;
export const SUM_SIZE = CEPSTRA + 5;

/** Some speech that is taken to be one person's. In the speaker memory, several pieces are joined into one. */
export interface Piece {
  /** Its frames, or those of its heaviest part. `end` is exclusive. */
  readonly start: number;
  readonly end: number;
  /** The end of its latest part. */
  readonly heardUntil: number;
  readonly sum: Float32Array;
  /** The length of its embedding. */
  readonly norm: number;
  /** The log-odds that a voice came in at its start. */
  readonly onset: number;
  /** The fit that was lost when its parts were last joined. */
  readonly joiningLoss: number;
  /** The label that most of it was given, once any of it is committed, and to how many frames. */
  label?: number;
  labelledFrames: number;
}

/** The pieces that are taken to be one speaker. */
export interface Cluster {
  readonly pieces: Piece[];
  readonly sum: Float32Array;
  /** The log-odds of a merge with the most similar other cluster, which was refused. */
  mergeLogOdds: number;
  /** The fit that its last merge lost. */
  lastLoss: number;
}

/** Whether a frame takes part in clustering. What is reported as speech is decided later, with more context. */
export function isVoiced(frames: FrameLog, index: number): boolean {
  return frames.value(index, SPEECH) > SETTINGS.voicedProbability;
}

export function createPiece(frames: FrameLog, start: number, end: number): Piece {
  const sum = new Float32Array(SUM_SIZE);
  for (let index = start; index < end; index++) {
    frames.addTo(index, sum);
    sum[FRAME_NORMS] += frames.norm(index);
    sum[OVERLAP_LOG_ODDS] += logOdds(frames.value(index, OVERLAP));
  }
  sum[FRAME_COUNT] = end - start;
  sum[PIECE_COUNT] = 1;
  sum[PIECE_NORMS] = norm(sum);
  const onset = logOdds(frames.value(start, ONSET));
  return {
    start,
    end,
    heardUntil: end,
    sum,
    norm: sum[PIECE_NORMS],
    onset,
    joiningLoss: 0,
    label: undefined,
    labelledFrames: 0,
  };
}

/** One field of the sums of some pieces or clusters, added up. It is never quite 0, so it can divide. */
export function total(parts: readonly { sum: Float32Array }[], field: number): number {
  let result = 1e-9;
  for (let i = 0; i < parts.length; i++) result += parts[i].sum[field];
  return result;
}

/** The mean of one field over a cluster's frames. */
export function perFrame({ sum }: Cluster, field: number): number {
  return sum[field] / sum[FRAME_COUNT];
}

/** The mean length of a frame's embedding, in some pieces or clusters. */
export function typicalNorm(parts: readonly { sum: Float32Array }[]): number {
  return total(parts, FRAME_NORMS) / total(parts, FRAME_COUNT);
}

/** The mean logarithm of the power in some pieces or clusters. */
export function overallLevel(parts: readonly { sum: Float32Array }[]): number {
  return total(parts, LEVEL) / total(parts, WEIGHT);
}

export function createCluster(pieces: Piece[]): Cluster {
  const lastLoss = pieces[0].joiningLoss;
  // A new array has no spare capacity, which would take memory for each of a stream's many remembered speakers.
  if (pieces.length === 1) return { pieces: [pieces[0]], sum: pieces[0].sum, mergeLogOdds: -Infinity, lastLoss };
  const sum = new Float32Array(SUM_SIZE);
  for (const piece of pieces) accumulate(sum, piece.sum);
  return { pieces, sum, mergeLogOdds: -Infinity, lastLoss };
}
