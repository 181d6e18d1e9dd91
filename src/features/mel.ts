import { checkInteger, checkNumber, checkOptions } from '../checks.js';

/** Mels on HTK's scale. */
export function hzToMel(hz: number): number {
  return 2595 * Math.log10(1 + hz / 700);
}

/** The inverse of {@link hzToMel}. */
export function melToHz(mel: number): number {
  return 700 * (10 ** (mel / 2595) - 1);
}

export interface MelFilterBankOptions {
  sampleRate: number;
  fftSize: number;
  bands: number;
  /** Lower edge of the first band. Default 0. */
  minHz?: number;
  /** Upper edge of the last band. Default half the sample rate. */
  maxHz?: number;
}

/** One triangle: its weights, for the bins from `firstBin` on. */
export interface MelFilter {
  readonly firstBin: number;
  readonly weights: Float64Array;
}

/** Triangles of height 1, evenly spaced in mels. */
export function createMelFilterBank(options: MelFilterBankOptions): MelFilter[] {
  checkOptions('createMelFilterBank', options, ['sampleRate', 'fftSize', 'bands', 'minHz', 'maxHz']);
  const sampleRate = checkNumber('sampleRate', options.sampleRate, 1, 1e6);
  const binHz = sampleRate / checkInteger('fftSize', options.fftSize, 2, 2 ** 20);
  const bands = checkInteger('bands', options.bands, 1, 1024);
  const maxHz = checkNumber('maxHz', options.maxHz ?? sampleRate / 2, binHz, sampleRate / 2);
  const low = hzToMel(checkNumber('minHz', options.minHz ?? 0, 0, maxHz - binHz));
  const edge = (index: number): number => melToHz(low + ((hzToMel(maxHz) - low) * index) / (bands + 1)) / binHz;
  return Array.from({ length: bands }, (_, band) => {
    const [left, centre, right] = [edge(band), edge(band + 1), edge(band + 2)];
    const firstBin = Math.ceil(left);
    const weights = Float64Array.from({ length: Math.floor(right) - firstBin + 1 }, (_, i) =>
      Math.min((firstBin + i - left) / (centre - left), (right - firstBin - i) / (right - centre)),
    );
    return { firstBin, weights };
  });
}

/** The power in each band of `bank`. */
export function melPowers(
  power: Float64Array,
  bank: readonly MelFilter[],
  out: Float64Array = new Float64Array(bank.length),
): Float64Array {
  for (let band = 0; band < bank.length; band++) {
    const { firstBin, weights } = bank[band];
    let sum = 0;
    for (let i = 0; i < weights.length; i++) sum += weights[i] * power[firstBin + i];
    out[band] = sum;
  }
  return out;
}
