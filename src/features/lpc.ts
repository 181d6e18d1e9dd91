import { checkInteger, checkOptions } from '../checks.js';
import { checkLength, type Vector } from '../signal/vector.js';
import { createWindow, type WindowShape } from '../signal/window.js';
import type { FeatureExtractor } from './mfcc.js';

/** The highest order of linear prediction. */
export const MAX_LPC_ORDER = 32;
/** White noise 100 dB down keeps the filter stable on a pure tone, which is otherwise predicted perfectly. */
const NOISE_SHARE = 1e-10;

/** `Σ x[n] · x[n − lag]` for each lag from 0 to `maxLag`. */
export function autocorrelation(frame: Vector, maxLag: number, out?: Float64Array): Float64Array {
  const lags = checkInteger('maxLag', maxLag, 0, 2 ** 20) + 1;
  const sums = out ?? new Float64Array(lags);
  checkLength('out', sums, lags);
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
 * The prediction-error filter `[1, a1, …, ap]` that fits the autocorrelations at lags 0 to `p`, by the
 * Levinson-Durbin recursion. The recursion stops before the filter would become unstable, so silence gives `[1, 0, …]`.
 */
export function levinsonDurbin(
  correlations: Vector,
  out: Float64Array = new Float64Array(correlations.length),
): Float64Array {
  checkLength('out', out, correlations.length);
  out.fill(0)[0] = 1;
  let error = correlations[0];
  for (let order = 1; order < out.length; order++) {
    let sum = 0;
    for (let i = 0; i < order; i++) sum += out[i] * correlations[order - i];
    const reflection = -sum / error;
    if (!(Math.abs(reflection) < 1)) break;
    for (let low = 0, high = order; low <= high; low++, high--) {
      const previous = out[low];
      out[low] += reflection * out[high];
      if (low < high) out[high] += reflection * previous;
    }
    error *= 1 - reflection * reflection;
  }
  return out;
}

export interface LpcOptions {
  /** Samples in a frame. */
  frameLength: number;
  /** Past samples that predict the next, up to {@link MAX_LPC_ORDER}. Default 10. */
  order?: number;
  /** The symmetric window that tapers a frame. Default `'hamming'`. */
  window?: WindowShape;
}

/**
 * Prepares linear prediction by the autocorrelation method. A result is `[1, a1, …, ap]`, the coefficients of
 * `A(z) = 1 + a1 z⁻¹ + … + ap z⁻ᵖ`, and `1 / A(z)` is stable.
 */
export function createLpc(options: LpcOptions): FeatureExtractor {
  checkOptions('linear prediction', options, ['frameLength', 'order', 'window']);
  const order = checkInteger('order', options.order ?? 10, 1, MAX_LPC_ORDER);
  const frameLength = checkInteger('frameLength', options.frameLength, order + 1, 2 ** 20);
  const window = createWindow(options.window ?? 'hamming', frameLength, { symmetric: true });
  const tapered = new Float64Array(frameLength);
  const correlations = new Float64Array(order + 1);
  return (frame, out = new Float64Array(order + 1)) => {
    checkLength('frame', frame, frameLength);
    for (let i = 0; i < frameLength; i++) tapered[i] = frame[i] * window[i];
    autocorrelation(tapered, order, correlations)[0] *= 1 + NOISE_SHARE;
    return levinsonDurbin(correlations, out);
  };
}
