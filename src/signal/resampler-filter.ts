import { CachedBlock } from '../wasm/memory.js';
import {
  type Addresses,
  CUTOFFS_PER_OCTAVE,
  decimation,
  type Design,
  doubling,
  polyphase,
  type Ratio,
  twoStages,
} from './resampler-designs.js';

/** Rounding a position to this part of a sample, at the lower rate, adds noise some 68 dB down. */
const FINEST_PHASES = 2048;
const CACHED_FILTERS = 16;
/** Floats that the kernels may read or write past an array's end. */
const OVERRUN = 512;

/** A filter's place in the kernels' memory. */
interface Workspace extends Addresses {
  readonly floats: Float32Array;
  output: number;
  scratch: number;
  /** The last call's output, phase and ratio. Most streams repeat them with every block. */
  result: Float32Array;
  phase: number;
  ratio?: Ratio;
}

/** A low-pass filter between two rates. It keeps nothing between calls, so streams share it. */
export class ResamplingFilter {
  private readonly block: CachedBlock<Workspace>;

  constructor(private readonly design: Design) {
    this.block = new CachedBlock(design.table, ({ kernels, buffer }, table) => {
      const input = table + 4 * toWholeVectors(design.table.length);
      const floats = new Float32Array(buffer, input);
      return { kernels, table, input, output: 0, scratch: 0, floats, result: floats, phase: 0, ratio: undefined };
    });
  }

  /** Input samples that one output reads. Half of them lie ahead of it. */
  get taps(): number {
    return this.design.taps;
  }

  /** Fills `out`. Its first sample lies `phase / period` past `input[taps / 2 - 1]`. */
  apply(input: Float32Array, phase: number, ratio: Ratio, out: Float32Array): void {
    const inputRoom = toWholeVectors(input.length) + OVERRUN;
    const outputRoom = toWholeVectors(out.length) + OVERRUN;
    const workspace = this.block.load(4 * (inputRoom + outputRoom + Math.max(inputRoom, 5 * outputRoom)));
    const output = workspace.input + 4 * inputRoom;
    if (workspace.output !== output || workspace.result.length !== out.length) {
      workspace.output = output;
      workspace.scratch = output + 4 * outputRoom;
      workspace.result = workspace.floats.subarray(inputRoom, inputRoom + out.length);
      workspace.ratio = undefined;
    }
    if (phase !== workspace.phase || ratio.step !== workspace.ratio?.step || ratio.period !== workspace.ratio.period) {
      this.design.locate?.(workspace, (workspace.phase = phase), (workspace.ratio = ratio), out.length);
    }
    workspace.floats.set(input);
    this.design.run(workspace, phase, out.length);
    out.set(workspace.result);
  }
}

function toWholeVectors(length: number): number {
  return 4 * Math.ceil(length / 4);
}

const filters = /* @__PURE__ */ new Map<string, ResamplingFilter>();

function sharedFilter(key: string, createDesign: () => Design): ResamplingFilter {
  const filter = filters.get(key) ?? new ResamplingFilter(createDesign());
  filters.set(key, filter);
  if (filters.size > CACHED_FILTERS) filters.delete([...filters.keys()][0]);
  return filter;
}

/** The shared filter for a ratio. Its table has every phase if they are few, and a bounded grid otherwise. */
export function filterFor({ step, period }: Ratio): ResamplingFilter {
  if (period === 1) return sharedFilter(`down ${step}`, () => decimation(step));
  if (period === 2 * step) return sharedFilter('double', doubling);
  let stretch = Math.max(1, step / period);
  const hasTwoStages = stretch > 2;
  // Before the sharp stage, even the tones that it stops add noise when a position is rounded.
  const finest = hasTwoStages ? 4 * FINEST_PHASES : FINEST_PHASES;
  let rows = hasTwoStages ? 2 * period : period;
  if (rows > finest / stretch) {
    stretch = 2 ** (Math.round(Math.log2(stretch) * CUTOFFS_PER_OCTAVE) / CUTOFFS_PER_OCTAVE);
    rows = Math.ceil(finest / stretch);
  }
  return sharedFilter(`${stretch}/${rows}`, () => (hasTwoStages ? twoStages : polyphase)(stretch, rows));
}
