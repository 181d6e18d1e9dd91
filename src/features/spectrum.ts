import FFT from 'fft.js';

/** Writes `|X[k]|²`, for the `fftSize / 2 + 1` bins from 0 Hz to half the sample rate, into `out` and returns it. */
export type PowerSpectrum = (frame: ArrayLike<number>, out?: Float64Array) => Float64Array;

/**
 * Prepares the power spectrum of frames as long as `window`. They are tapered, then padded with zeros to `fftSize`.
 * The function keeps nothing between calls, so streams can share it.
 */
export function createPowerSpectrum(window: Float64Array, fftSize: number): PowerSpectrum {
  if (!(fftSize >= Math.max(2, window.length)) || !Number.isInteger(Math.log2(fftSize))) {
    throw new RangeError(`fftSize must be a power of two, at least the frame's ${window.length}, got ${fftSize}`);
  }
  const fft = new FFT(fftSize);
  const tapered = new Float64Array(fftSize);
  const complex = new Float64Array(2 * fftSize);
  const bins = fftSize / 2 + 1;
  return (frame, out = new Float64Array(bins)) => {
    if (frame.length !== window.length) {
      throw new RangeError(`frame must hold ${window.length} samples, got ${frame.length}`);
    }
    for (let i = 0; i < window.length; i++) tapered[i] = frame[i] * window[i];
    fft.realTransform(complex, tapered);
    for (let k = 0; k < bins; k++) out[k] = complex[2 * k] * complex[2 * k] + complex[2 * k + 1] * complex[2 * k + 1];
    return out;
  };
}
