import FFT from 'fft.js';
import { checkLength, type Vector } from '../signal/vector.js';

/** Writes `|X[k]|²`, for the `fftSize / 2 + 1` bins from 0 Hz to half the sample rate, into `out` and returns it. */
export type PowerSpectrum = (frame: Vector, out?: Float64Array) => Float64Array;

const MIN_FFT_SIZE = 4;
const MAX_FFT_SIZE = 2 ** 20;

/**
 * Prepares the power spectrum of frames as long as `window`. They are tapered, then padded with zeros to `fftSize`.
 * The function keeps nothing between calls, so streams can share it.
 */
export function createPowerSpectrum(window: Float64Array, fftSize: number): PowerSpectrum {
  const least = Math.max(MIN_FFT_SIZE, window.length);
  if (!(fftSize >= least && fftSize <= MAX_FFT_SIZE) || !Number.isInteger(Math.log2(fftSize))) {
    throw new RangeError(`fftSize must be a power of two from ${least} to ${MAX_FFT_SIZE}, got ${fftSize}`);
  }
  // Even and odd samples go in as the real and imaginary parts of a transform of half the size, and are parted again
  // after it. That takes half the time of fft.js's own `realTransform`.
  const half = fftSize / 2;
  const fft = new FFT(half);
  const tapered = new Float64Array(fftSize);
  const complex = new Float64Array(fftSize);
  const cosines = Float64Array.from({ length: half / 2 + 1 }, (_, k) => Math.cos((Math.PI * k) / half));
  return (frame, out = new Float64Array(half + 1)) => {
    checkLength('frame', frame, window.length);
    checkLength('out', out, half + 1);
    for (let i = 0; i < window.length; i++) tapered[i] = frame[i] * window[i];
    fft.transform(complex, tapered);
    for (let k = 0, quarter = half >> 1; k <= quarter; k++) {
      const mirror = (fftSize - 2 * k) & (fftSize - 1);
      const evenReal = complex[2 * k] + complex[mirror];
      const evenImaginary = complex[2 * k + 1] - complex[mirror + 1];
      const oddReal = complex[2 * k + 1] + complex[mirror + 1];
      const oddImaginary = complex[mirror] - complex[2 * k];
      const real = cosines[k] * oddReal + cosines[quarter - k] * oddImaginary;
      const imaginary = cosines[k] * oddImaginary - cosines[quarter - k] * oddReal;
      out[k] = 0.25 * ((evenReal + real) ** 2 + (evenImaginary + imaginary) ** 2);
      out[half - k] = 0.25 * ((evenReal - real) ** 2 + (evenImaginary - imaginary) ** 2);
    }
    return out;
  };
}
