import type { Kernels } from '../wasm/kernels.generated.js';
import { CachedBlock } from '../wasm/memory.js';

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

/** A filter's place in the kernels' memory. Positions are indices in `heap`. */
interface Workspace {
  readonly kernels: Kernels;
  readonly heap: Float32Array;
  readonly tableAt: number;
  readonly inputAt: number;
  /** The last output's view, which most calls can use again. */
  result: Float32Array;
}

/** A polyphase low-pass filter. It keeps nothing between calls, so streams share it. */
export class ResamplingFilter {
  /** Input samples that one output reads. Half of them lie ahead of it. */
  readonly taps: number;
  private readonly rows: number;
  private readonly block: CachedBlock<Workspace>;

  /** @param stretch Input samples from one zero of the sinc to the next. */
  constructor(stretch: number, rows: number) {
    this.taps = 4 * Math.ceil((LOBES * stretch) / 2);
    this.rows = rows;
    const table = new Float32Array((rows + 1) * this.taps);
    for (let row = 0; row <= rows; row++) {
      const weights = new Float64Array(this.taps);
      const centre = this.taps / 2 - 1 + row / rows;
      let sum = 0;
      for (let tap = 0; tap < this.taps; tap++) sum += weights[tap] = windowedSinc((tap - centre) / stretch);
      for (let tap = 0; tap < this.taps; tap++) table[row * this.taps + tap] = weights[tap] / sum;
    }
    this.block = new CachedBlock(table, ({ kernels, buffer }, address) => {
      const [heap, tableAt] = [new Float32Array(buffer), address / 4];
      return { kernels, heap, tableAt, inputAt: tableAt + table.length, result: heap };
    });
  }

  /** Fills `out`. Its first sample lies `phase / period` past `input[taps / 2 - 1]`. */
  apply(input: Float32Array, phase: number, { step, period }: Ratio, out: Float32Array): void {
    const inputLength = 4 * Math.ceil(input.length / 4) + OVERRUN;
    const outputLength = 4 * Math.ceil(out.length / 4) + 16;
    const workspace = this.block.load(4 * (2 * inputLength + outputLength));
    const { kernels, heap, tableAt, inputAt } = workspace;
    const outputAt = inputAt + inputLength;
    if (workspace.result.length !== out.length || workspace.result.byteOffset !== 4 * outputAt) {
      workspace.result = heap.subarray(outputAt, outputAt + out.length);
    }
    heap.set(input, inputAt);
    if (period === 1)
      kernels.decimate(
        4 * tableAt,
        4 * inputAt,
        4 * outputAt,
        4 * (outputAt + outputLength),
        out.length,
        this.taps,
        step,
      );
    else
      kernels.interpolate(
        4 * tableAt,
        4 * inputAt,
        4 * outputAt,
        out.length,
        this.taps,
        this.rows,
        phase,
        step,
        period,
      );
    out.set(workspace.result);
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
