import { checkChoice, checkInteger, checkNumber, checkOptions } from '../checks.js';
import { mapFrames } from '../signal/framer.js';
import { preEmphasize } from '../signal/pre-emphasis.js';
import { checkLength, type Vector } from '../signal/vector.js';
import { createWindow, type WindowShape } from '../signal/window.js';
import { createDctMatrix } from './dct.js';
import { createMelFilterBank, type MelNormalization, type MelScale } from './mel.js';
import { createMelPowers } from './mel-powers.js';
import { createPowerSpectrum } from './spectrum.js';

export interface MfccOptions {
  /** In Hz. */
  sampleRate: number;
  /** Samples in a frame. */
  frameLength: number;
  /** A power of two. Default the smallest that holds a frame. */
  fftSize?: number;
  /** The periodic window that tapers a frame. Default `'hamming'`. */
  window?: WindowShape;
  /** Mel bands. Default 26. */
  bands?: number;
  /** Values in a result. Default 13. */
  coefficients?: number;
  /** Index of the first of them. Default 0; 1 leaves out c0, the only one that depends on the level. */
  firstCoefficient?: number;
  /** Lower edge of the first band. Default 0. */
  minHz?: number;
  /** Upper edge of the last band. Default half the sample rate. */
  maxHz?: number;
  /** Default `'htk'`. */
  melScale?: MelScale;
  /** Default `'peak'`. */
  melNormalization?: MelNormalization;
  /** The logarithm of a band's power: `'natural'`, the default, or `'decibel'` as in librosa. */
  logarithm?: 'natural' | 'decibel';
  /** A band's power counts as at least this, so that silence stays finite. Default 1e-10. */
  powerFloor?: number;
  /** A band's power counts as at most this many decibels under the frame's strongest. Default `Infinity`. */
  dynamicRangeDb?: number;
  /** Multiplies coefficient `n` by `1 + lifter / 2 · sin(π n / lifter)`, as HTK does. Default 0: none. */
  lifter?: number;
}

/** Turns one frame into a feature vector, written to `out` if given. It keeps nothing, so streams can share it. */
export type FeatureExtractor = (frame: Vector, out?: Float64Array) => Float64Array;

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

/** Prepares mel-frequency cepstral coefficients: window, power spectrum, mel bands, logarithm, orthonormal DCT-II. */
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
  return (frame, out = new Float64Array(count)) => {
    checkLength('out', out, count);
    melPowers(spectrum(frame, power), levels);
    let floor = powerFloor;
    for (let band = 0; band < bands; band++) if (range * levels[band] > floor) floor = range * levels[band];
    for (let band = 0; band < bands; band++) levels[band] = Math.log(levels[band] < floor ? floor : levels[band]);
    for (let row = 0, index = 0; row < count; row++) {
      let sum = 0;
      for (let band = 0; band < bands; band++) sum += matrix[index++] * levels[band];
      out[row] = sum;
    }
    return out;
  };
}

export interface RecordingMfccOptions extends Omit<MfccOptions, 'frameLength'> {
  /** Samples in a frame. Default 25 ms. */
  frameLength?: number;
  /** Samples from one frame to the next. Default 10 ms. */
  hop?: number;
  /** The pre-emphasis factor. Default 0: none. */
  preEmphasis?: number;
}

/** The coefficients of each whole frame of a recording. Frame `i` starts at sample `i · hop`; nothing is padded. */
export function mfcc(samples: Vector, options: RecordingMfccOptions): Float64Array[] {
  checkOptions('mfcc', options, [...MFCC_OPTIONS, 'hop', 'preEmphasis']);
  const rate = checkNumber('sampleRate', options.sampleRate, 100, 1e6);
  const { frameLength = Math.round(rate / 40), hop = Math.round(rate / 100), preEmphasis = 0, ...rest } = options;
  const emphasized = checkNumber('preEmphasis', preEmphasis, 0, 1) ? preEmphasize(samples, preEmphasis) : samples;
  return mapFrames(emphasized, { frameLength, hop }, createMfcc({ ...rest, frameLength }));
}
