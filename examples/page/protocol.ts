import type { Detection, ScorePoint } from 'speaker-change';

export const SAMPLE_RATE = 16_000;

export interface Settings {
  method: 'neural' | 'ubm' | 'weighted' | 'bic';
  sensitivity: number;
  /** How many people speak, if that is known. Only `neural` uses it. */
  speakers?: number;
}

/** The first message of a pass over a recording. Its port then answers each {@link Question} with a {@link Reply}. */
export interface Start {
  settings: Settings;
  isLive: boolean;
  port: MessagePort;
}

/** The next samples or, when there are no more, the settings for the final result. */
export type Question = Float32Array | Settings;

export interface Findings {
  /** All that has been found so far. */
  detection: Detection;
  /** The points since the last reply. */
  scores: ScorePoint[];
}

export type Reply = Findings | { failure: string };
