/** Lengths of audio, in seconds. */
export const FULL = { short: 5, long: 300, hour: 3600 };
export const QUICK = { short: 5, long: 30, hour: 30 };

/** What each section is told. */
export type Setup = typeof FULL & {
  /** The peer's speed on the short and the long input; `null` without its models. */
  sherpa: (number | null)[];
};
