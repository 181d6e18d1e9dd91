import { checkChoice, checkInteger, checkOptions } from '../checks.js';

/** The shapes of window that can taper a frame. */
export type WindowShape = 'hann' | 'hamming' | 'rectangular';

/** Options of {@link createWindow}. */
export interface WindowOptions {
  /**
   * Whether the last value equals the first, as in filter design. By default a window is periodic, as suits spectra.
   */
  symmetric?: boolean;
}

const COSINE_DEPTH: Record<WindowShape, number> = { hann: 0.5, hamming: 0.46, rectangular: 0 };

/**
 * Makes the weights that taper a frame.
 * @param shape The kind of window.
 * @param length The number of samples in a frame.
 * @param options Whether the window is symmetric.
 * @returns `length` weights from 0 to 1.
 * @example
 * ```ts
 * import { createWindow } from 'speaker-change/signal';
 *
 * console.log(...createWindow('hann', 3, { symmetric: true })); // 0 1 0
 * ```
 */
export function createWindow(shape: WindowShape, length: number, options: WindowOptions = {}): Float64Array {
  checkOptions('createWindow', options, ['symmetric']);
  const depth = COSINE_DEPTH[checkChoice('shape', shape, Object.keys(COSINE_DEPTH) as WindowShape[])];
  if (checkInteger('length', length, 1, 2 ** 20) === 1) return Float64Array.of(1);
  const period = options.symmetric ? length - 1 : length;
  return Float64Array.from({ length }, (_, i) => 1 - depth - depth * Math.cos((2 * Math.PI * i) / period));
}
