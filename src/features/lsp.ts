import { checkInteger } from '../checks.js';
import { checkFinite, outputArray, type Vector } from '../signal/vector.js';
import { createLpc, type LpcOptions, MAX_LPC_ORDER } from './lpc.js';
import type { FeatureExtractor } from './mfcc.js';

/** Radians by which neighbours are kept apart where rounding would let them touch. */
const MIN_GAP = 1e-9;
const ROOT_TOLERANCE = 1e-6;
const MAX_ROOT_STEPS = 50;

/** Prepares the conversion of stable filters of one order. */
function createRootFinder(order: number): (lpc: Vector, out: Float64Array) => Float64Array {
  const half = new Float64Array(order + 1);
  const polynomial = new Float64Array(order + 1);

  /** Sets `polynomial` to `A(z) ± z^−(order + 1) A(1/z)` on the unit circle, in powers of `2 cos ω`, highest first. */
  function expand(lpc: Vector, sign: number, degree: number): void {
    for (let i = 0; i <= degree; i++) {
      half[i] = i === 0 ? 1 : lpc[i] + sign * lpc[order + 1 - i];
      // Divides out the roots at z = ±1, which every filter has.
      if (order % 2 === 0 && i > 0) half[i] -= sign * half[i - 1];
      if (order % 2 === 1 && sign < 0 && i > 1) half[i] += half[i - 2];
    }
    // Takes away (z + 1/z)^power, whose coefficients are binomial, from the highest power down.
    for (let i = 0; i <= degree; i++) {
      const power = degree - i;
      let term = (polynomial[i] = half[i]);
      for (let k = 1; 2 * k <= power; k++) half[i + 2 * k] -= term *= (power - k + 1) / k;
    }
  }

  /** Writes the angles of the roots to every other place in `out`. All are real, so Laguerre's method misses none. */
  function solve(degree: number, out: Float64Array, place: number): void {
    for (let n = degree, x = 2; n > 0; n--, place += 2) {
      for (let steps = 0, step = 1; steps < MAX_ROOT_STEPS && Math.abs(step) > ROOT_TOLERANCE; steps++) {
        let value = 1;
        let slope = 0;
        let bend = 0;
        for (let i = 1; i <= n; i++) {
          bend = bend * x + slope;
          slope = slope * x + value;
          value = value * x + polynomial[i];
        }
        const spread = Math.sqrt(Math.max(0, (n - 1) * ((n - 1) * slope * slope - 2 * n * value * bend)));
        step = (n * value) / (slope + spread);
        if (!Number.isFinite(step)) break;
        x -= step;
      }
      out[place] = Math.acos(Math.max(-1, Math.min(1, x / 2)));
      for (let i = 1; i < n; i++) polynomial[i] += x * polynomial[i - 1];
    }
  }

  return (lpc, out) => {
    for (let place = 0; place < 2; place++) {
      const degree = (order + 1 - place) >> 1;
      expand(lpc, 1 - 2 * place, degree);
      solve(degree, out, place);
    }
    for (let i = 0; i < order; i++) {
      out[i] = Math.min(Math.max(out[i], (i > 0 ? out[i - 1] : 0) + MIN_GAP), Math.PI - (order - i) * MIN_GAP);
    }
    return out;
  };
}

/** Whether every reflection coefficient, found by running the Levinson-Durbin recursion backwards, is under 1. */
function isStable(lpc: number[]): boolean {
  const order = lpc.length - 1;
  if (order === 0) return true;
  const last = lpc[order];
  const lower = lpc.slice(0, order).map((value, i) => (value - last * lpc[order - i]) / (1 - last * last));
  return Math.abs(last) < 1 && isStable(lower);
}

/**
 * Converts a prediction-error filter to line spectral pairs, which are also called line spectral frequencies.
 * @param lpc The coefficients `[1, a1, …, ap]` of a stable filter.
 * @returns `p` angles in radians, which rise strictly within (0, π). Multiply them by `sampleRate / 2π` for Hz.
 * @example
 * ```ts
 * import { lpcToLsp } from 'speaker-change/features';
 *
 * console.log(lpcToLsp([1, 0])[0] / Math.PI); // 0.5
 * ```
 */
export function lpcToLsp(lpc: Vector): Float64Array {
  checkFinite('lpc', lpc);
  const order = checkInteger('the order of lpc, one less than its length,', lpc.length - 1, 1, MAX_LPC_ORDER);
  if (lpc[0] !== 1) throw new RangeError(`lpc must begin with 1, not with a gain, got ${lpc[0]}`);
  if (!isStable(Array.from(lpc))) throw new RangeError('lpc is an unstable filter, which has no line spectral pairs');
  return createRootFinder(order)(lpc, new Float64Array(order));
}

/**
 * Prepares the line spectral pairs of frames: {@link createLpc}, then {@link lpcToLsp}. Silence spaces them evenly.
 * @param options The frame length, the order and the window.
 * @returns A function from a frame to `order` angles in radians.
 * @example
 * ```ts
 * import { createLsp } from 'speaker-change/features';
 *
 * const frame = new Float32Array(400).map((_, i) => Math.sin((2 * Math.PI * 500 * i) / 16_000));
 * const pairs = createLsp({ frameLength: 400, order: 10 })(frame);
 * console.log(pairs.length); // 10
 * ```
 */
export function createLsp(options: LpcOptions): FeatureExtractor {
  const predict = createLpc(options);
  const lpc = predict(new Float32Array(options.frameLength));
  const order = lpc.length - 1;
  const findRoots = createRootFinder(order);
  return (frame, out) => findRoots(predict(frame, lpc), outputArray(out, order));
}
