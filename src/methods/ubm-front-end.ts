import { SpeechGate } from '../decision/speech-gate.js';
import { energy } from '../features/energy.js';
import { createLsp } from '../features/lsp.js';
import { createMfcc, type FeatureExtractor } from '../features/mfcc.js';
import { PreEmphasis } from '../signal/pre-emphasis.js';

/** The rate, in Hz, at which `ubm()` and its background models hear audio. */
export const UBM_SAMPLE_RATE = 8000;
/** Frames last 25 ms and do not overlap. */
export const FRAME_LENGTH = 200;
export const FRAME_SECONDS = 0.025;

export type Feature = 'lsp' | 'mfcc';
export const FEATURES: readonly Feature[] = ['lsp', 'mfcc'];
export const DIMENSIONS: Readonly<Record<Feature, number>> = { lsp: 10, mfcc: 16 };
/** About a thousandth of each feature's least variance in speech, so that steady tones do not give huge distances. */
export const MIN_VARIANCE: Readonly<Record<Feature, number>> = { lsp: 1e-5, mfcc: 1e-3 };

/** Decibels by which speech must pass the noise floor. */
const GATE_MARGIN_DB = 9;

/** Cepstra of one frame. The floors are relative, so that a quieter recording changes only c0. */
export function createCepstrum(firstCoefficient: number, coefficients: number): FeatureExtractor {
  return createMfcc({
    sampleRate: UBM_SAMPLE_RATE,
    frameLength: FRAME_LENGTH,
    bands: 24,
    minHz: 60,
    maxHz: 3800,
    dynamicRangeDb: 60,
    powerFloor: 1e-30,
    firstCoefficient,
    coefficients,
  });
}

/** One of the features on which the background models are trained. */
export function createExtractor(feature: Feature): FeatureExtractor {
  if (feature === 'mfcc') return createCepstrum(1, DIMENSIONS.mfcc);
  return createLsp({ frameLength: FRAME_LENGTH, order: DIMENSIONS.lsp });
}

/** Pre-emphasises the frames of one stream, and tells speech from silence. */
export class FrontEnd {
  /** The latest frame, pre-emphasised. */
  readonly frame = new Float32Array(FRAME_LENGTH);
  private readonly emphasis = new PreEmphasis();
  private readonly gate = new SpeechGate({ frameSeconds: FRAME_SECONDS, marginDb: GATE_MARGIN_DB });

  /** Takes the next frame, and says whether it holds speech. */
  push(samples: Float32Array): boolean {
    return this.gate.push(energy(this.emphasis.process(samples, this.frame)));
  }
}
