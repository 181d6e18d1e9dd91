import type { VoiceProfile } from './events.js';

/**
 * A way of finding speaker changes. It holds settings only, so one value serves any number of detectors.
 * The detector checks and resamples the input, and turns the method's reports into events.
 */
export interface Method {
  /** The rate, in Hz, at which the method wants its audio. */
  readonly sampleRate: number;
  /**
   * Samples in each block that {@link MethodStream.push} gets; 20 ms by default. Blocks do not depend on how the
   * caller cut the stream, so neither do a method's results.
   */
  readonly blockSize?: number;
  /**
   * Begins one stream.
   * @param report Where to send the findings.
   * @param context What the detector knows of the stream.
   */
  open(report: Reporter, context?: StreamContext): MethodStream;
}

/** What a detector tells a method about a new stream. */
export interface StreamContext {
  /** Whether it continues an earlier stream, as a `startTime` above 0 says. The method's own times still start at 0. */
  readonly isResumed: boolean;
}

/** The state of a method on one stream. */
export interface MethodStream {
  /** Takes the next block. Only the last one may be short. The array is reused: copy what you keep. */
  push(block: Float32Array): void;
  /** Reports whatever is still undecided. The detector then closes the open segment, if there is one. */
  end(): void;
  /** A profile for each voice heard so far, named by its label. It serves the detector's `voices()`. */
  voices?(): VoiceProfile[];
  /** Reports the whole stream so far again, with hindsight. It serves the detector's `refine()`. */
  refine?(report: Reporter): void;
  /** Whether `refine` can be called, so that the detector must keep the stream's gaps in mind too. */
  readonly keepsHistory?: boolean;
}

/** Where a method sends its findings. Times are seconds of audio pushed to the method. No report is taken back. */
export interface Reporter {
  /**
   * A segment begins, which ends the open one. It is a change if `speaker` differs from that of the segment before.
   * @param confidence That this is a change, from 0 to 1.
   * @param match If `speaker` is the name of a known voice, the probability that it is right.
   */
  start(time: number, speaker: string, confidence: number, match?: number): void;
  /** The open segment ends, and nobody speaks until the next `start`. */
  stop(time: number): void;
  /** A second voice spoke during the open segment. Report it before that segment ends. */
  overlap(start: number, end: number, speaker: string): void;
  /** A point on the method's raw curve. */
  score(time: number, value: number): void;
  /** No later report will concern a time before this. */
  settle(time: number): void;
}

/** Seconds that resampling may add to `detectedAt`. A method that promises a latency leaves room for it. */
export const MAX_RESAMPLING_DELAY = 0.008;

/** The label of the speaker, or turn, with this index: `S1` for 0. */
export function speakerLabel(index: number): string {
  return `S${index + 1}`;
}
