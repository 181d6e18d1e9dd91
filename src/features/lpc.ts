import { checkInteger, checkOptions } from '../checks.js';
import { checkLength, outputArray, type Vector } from '../signal/vector.js';
import { createWindow, type WindowShape } from '../signal/window.js';
import type { FeatureExtractor } from './mfcc.js';

/** The highest order of linear prediction. */
export const MAX_LPC_ORDER = 32;
/** White noise 100 dB down keeps the filter stable on a pure tone, which is otherwise predicted perfectly. */
const NOISE_SHARE = 1e-10;

/**
 * Computes `Σ x[n] · x[n − lag]` over a frame, without normalising it.
 * @param frame The samples.
 * @param maxLag The highest lag, in samples.
 * @param out Receives the result, so that nothing is allocated.
 * @returns `maxLag + 1` values, from lag 0 on.
 * @example
 * ```ts
 * import { autocorrelation } from 'speaker-change/features';
 *
 * console.log(...autocorrelation([1, 2, 3], 2)); // 14 8 3
 * ```
 */
export function autocorrelation(frame: Vector, maxLag: number, out?: Float64Array): Float64Array {
  const lags = checkInteger('maxLag', maxLag, 0, 2 ** 20) + 1;
  const sums = outputArray(out, lags);
  // Four lags at a time, since they share their samples and a single running sum would wait on itself.
  for (let lag = 0; lag < lags; lag += 4) {
    let sum0 = 0,
      sum1 = 0,
      sum2 = 0,
      sum3 = 0;
    for (let n = lag, past1 = 0, past2 = 0, past3 = 0; n < frame.length; n++) {
      const past0 = frame[n - lag];
      sum0 += frame[n] * past0;
      sum1 += frame[n] * past1;
      sum2 += frame[n] * past2;
      sum3 += frame[n] * past3;
      past3 = past2;
      past2 = past1;
      past1 = past0;
    }
    sums[lag] = sum0;
    if (lag + 1 < lags) sums[lag + 1] = sum1;
    if (lag + 2 < lags) sums[lag + 2] = sum2;
    if (lag + 3 < lags) sums[lag + 3] = sum3;
  }
  return sums;
}

/**
 * Finds the prediction-error filter that fits autocorrelations, by the Levinson-Durbin recursion. The recursion stops
 * before the filter would become unstable, so silence gives `[1, 0, …]`.
 * @param correlations The autocorrelations at lags 0 to `p`.
 * @param out Receives the result, so that nothing is allocated. A number, such as the index that `Array.map` passes,
 *   counts as no array.
 * @returns The `p + 1` coefficients `[1, a1, …, ap]`.
 * @example
 * ```ts
 * import { levinsonDurbin } from 'speaker-change/features';
 *
 * console.log(...levinsonDurbin([1, 0.5])); // 1 -0.5
 * ```
 */
export function levinsonDurbin(correlations: Vector, out?: Float64Array | number): Float64Array {
  const filter = outputArray(out, correlations.length);
  filter.fill(0)[0] = 1;
  let error = correlations[0];
  for (let order = 1; order < filter.length; order++) {
    let sum = 0;
    for (let i = 0; i < order; i++) sum += filter[i] * correlations[order - i];
    const reflection = -sum / error;
    if (!(Math.abs(reflection) < 1)) break;
    for (let low = 0, high = order; low <= high; low++, high--) {
      const previous = filter[low];
      filter[low] += reflection * filter[high];
      if (low < high) filter[high] += reflection * previous;
    }
    error *= 1 - reflection * reflection;
  }
  return filter;
}

/** Options of {@link createLpc} and {@link createLsp}. */
export interface LpcOptions {
  /** The number of samples in a frame. */
  frameLength: number;
  /** The number of past samples that predict the next, up to {@link MAX_LPC_ORDER}. The default is 10. */
  order?: number;
  /** The window that tapers a frame, in its symmetric form. The default is `'hamming'`. */
  window?: WindowShape;
}

/**
 * Prepares linear prediction by the autocorrelation method. The results agree with those of SPTK.
 * @param options The frame length, the order `p` and the window.
 * @returns A function from a frame to `[1, a1, …, ap]`, the coefficients of `A(z) = 1 + a1 z⁻¹ + … + ap z⁻ᵖ`. The
 *   filter `1 / A(z)` is stable.
 * @example
 * ```ts
 * import { createLpc } from 'speaker-change/features';
 *
 * const frame = new Float32Array(400).map((_, i) => Math.sin((2 * Math.PI * 500 * i) / 16_000));
 * const lpc = createLpc({ frameLength: 400, order: 2 })(frame);
 * console.log(lpc[1].toFixed(2)); // -1.96
 * ```
 */
export function createLpc(options: LpcOptions): FeatureExtractor {
  checkOptions('linear prediction', options, ['frameLength', 'order', 'window']);
  const order = checkInteger('order', options.order ?? 10, 1, MAX_LPC_ORDER);
  const frameLength = checkInteger('frameLength', options.frameLength, order + 1, 2 ** 20);
  const window = createWindow(options.window ?? 'hamming', frameLength, { symmetric: true });
  const tapered = new Float64Array(frameLength);
  const correlations = new Float64Array(order + 1);
  return (frame, out) => {
    checkLength('frame', frame, frameLength);
    for (let i = 0; i < frameLength; i++) tapered[i] = frame[i] * window[i];
    autocorrelation(tapered, order, correlations)[0] *= 1 + NOISE_SHARE;
    return levinsonDurbin(correlations, out);
  };
}
