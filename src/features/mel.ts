import { checkChoice, checkInteger, checkNumber, checkOptions } from '../checks.js';

/** `'htk'` is `2595 log10(1 + hz / 700)`. `'slaney'`, librosa's default, is linear below 1 kHz, logarithmic above. */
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

/** A frequency in mels. */
export function hzToMel(hz: number, scale: MelScale = 'htk'): number {
  if (isHtk(scale)) return 2595 * Math.log10(1 + hz / 700);
  if (hz < SLANEY_KNEE_HZ) return (SLANEY_KNEE_MEL * hz) / SLANEY_KNEE_HZ;
  return SLANEY_KNEE_MEL + (SLANEY_STEP_MELS * Math.log(hz / SLANEY_KNEE_HZ)) / Math.log(SLANEY_STEP_RATIO);
}

/** The inverse of {@link hzToMel}. */
export function melToHz(mel: number, scale: MelScale = 'htk'): number {
  if (isHtk(scale)) return 700 * (10 ** (mel / 2595) - 1);
  if (mel < SLANEY_KNEE_MEL) return (SLANEY_KNEE_HZ * mel) / SLANEY_KNEE_MEL;
  return SLANEY_KNEE_HZ * SLANEY_STEP_RATIO ** ((mel - SLANEY_KNEE_MEL) / SLANEY_STEP_MELS);
}

export interface MelFilterBankOptions {
  sampleRate: number;
  fftSize: number;
  bands: number;
  /** Lower edge of the first band. Default 0. */
  minHz?: number;
  /** Upper edge of the last band. Default half the sample rate. */
  maxHz?: number;
  /** Default `'htk'`. */
  scale?: MelScale;
  /** Default `'peak'`. */
  normalization?: MelNormalization;
}

/** One triangle: its weights, for the bins from `firstBin` on. */
export interface MelFilter {
  readonly firstBin: number;
  readonly weights: Float64Array;
}

/** Triangles that are evenly spaced in mels. */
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
