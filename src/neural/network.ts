import { decodeBase64 } from '../base64.js';
import { getArena } from './arena.js';
import type { Kernel } from './layers.generated.js';

/** One layer. Each step of its input holds `bands` rows of `channels` values. */
export interface Layer {
  /** A `filter` treats each channel on its own. A dense layer is a `convolution` with one tap and one band. */
  readonly kind: 'convolution' | 'filter';
  readonly taps: number;
  readonly bands: number;
  readonly channels: number;
  readonly span: number;
  readonly stride: number;
  readonly outputs: number;
  readonly relu: boolean;
  /** Add to the output the input of an earlier layer, at one of that layer's taps. */
  readonly shortcut?: { readonly layer: number; readonly tap: number };
}

/** The steps that one run takes in and gives out. */
export const STEPS_PER_RUN = 2;

/** A buffer of steps in the kernel's memory: first the past ones that its layer needs, then the new. In bytes. */
interface Steps {
  readonly start: number;
  readonly stepBytes: number;
  readonly pastBytes: number;
  /** Where the first new value goes, after the past and any padding. */
  readonly entry: number;
}

/** Runs layers on SIMD kernels. It holds weights and scratch space only, so all streams share one. */
export class Network {
  /** For each step of a run, where to put its input, and where to find its output. */
  readonly inputs: Float32Array[];
  readonly outputs: Float32Array[];
  private readonly kernel: Kernel;
  private readonly buffers: Steps[];
  private readonly parameters: { weights: number; floats: number }[];
  private readonly scratch: number;
  private readonly memory: Float32Array;
  /** For each layer that has a past, the steps that become it in the next run. */
  private readonly newest: Float32Array[];

  /** @param weights In base64, for each layer: its 8-bit weights, then its 32-bit floats. */
  constructor(
    private readonly layers: readonly Layer[],
    weights: string,
  ) {
    const stored = decodeBase64(weights);
    const { kernel, allocate } = getArena();
    this.kernel = kernel;
    const allocateSteps = (values: number, padding: number, taps: number): Steps => {
      const stepBytes = 4 * (values + 2 * padding);
      const pastBytes = (taps - 1) * stepBytes;
      const start = allocate(pastBytes + STEPS_PER_RUN * stepBytes);
      return { start, stepBytes, pastBytes, entry: start + pastBytes + 4 * padding };
    };
    const last = layers[layers.length - 1];
    this.buffers = [
      ...layers.map(({ bands, channels, span, taps }) => allocateSteps(bands * channels, (span >> 1) * channels, taps)),
      allocateSteps(last.outputs, 0, 1),
    ];
    this.scratch = allocate(Math.max(...this.buffers.map((steps) => steps.pastBytes + 2 * steps.stepBytes)));
    const { buffer } = this.kernel.memory;
    let read = allocate(stored.length);
    new Uint8Array(buffer).set(stored, read);
    this.parameters = layers.map((layer) => {
      const [count, floats] = countParameters(layer);
      const place = { weights: allocate(2 * count), floats: read + count };
      this.kernel.widen(read, place.weights, count);
      read += count + 4 * floats;
      return place;
    });
    const views = ({ entry, stepBytes }: Steps, length: number): Float32Array[] =>
      Array.from({ length: STEPS_PER_RUN }, (_, step) => new Float32Array(buffer, entry + step * stepBytes, length));
    this.inputs = views(this.buffers[0], layers[0].bands * layers[0].channels);
    this.outputs = views(this.buffers[layers.length], last.outputs);
    this.memory = new Float32Array(buffer);
    this.newest = this.buffers
      .filter(({ pastBytes }) => pastBytes > 0)
      .map(
        ({ start, stepBytes, pastBytes }) => new Float32Array(buffer, start + STEPS_PER_RUN * stepBytes, pastBytes / 4),
      );
  }

  /** What a new stream remembers of its past. */
  createState(): Float32Array[] {
    return this.newest.map(({ length }) => new Float32Array(length));
  }

  /** Replaces every second input, from the first on, by `(ln(input) + offset) / divisor`. */
  compressInputs(offset: number, divisor: number): void {
    const { entry, stepBytes } = this.buffers[0];
    for (let step = 0; step < STEPS_PER_RUN; step++) {
      this.kernel.compress(entry + step * stepBytes, this.inputs[step].length, offset, divisor);
    }
  }

  /** Turns `inputs` into `outputs`, and moves `state` on. A network of dense layers needs no state. */
  run(state?: readonly Float32Array[]): void {
    for (let index = 0, kept = 0; index < this.layers.length; index++) {
      const { start, pastBytes } = this.buffers[index];
      if (state && pastBytes > 0) {
        this.memory.set(state[kept], start / 4);
        state[kept].set(this.newest[kept++]);
      }
      this.runLayer(index);
    }
  }

  private runLayer(index: number): void {
    const { kind, taps, bands, channels, span, stride, outputs, relu, shortcut } = this.layers[index];
    const { weights, floats } = this.parameters[index];
    const from = this.buffers[index];
    const to = this.buffers[index + 1];
    if (kind === 'filter') return this.kernel.filter(from.start, to.entry, floats, taps, from.stepBytes);
    this.kernel.quantise(from.start, this.scratch, (from.pastBytes + STEPS_PER_RUN * from.stepBytes) / 4);
    this.kernel.convolve(
      this.scratch,
      from.stepBytes / 2,
      to.entry,
      to.stepBytes,
      weights,
      floats,
      outputs,
      taps,
      2 * span * channels,
      bands / stride,
      2 * stride * channels,
      relu ? 1 : 0,
    );
    if (shortcut) {
      const { start, stepBytes } = this.buffers[shortcut.layer];
      this.kernel.add(start + shortcut.tap * stepBytes, to.entry, STEPS_PER_RUN * stepBytes);
    }
  }
}

/** How many 8-bit weights and how many floats a layer stores. */
function countParameters({ kind, taps, bands, channels, span, stride, outputs }: Layer): [number, number] {
  return kind === 'filter' ? [0, taps * channels] : [taps * span * channels * outputs, (2 * outputs * bands) / stride];
}
