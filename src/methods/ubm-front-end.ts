// Stored background models were trained on exactly these features. A change here needs a new version of their format.
import { checkChoice } from '../checks.js';
import { createLsp } from '../features/lsp.js';
import { createMfcc, type FeatureExtractor } from '../features/mfcc.js';
import type { FrontEndOptions } from './front-end.js';

/** The sample rate, in Hz, at which `ubm()` and its background models hear audio. */
export const UBM_SAMPLE_RATE = 8000;
export const FRAME_LENGTH = 200;
export const FRAME_SECONDS = 0.025;

/** The front end of `ubm()` and `bic()`: frames of 25 ms at 8 kHz, without overlap, and speech 9 dB above the noise. */
export const UBM_FRONT_END: Readonly<FrontEndOptions> = /* @__PURE__ */ Object.freeze({
  sampleRate: UBM_SAMPLE_RATE,
  frameLength: FRAME_LENGTH,
  gate: /* @__PURE__ */ Object.freeze({ marginDb: 9 }),
});

/** The two features of Wu et al.: 10 line spectral pairs, and the MFCCs c1 to c16. */
export type UbmFeature = 'lsp' | 'mfcc';
export const FEATURES: readonly UbmFeature[] = ['lsp', 'mfcc'];
export const DIMENSIONS: Readonly<Record<UbmFeature, number>> = { lsp: 10, mfcc: 16 };

/**
 * The `varianceFloor` that `ubm()` and `bic()` give their distances. Each is about a thousandth of the feature's least
 * variance in speech, so that steady tones do not give huge distances.
 */
export const UBM_VARIANCE_FLOORS: Readonly<Record<UbmFeature, number>> = /* @__PURE__ */ Object.freeze({
  lsp: 1e-5,
  mfcc: 1e-3,
});

/**
 * Prepares the MFCCs of `ubm()` and `bic()`: 24 bands from 60 to 3,800 Hz, and no lifter. Band powers are floored
 * relative to the strongest, so a quieter recording changes only c0.
 * @param firstCoefficient The index of the first coefficient. `ubm()` uses 1, and `bic()` uses 0.
 * @param coefficients How many there are. `ubm()` uses 16, and `bic()` uses 13.
 * @returns A function of a pre-emphasised frame of 200 samples.
 * @example
 * ```ts
 * import { createUbmCepstrum } from 'speaker-change/methods';
 *
 * console.log(createUbmCepstrum(0, 13)(new Float32Array(200)).length); // 13
 * ```
 */
export function createUbmCepstrum(firstCoefficient: number, coefficients: number): FeatureExtractor {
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

/**
 * Prepares one of the two features on which background models are trained. Use it with {@link UBM_FRONT_END}.
 * @param feature `'lsp'` gives 10 line spectral pairs in radians, and `'mfcc'` gives 16 cepstral coefficients.
 * @returns A function of a pre-emphasised frame of 200 samples.
 * @example
 * ```ts
 * import { createUbmFeatures } from 'speaker-change/methods';
 *
 * console.log(createUbmFeatures('lsp')(new Float32Array(200)).length); // 10
 * ```
 */
export function createUbmFeatures(feature: UbmFeature): FeatureExtractor {
  if (checkChoice('feature', feature, FEATURES) === 'mfcc') return createUbmCepstrum(1, DIMENSIONS.mfcc);
  return createLsp({ frameLength: FRAME_LENGTH, order: DIMENSIONS.lsp });
}
