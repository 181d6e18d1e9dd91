import { checkChoice, checkInteger, checkNumber, checkOptions } from '../checks.js';
import { mapFrames } from '../signal/framer.js';
import { preEmphasize } from '../signal/pre-emphasis.js';
import { outputArray, type Vector } from '../signal/vector.js';
import { createWindow, type WindowShape } from '../signal/window.js';
import { createDctMatrix } from './dct.js';
import { createMelFilterBank, type MelNormalization, type MelScale } from './mel.js';
import { createMelPowers } from './mel-powers.js';
import { createPowerSpectrum } from './spectrum.js';

/** Options of {@link createMfcc}. docs/composing.md lists the values that reproduce librosa. */
export interface MfccOptions {
  /** The rate of the audio, in Hz. */
  sampleRate: number;
  /** The number of samples in a frame. */
  frameLength: number;
  /** The size of the Fourier transform, a power of two. The default is the smallest that holds a frame. */
  fftSize?: number;
  /** The window that tapers a frame, in its periodic form. The default is `'hamming'`. */
  window?: WindowShape;
  /** The number of mel bands. The default is 26. */
  bands?: number;
  /** The number of values in a result. The default is 13. */
  coefficients?: number;
  /**
   * The index of the first of them. The default is 0. Give 1 to leave out c0, the only one that depends on the level.
   */
  firstCoefficient?: number;
  /** The lower edge of the first band, in Hz. The default is 0. */
  minHz?: number;
  /** The upper edge of the last band, in Hz. The default is half the sample rate. */
  maxHz?: number;
  /** The formula for mels. The default is `'htk'`. */
  melScale?: MelScale;
  /** How each triangular filter is scaled. The default is `'peak'`. */
  melNormalization?: MelNormalization;
  /** The logarithm of a band's power: `'natural'`, the default, or `'decibel'` as in librosa. */
  logarithm?: 'natural' | 'decibel';
  /** A band's power counts as at least this, so that silence stays finite. Default 1e-10. */
  powerFloor?: number;
  /** A band's power counts as at most this many decibels under the frame's strongest. Default `Infinity`. */
  dynamicRangeDb?: number;
  /**
   * Multiplies coefficient `n` by `1 + lifter / 2 · sin(π n / lifter)`, as HTK does with 22. The default, 0, is none.
   */
  lifter?: number;
}

/**
 * Turns one frame into a feature vector. It keeps nothing between calls, so streams can share it.
 * @param frame Exactly `frameLength` samples.
 * @param out Receives the result, so that nothing is allocated. A number, such as the index that `Array.map` passes,
 *   counts as no array.
 * @returns The features.
 */
export type FeatureExtractor = (frame: Vector, out?: Float64Array | number) => Float64Array;

// prettier-ignore
const MFCC_OPTIONS = [
  'sampleRate', 'frameLength', 'fftSize', 'window', 'bands', 'coefficients', 'firstCoefficient', 'minHz', 'maxHz',
  'melScale', 'melNormalization', 'logarithm', 'powerFloor', 'dynamicRangeDb', 'lifter',
];

/** The matrix from natural-log band powers to coefficients, with the logarithm's unit and the lifter folded in. */
function createCepstrumMatrix(options: MfccOptions, bands: number): Float64Array {
  const first = checkInteger('firstCoefficient', options.firstCoefficient ?? 0, 0, bands - 1);
  const count = checkInteger(`coefficients (with ${bands} bands)`, options.coefficients ?? 13, 1, bands - first);
  const lifter = checkNumber('lifter', options.lifter ?? 0, 0, 1000);
  const logarithm = checkChoice('logarithm', options.logarithm ?? 'natural', ['natural', 'decibel']);
  const unit = logarithm === 'decibel' ? 10 / Math.LN10 : 1;
  return createDctMatrix(bands, count, first).map((value, index) => {
    const row = first + Math.floor(index / bands);
    return unit * value * (lifter === 0 ? 1 : 1 + (lifter / 2) * Math.sin((Math.PI * row) / lifter));
  });
}

