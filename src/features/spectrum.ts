import FFT from 'fft.js';
import { checkLength, outputArray, type Vector } from '../signal/vector.js';
import type { Kernels } from '../wasm/kernels.generated.js';
import { CachedBlock } from '../wasm/memory.js';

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

/** A transform's arrays in the kernels' memory. */
interface Workspace {
  readonly kernels: Kernels;
  /** The address of the cosines. The sines and then the arrays below follow, one stride apart. */
  readonly address: number;
  readonly window: Float64Array;
  readonly samples: Float64Array;
  readonly complex: Float64Array;
  /** In the place of `complex`, before the transform fills it. */
  readonly singles: Float32Array;
  readonly power: Float64Array;
  loadedWindow?: Float64Array;
}

/**
 * Tables and scratch space for one size. Even and odd samples go in as the real and imaginary parts of a transform of
 * half the size, and are parted again after it. That takes half the time of fft.js's own `realTransform`.
 */
class RealTransform {
  private readonly fft: FFT;
  private readonly block: CachedBlock<Workspace>;
  /** In bytes. */
  private readonly stride: number;

  constructor(size: number) {
    const half = size / 2;
    this.fft = new FFT(half);
    this.stride = 8 * size + 64;
    const table = new Float64Array((2 * this.stride) / 8);
    for (let k = 0; k <= half / 2 + 1; k++) {
      table[k] = Math.cos((Math.PI * k) / half);
      table[this.stride / 8 + k] = Math.sin((Math.PI * k) / half);
    }
    this.block = new CachedBlock(table, ({ kernels, buffer }, address): Workspace => {
      const array = (index: number, length = size): Float64Array =>
        new Float64Array(buffer, address + index * this.stride, length);
      return {
        kernels,
        address,
        window: array(2),
        samples: array(3),
        complex: array(4),
        singles: new Float32Array(buffer, address + 4 * this.stride, size),
        power: array(5, half + 1),
        loadedWindow: undefined,
      };
    });
  }

  writePower(frame: Vector, window: Float64Array, out: Float64Array): void {
    const { stride } = this;
    const workspace = this.block.load(4 * stride);
    const { kernels, address, samples } = workspace;
    if (window !== workspace.loadedWindow) {
      workspace.window.fill(0).set((workspace.loadedWindow = window));
      samples.fill(0, window.length);
    }
    if (frame instanceof Float32Array && frame.length % 4 === 0 && frame.length > 0) {
      // `set` would convert them one by one.
      workspace.singles.set(frame);
      kernels.taperSingles(address + 4 * stride, address + 2 * stride, address + 3 * stride, frame.length);
    } else {
      samples.set(frame);
      kernels.taper(address + 3 * stride, address + 2 * stride, window.length);
    }
    this.fft.transform(workspace.complex, samples);
    kernels.unpack(address + 4 * stride, address, address + stride, address + 5 * stride, samples.length >> 1);
    out.set(workspace.power);
  }
}
