/** The settings that were chosen on labelled recordings, not learned. Odds are logarithms, lengths are in ticks. */
export const TUNED = {
  /** The odds of speech above which a tick is spoken. */
  speechOdds: 1,
  /** A pause this long ends a segment. */
  segmentGap: 8,
  /** The mass that an embedding's noise is worth: see `likeness`. */
  noiseMass: 2,
  /** The likeness from which a voice gets a profile's name. */
  sameName: 0.75,

  // Live
  /** These three are explained in `TrackerSettings`. */
  dueOdds: -0.6,
  lateOdds: 3.2,
  novelty: 0.3,
  /** The likeness from which two voices are merged. */
  sameLive: 0.9,
  /** A change that was noticed late is reported only if the likeness of its voices is below this. */
  clearlyOther: 0.65,

  // Files
  /** The likeness from which two clusters are merged. */
  sameInFile: 0.85,
  /** What a change costs a path, in ticks of cosine, and what a pause and the judge's odds take off that. */
  changeCost: 3.4,
  pauseRebate: 1,
  oddsRebate: 0.3,
  /** The odds that a change on the best path is right, and how much the judge's add to them: a logistic fit. */
  pathOdds: 2.1,
  judgeWeight: 0.35,
};
