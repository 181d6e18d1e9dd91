import { checkInteger } from '../checks.js';
import { checkLength, outputArray, type Vector } from '../signal/vector.js';
import { CachedBlock } from '../wasm/memory.js';
import type { MelFilter } from './mel.js';

/**
 * Sums a power spectrum over mel filters. It keeps nothing between calls, so streams can share it.
 * @param power The `fftSize / 2 + 1` bins of a power spectrum.
 * @param out Receives the result, so that nothing is allocated. A number, such as the index that `Array.map` passes,
 *   counts as no array.
 * @returns The power in each band.
 */
export type MelPowers = (power: Vector, out?: Float64Array | number) => Float64Array;

/**
 * Prepares a mel spectrum.
 * @param bank The filters, as {@link createMelFilterBank} makes them.
 * @param fftSize The size of the Fourier transform that they were made for.
 * @returns A function from a power spectrum to one power for each filter.
 * @example
 * ```ts
 * import { createMelFilterBank, createMelPowers, createPowerSpectrum } from 'speaker-change/features';
 * import { createWindow } from 'speaker-change/signal';
 *
 * const frame = new Float32Array(400).map((_, i) => Math.sin((2 * Math.PI * 500 * i) / 16_000));
 * const spectrum = createPowerSpectrum(createWindow('hann', 400), 512);
 * const melPowers = createMelPowers(createMelFilterBank({ sampleRate: 16_000, fftSize: 512, bands: 40 }), 512);
 * console.log(melPowers(spectrum(frame)).length); // 40
 * ```
 */
export function createMelPowers(bank: readonly MelFilter[], fftSize: number): MelPowers {
  const bins = Math.floor(checkInteger('fftSize', fftSize, 2, 2 ** 20) / 2) + 1;
  const bands = bank.length;
  const table = packBank(bank, bins);
  // A band with an odd number of weights reads one bin more, which stays 0 after the last.
  const block = new CachedBlock(table, ({ kernels, buffer }, address) => {
    const powerAt = address + table.byteLength;
    const sums = new Float64Array(buffer, powerAt + 8 * (bins + 1), bands);
    return {
      kernels,
      address,
      powerAt,
      spectrum: new Float64Array(buffer, powerAt, bins),
      sums,
      sumsAt: sums.byteOffset,
    };
  });
  return (power, given) => {
    checkLength('power', power, bins);
    const out = outputArray(given, bands);
    const { kernels, address, spectrum, powerAt, sums, sumsAt } = block.load(8 * (bins + 1 + bands));
    spectrum.set(power);
    kernels.sumBands(address, address + 8 * bands, powerAt, sumsAt, bands);
    out.set(sums);
    return out;
  };
}

/** The kernel's spans, then its weights. */
function packBank(bank: readonly MelFilter[], bins: number): Float64Array {
  const lengths = bank.map(({ weights }) => weights.length + (weights.length % 2));
  const table = new Float64Array(lengths.reduce((sum, length) => sum + length, bank.length));
  const spans = new Int32Array(table.buffer);
  let at = bank.length;
  bank.forEach(({ firstBin, weights }, band) => {
    spans[2 * band] = checkInteger(`each firstBin (with ${bins} bins)`, firstBin, 0, bins - weights.length);
    spans[2 * band + 1] = lengths[band];
    table.set(weights, at);
    at += lengths[band];
  });
  return table;
}