/**
 * Prepares mel-frequency cepstral coefficients. A frame goes through a window, a power spectrum, mel filters, a
 * logarithm, an orthonormal DCT-II and, if asked, a lifter.
 * @param options The audio, and the convention for each step.
 * @returns A function from a frame to `coefficients` values.
 * @example
 * ```ts
 * import { createMfcc } from 'speaker-change/features';
 * import { splitIntoFrames } from 'speaker-change/signal';
 *
 * const tone = new Float32Array(16_000).map((_, i) => Math.sin((2 * Math.PI * 500 * i) / 16_000));
 * const frames = splitIntoFrames(tone, { frameLength: 400, hop: 160 });
 * const cepstra = frames.map(createMfcc({ sampleRate: 16_000, frameLength: 400, lifter: 22 }));
 * console.log(cepstra.length, cepstra[0].length); // 98 13
 * ```
 */
export function createMfcc(options: MfccOptions): FeatureExtractor {
  checkOptions('createMfcc', options, MFCC_OPTIONS);
  const { sampleRate, minHz, maxHz, bands = 26, melScale: scale, melNormalization: normalization } = options;
  const frameLength = checkInteger('frameLength', options.frameLength, 4, 2 ** 20);
  const fftSize = options.fftSize ?? 2 ** Math.ceil(Math.log2(frameLength));
  const bank = createMelFilterBank({ sampleRate, fftSize, bands, minHz, maxHz, scale, normalization });
  const spectrum = createPowerSpectrum(createWindow(options.window ?? 'hamming', frameLength), fftSize);
  const melPowers = createMelPowers(bank, fftSize);
  const powerFloor = checkNumber('powerFloor', options.powerFloor ?? 1e-10, 1e-300, 1e300);
  const range = 10 ** (-checkNumber('dynamicRangeDb', options.dynamicRangeDb ?? Infinity, 0, Infinity) / 10);
  const matrix = createCepstrumMatrix(options, bands);
  const count = matrix.length / bands;
  const power = new Float64Array(fftSize / 2 + 1);
  const levels = new Float64Array(bands);
  return (frame, given) => {
    const out = outputArray(given, count);
    melPowers(spectrum(frame, power), levels);
    let floor = powerFloor;
    for (let band = 0; band < bands; band++) if (range * levels[band] > floor) floor = range * levels[band];
    for (let band = 0; band < bands; band++) levels[band] = Math.log(levels[band] < floor ? floor : levels[band]);
    // Two rows at a time, since a single running sum would wait on itself. An odd last row is done twice.
    for (let row = 0; row < count; row += 2) {
      const next = Math.min(row + 1, count - 1);
      let sum = 0;
      let nextSum = 0;
      for (let band = 0, at = row * bands, nextAt = next * bands; band < bands; band++) {
        sum += matrix[at++] * levels[band];
        nextSum += matrix[nextAt++] * levels[band];
      }
      out[row] = sum;
      out[next] = nextSum;
    }
    return out;
  };
}

/** Options of {@link mfcc}. */
export interface RecordingMfccOptions extends Omit<MfccOptions, 'frameLength'> {
  /** The number of samples in a frame. The default is 25 ms of them. */
  frameLength?: number;
  /** Samples from one frame to the next. The default is 10 ms of them. */
  hop?: number;
  /** The pre-emphasis factor, from 0 to 1. The default, 0, is none. */
  preEmphasis?: number;
}

/**
 * Computes the MFCCs of a whole recording. Frame `i` starts at sample `i · hop`, and nothing is padded.
 * @param samples Mono audio.
 * @param options The sample rate, the framing, and the options of {@link createMfcc}.
 * @returns An array of shape `[frames][coefficients]`, which is the transpose of what librosa returns.
 * @example
 * ```ts
 * import { mfcc } from 'speaker-change/features';
 *
 * const tone = new Float32Array(16_000).map((_, i) => Math.sin((2 * Math.PI * 500 * i) / 16_000));
 * const cepstra = mfcc(tone, { sampleRate: 16_000, coefficients: 20, preEmphasis: 0.97 });
 * console.log(cepstra.length, cepstra[0].length); // 98 20
 * ```
 */
export function mfcc(samples: Vector, options: RecordingMfccOptions): Float64Array[] {
  checkOptions('mfcc', options, [...MFCC_OPTIONS, 'hop', 'preEmphasis']);
  const rate = checkNumber('sampleRate', options.sampleRate, 100, 1e6);
  const { frameLength = Math.round(rate / 40), hop = Math.round(rate / 100), preEmphasis = 0, ...rest } = options;
  const emphasized = checkNumber('preEmphasis', preEmphasis, 0, 1) ? preEmphasize(samples, preEmphasis) : samples;
  return mapFrames(emphasized, { frameLength, hop }, createMfcc({ ...rest, frameLength }));
}
