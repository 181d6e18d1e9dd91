import type { NamedVoice } from './labels.js';

/** What the live mode and the file mode are both told. */
export interface TrackingOptions {
  readonly sensitivity: number;
  /** `Infinity` if unknown. */
  readonly speakers: number;
  readonly named: readonly NamedVoice[];
}

/** What follows the encoder. */
export interface TickSink {
  push(tick: Float32Array): void;
  end(): void;
}
