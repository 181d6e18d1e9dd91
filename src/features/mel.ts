import { checkChoice, checkInteger, checkNumber, checkOptions } from '../checks.js';

/**
 * A formula for mels. `'htk'` is `2595 log10(1 + hz / 700)`. `'slaney'`, which is librosa's default, is linear below 1
 * kHz and logarithmic above.
 */
export type MelScale = 'htk' | 'slaney';

/** `'peak'` gives each triangle a height of 1. `'area'` gives it an area of 1 in Hz, as librosa does by default. */
export type MelNormalization = 'peak' | 'area';

const SLANEY_KNEE_HZ = 1000;
const SLANEY_KNEE_MEL = 15;
const SLANEY_STEP_RATIO = 6.4;
const SLANEY_STEP_MELS = 27;

function isHtk(scale: MelScale): boolean {
  return checkChoice('scale', scale, ['htk', 'slaney']) === 'htk';
}

/**
 * Converts a frequency to mels.
 * @param hz The frequency, in Hz.
 * @param scale The formula.
 * @returns The frequency in mels.
 * @example
 * ```ts
 * import { hzToMel } from 'speaker-change/features';
 *
 * console.log(Math.round(hzToMel(1000)), hzToMel(1000, 'slaney')); // 1000 15
 * ```
 */
export function hzToMel(hz: number, scale: MelScale = 'htk'): number {
  if (isHtk(scale)) return 2595 * Math.log10(1 + hz / 700);
  if (hz < SLANEY_KNEE_HZ) return (SLANEY_KNEE_MEL * hz) / SLANEY_KNEE_HZ;
  return SLANEY_KNEE_MEL + (SLANEY_STEP_MELS * Math.log(hz / SLANEY_KNEE_HZ)) / Math.log(SLANEY_STEP_RATIO);
}

/**
 * Converts mels to a frequency. It is the inverse of {@link hzToMel}.
 * @param mel The frequency, in mels.
 * @param scale The formula.
 * @returns The frequency in Hz.
 * @example
 * ```ts
 * import { melToHz } from 'speaker-change/features';
 *
 * console.log(melToHz(15, 'slaney')); // 1000
 * ```
 */
export function melToHz(mel: number, scale: MelScale = 'htk'): number {
  if (isHtk(scale)) return 700 * (10 ** (mel / 2595) - 1);
  if (mel < SLANEY_KNEE_MEL) return (SLANEY_KNEE_HZ * mel) / SLANEY_KNEE_MEL;
  return SLANEY_KNEE_HZ * SLANEY_STEP_RATIO ** ((mel - SLANEY_KNEE_MEL) / SLANEY_STEP_MELS);
}

/** Options of {@link createMelFilterBank}. */
export interface MelFilterBankOptions {
  /** The rate of the audio, in Hz. */
  sampleRate: number;
  /** The size of the Fourier transform. Its spectrum has `fftSize / 2 + 1` bins. */
  fftSize: number;
  /** The number of filters, up to 1,024. */
  bands: number;
  /** The lower edge of the first band, in Hz. The default is 0. */
  minHz?: number;
  /** The upper edge of the last band, in Hz. The default is half the sample rate. */
  maxHz?: number;
  /** The formula for mels. The default is `'htk'`. */
  scale?: MelScale;
  /** How each triangular filter is scaled. The default is `'peak'`. */
  normalization?: MelNormalization;
}

/** One triangular filter, without the zeros on either side. */
export interface MelFilter {
  /** The index of the first bin of the spectrum that it covers. */
  readonly firstBin: number;
  /** The weight of each bin from there on. */
  readonly weights: Float64Array;
}

/**
 * Makes triangular filters that are evenly spaced in mels. {@link createMelPowers} applies them.
 * @param options The spectrum that they are for, and their number, range and conventions.
 * @returns `bands` filters, from low to high.
 * @example
 * ```ts
 * import { createMelFilterBank } from 'speaker-change/features';
 *
 * const bank = createMelFilterBank({ sampleRate: 16_000, fftSize: 512, bands: 40, minHz: 60 });
 * console.log(bank.length, bank[0].firstBin); // 40 2
 * ```
 */
export function createMelFilterBank(options: MelFilterBankOptions): MelFilter[] {
  checkOptions('createMelFilterBank', options, [
    'sampleRate',
    'fftSize',
    'bands',
    'minHz',
    'maxHz',
    'scale',
    'normalization',
  ]);
  const sampleRate = checkNumber('sampleRate', options.sampleRate, 1, 1e6);
  const binHz = sampleRate / checkInteger('fftSize', options.fftSize, 2, 2 ** 20);
  const bands = checkInteger('bands', options.bands, 1, 1024);
  const maxHz = checkNumber('maxHz', options.maxHz ?? sampleRate / 2, binHz, sampleRate / 2);
  const low = hzToMel(checkNumber('minHz', options.minHz ?? 0, 0, maxHz - binHz), options.scale);
  const span = hzToMel(maxHz, options.scale) - low;
  const normalization = checkChoice('normalization', options.normalization ?? 'peak', ['peak', 'area']);
  const edge = (index: number): number => melToHz(low + (span * index) / (bands + 1), options.scale) / binHz;
  return Array.from({ length: bands }, (_, band) => {
    const [left, centre, right] = [edge(band), edge(band + 1), edge(band + 2)];
    const firstBin = Math.ceil(left);
    const height = normalization === 'area' ? 2 / ((right - left) * binHz) : 1;
    const weights = Float64Array.from(
      { length: Math.floor(right) - firstBin + 1 },
      (_, i) => height * Math.min((firstBin + i - left) / (centre - left), (right - firstBin - i) / (right - centre)),
    );
    return { firstBin, weights };
  });
}
