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
  /** Begins one stream. */
  open(report: Reporter): MethodStream;
}

/** The state of a method on one stream. */
export interface MethodStream {
  /** Takes the next block. Only the last one may be short. The array is reused: copy what you keep. */
  push(block: Float32Array): void;
  /** Reports whatever is still undecided. The detector then closes the open segment, if there is one. */
  end(): void;
}

/** Where a method sends its findings. Times are seconds of audio pushed to the method. No report is taken back. */
export interface Reporter {
  /**
   * A segment begins, which ends the open one. It is a change if `speaker` differs from that of the segment before.
   * @param confidence That this is a change, from 0 to 1.
   */
  start(time: number, speaker: string, confidence: number): void;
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
