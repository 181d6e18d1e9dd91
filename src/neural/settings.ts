/** The settings that were chosen on labelled recordings, not learned. Lengths are in frames of 80 ms. */
export const SETTINGS = {
  // Splitting into pieces
  /** The probability of speech above which a frame takes part in clustering. */
  voicedProbability: 0.6,
  /** A piece ends at a pause of this many frames, at a peak of the onset cue of this height, or at this length. */
  cuttingPause: 2,
  cuttingOnset: 0.25,
  longestPiece: 16,

  // Clustering
  /** A merge that loses less fit than this, in frames' worth, is made without asking the network. */
  freeLoss: 2.2,
  /** A live stream's window reaches this far behind the last committed frame. */
  window: 72,

  // Rejoining, on files
  /** The least cosine of two speakers' supervectors, and its least lead over their cosines with anybody else's. */
  rejoiningSimilarity: 0.35,
  rejoiningLead: 0.1,

  // Alignment, in which a typical frame earns its cosine
  /** What a change costs within speech, what each unit of the onset's log-odds takes off, and what it costs in a pause. */
  changeCost: 1.2,
  onsetRebate: 0.3,
  changeCostInPause: 0.3,

  // Committing
  /** The log-odds above which somebody speaks, and above which two do. */
  speechLogOdds: 0,
  overlapLogOdds: -0.9,
  /** A pause this long ends a segment. */
  segmentGap: 9,
};

/** The log-odds above which the networks' answers are acted on. */
export interface Thresholds {
  /** That two clusters are one speaker. */
  readonly mergeLogOdds: number;
  /**
   * How far that falls with the logarithm of the smaller cluster's size, from about 4 s of speech up. Real voices drift
   * more than simulated ones, and live, a single refusal can give one a second label.
   */
  readonly mergeRelief: number;
  /** The same from 4 s down, since a scrap is more often a laugh than a person. Live, every newcomer begins as one. */
  readonly scrapRelief: number;
  /** That a change is due, and that the current label is wrong. */
  readonly dueLogOdds: number;
  readonly wrongLogOdds: number;
}

/**
 * For each threshold, its value at the default sensitivity, and how far it moves from the lowest to the highest. Live, a
 * stricter `due` would only make true changes late. On files, more relief would join similar voices that say much.
 */
const THRESHOLDS = {
  live: { merge: [0.6, 1.5], due: [0.15, -4], wrong: [1.5, -10], mergeRelief: 0.4, scrapRelief: 0 },
  file: { merge: [1.4, 3], due: [-1.5, -6], wrong: [1.5, -10], mergeRelief: 1, scrapRelief: 2 },
};

export function thresholdsFor(sensitivity: number, isLive: boolean): Thresholds {
  const { merge, due, wrong, ...reliefs } = isLive ? THRESHOLDS.live : THRESHOLDS.file;
  const at = ([middle, span]: number[]): number => middle + span * (sensitivity - 0.5);
  return { mergeLogOdds: at(merge), ...reliefs, dueLogOdds: at(due), wrongLogOdds: at(wrong) };
}
