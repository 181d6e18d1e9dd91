import { checkChoice, checkInteger, checkOptions } from '../checks.js';

export type WindowShape = 'hann' | 'hamming' | 'rectangular';

export interface WindowOptions {
  /** Make the last value equal the first, as filter design wants. The default is periodic, as spectra want. */
  symmetric?: boolean;
}

const COSINE_DEPTH: Record<WindowShape, number> = { hann: 0.5, hamming: 0.46, rectangular: 0 };

/** The weights that taper a frame of `length` samples. */
export function createWindow(shape: WindowShape, length: number, options: WindowOptions = {}): Float64Array {
  checkOptions('createWindow', options, ['symmetric']);
  const depth = COSINE_DEPTH[checkChoice('shape', shape, Object.keys(COSINE_DEPTH) as WindowShape[])];
  if (checkInteger('length', length, 1, 2 ** 20) === 1) return Float64Array.of(1);
  const period = options.symmetric ? length - 1 : length;
  return Float64Array.from({ length }, (_, i) => 1 - depth - depth * Math.cos((2 * Math.PI * i) / period));
}
