import { createKernel, type Kernel } from './resampler-kernel.generated.js';

/** The sinc's lobes on each side, and the window's shape: flat to 0.9 of Nyquist, and 60 dB down from 1.1. */
const LOBES = 20;
const KAISER_BETA = 6;
/** Rounding a position to this part of a sample, at the lower rate, adds noise some 68 dB down. */
const FINEST_PHASES = 2048;
/** Odd rates this close together share a table. */
const CUTOFFS_PER_OCTAVE = 256;
const CACHED_FILTERS = 16;
/** Floats that the kernels may read or write past an array's end. */
const OVERRUN = 2048;

/** Input samples per output sample, as `step / period` in lowest terms. */
export interface Ratio {
  readonly step: number;
  readonly period: number;
}

/** A polyphase low-pass filter. It keeps nothing between calls, so streams share it. */
export class ResamplingFilter {
  /** Input samples that one output reads. Half of them lie ahead of it. */
  readonly taps: number;
  private readonly rows: number;
  private kernel: Kernel;
  private readonly inputAt: number;
  private heap: Float32Array;
  private result: Float32Array = new Float32Array();

  /** @param stretch Input samples from one zero of the sinc to the next. */
  constructor(stretch: number, rows: number) {
    this.taps = 4 * Math.ceil((LOBES * stretch) / 2);
    this.rows = rows;
    this.inputAt = (rows + 1) * this.taps;
    this.kernel = createKernel(4 * this.inputAt);
    this.heap = new Float32Array(this.kernel.memory.buffer);
    for (let row = 0; row <= rows; row++) {
      const weights = new Float64Array(this.taps);
      const centre = this.taps / 2 - 1 + row / rows;
      let sum = 0;
      for (let tap = 0; tap < this.taps; tap++) sum += weights[tap] = windowedSinc((tap - centre) / stretch);
      for (let tap = 0; tap < this.taps; tap++) this.heap[row * this.taps + tap] = weights[tap] / sum;
    }
  }

  /** Fills `out`. Its first sample lies `phase / period` past `input[taps / 2 - 1]`. */
  apply(input: Float32Array, phase: number, { step, period }: Ratio, out: Float32Array): void {
    const outputAt = this.inputAt + 4 * Math.ceil(input.length / 4) + OVERRUN;
    const planesAt = outputAt + 4 * Math.ceil(out.length / 4) + 16;
    const end = planesAt + input.length + OVERRUN;
    if (end > this.heap.length) {
      this.kernel = createKernel(4 * end, this.kernel);
      this.heap = new Float32Array(this.kernel.memory.buffer);
      this.result = new Float32Array();
    }
    if (this.result.length !== out.length || this.result.byteOffset !== 4 * outputAt) {
      this.result = this.heap.subarray(outputAt, outputAt + out.length);
    }
    this.heap.set(input, this.inputAt);
    if (period === 1) this.kernel.decimate(4 * this.inputAt, 4 * outputAt, 4 * planesAt, out.length, this.taps, step);
    else this.kernel.interpolate(4 * this.inputAt, 4 * outputAt, out.length, this.taps, this.rows, phase, step, period);
    out.set(this.result);
  }
}

const filters = /* @__PURE__ */ new Map<string, ResamplingFilter>();

/** The shared filter for a ratio. Its table has every phase if they are few, and a bounded grid otherwise. */
export function filterFor({ step, period }: Ratio): ResamplingFilter {
  let stretch = Math.max(1, step / period);
  let rows = period;
  if (period > Math.max(1, FINEST_PHASES / stretch)) {
    stretch = 2 ** (Math.round(Math.log2(stretch) * CUTOFFS_PER_OCTAVE) / CUTOFFS_PER_OCTAVE);
    rows = Math.ceil(FINEST_PHASES / stretch);
  }
  const key = `${stretch}/${rows}`;
  const filter = filters.get(key) ?? new ResamplingFilter(stretch, rows);
  filters.set(key, filter);
  if (filters.size > CACHED_FILTERS) filters.delete([...filters.keys()][0]);
  return filter;
}

function windowedSinc(x: number): number {
  if (Math.abs(x) >= LOBES) return 0;
  const sinc = x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x);
  return sinc * besselI0(KAISER_BETA * Math.sqrt(1 - (x / LOBES) ** 2));
}

function besselI0(x: number): number {
  let sum = 1;
  for (let k = 1, term = 1; term > 1e-9; k++) sum += term *= (x * x) / (4 * k * k);
  return sum;
}
