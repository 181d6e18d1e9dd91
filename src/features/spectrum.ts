import FFT from 'fft.js';
import { checkLength, outputArray, type Vector } from '../signal/vector.js';
import { createKernel, type Kernel } from './spectrum-kernel.generated.js';

/**
 * Computes the power spectrum `|X[k]|²` of a frame, without normalising it. It keeps nothing between calls, so streams
 * can share it.
 * @param frame As many samples as the window has.
 * @param out Receives the result, so that nothing is allocated. A number, such as the index that `Array.map` passes,
 *   counts as no array.
 * @returns `fftSize / 2 + 1` bins. Bin `k` lies at `k · sampleRate / fftSize` Hz.
 */
export type PowerSpectrum = (frame: Vector, out?: Float64Array | number) => Float64Array;

const MIN_FFT_SIZE = 4;
const MAX_FFT_SIZE = 2 ** 20;

const transforms = /* @__PURE__ */ new Map<number, RealTransform>();

/**
 * Prepares power spectra. Each frame is tapered by the window, and then padded with zeros to `fftSize`.
 * @param window The weights, one for each sample of a frame.
 * @param fftSize A power of two that is at least the length of the window.
 * @returns A function from a frame to its power spectrum.
 * @example
 * ```ts
 * import { createPowerSpectrum } from 'speaker-change/features';
 * import { createWindow } from 'speaker-change/signal';
 *
 * const frame = new Float32Array(400).map((_, i) => Math.sin((2 * Math.PI * 500 * i) / 16_000));
 * const power = createPowerSpectrum(createWindow('hann', 400), 512)(frame);
 * console.log((power.indexOf(Math.max(...power)) * 16_000) / 512); // 500
 * ```
 */
export function createPowerSpectrum(window: Float64Array, fftSize: number): PowerSpectrum {
  const least = Math.max(MIN_FFT_SIZE, window.length);
  if (!(fftSize >= least && fftSize <= MAX_FFT_SIZE) || !Number.isInteger(Math.log2(fftSize))) {
    throw new RangeError(`fftSize must be a power of two from ${least} to ${MAX_FFT_SIZE}, got ${fftSize}`);
  }
  const transform = transforms.get(fftSize) ?? new RealTransform(fftSize);
  transforms.set(fftSize, transform);
  const weights = Float64Array.from(window);
  return (frame, given) => {
    checkLength('frame', frame, weights.length);
    const out = outputArray(given, fftSize / 2 + 1);
    transform.writePower(frame, weights, out);
    return out;
  };
}

/**
 * Tables and scratch space for one size. Even and odd samples go in as the real and imaginary parts of a transform of
 * half the size, and are parted again after it. That takes half the time of fft.js's own `realTransform`.
 */
class RealTransform {
  private readonly fft: FFT;
  private readonly kernel: Kernel;
  private readonly window: Float64Array;
  private readonly samples: Float64Array;
  private readonly complex: Float64Array;
  private readonly power: Float64Array;
  /** The bytes from each array in the kernel's memory to the next: those above, then cosines and sines. */
  private readonly stride: number;
  private loadedWindow?: Float64Array;

  constructor(size: number) {
    const half = size / 2;
    this.fft = new FFT(half);
    this.stride = 8 * size + 64;
    this.kernel = createKernel(6 * this.stride);
    const array = (index: number, length: number): Float64Array =>
      new Float64Array(this.kernel.memory.buffer, index * this.stride, length);
    [this.window, this.samples, this.complex] = [array(0, size), array(1, size), array(2, size)];
    this.power = array(3, half + 1);
    const [cosines, sines] = [array(4, size), array(5, size)];
    for (let k = 0; k <= half / 2 + 1; k++) {
      cosines[k] = Math.cos((Math.PI * k) / half);
      sines[k] = Math.sin((Math.PI * k) / half);
    }
  }

  writePower(frame: Vector, window: Float64Array, out: Float64Array): void {
    const { kernel, samples, stride } = this;
    if (window !== this.loadedWindow) {
      this.window.fill(0).set((this.loadedWindow = window));
      samples.fill(0, window.length);
    }
    samples.set(frame);
    kernel.taper(stride, 0, window.length);
    this.fft.transform(this.complex, samples);
    kernel.unpack(2 * stride, 4 * stride, 5 * stride, 3 * stride, samples.length >> 1);
    out.set(this.power);
  }
}
