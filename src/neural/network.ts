import { decodeBase64 } from '../base64.js';
import type { Kernels } from '../wasm/kernels.generated.js';
import { type Heap, PinnedBlock } from '../wasm/memory.js';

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

/** A buffer of steps in the network's block: first the past ones that its layer needs, then the new. In bytes. */
interface Steps {
  readonly start: number;
  readonly stepBytes: number;
  readonly pastBytes: number;
  /** Where the first new value goes, after the past and any padding. */
  readonly entry: number;
}

/** A network's place in the kernels' memory. */
interface Views {
  readonly kernels: Kernels;
  readonly address: number;
  readonly bytes: Uint8Array;
  readonly floats: Float32Array;
  readonly inputs: Float32Array[];
  readonly outputs: Float32Array[];
  /** For each layer that has a past, the steps that become it in the next run. */
  readonly newest: Float32Array[];
}

/** Runs layers on SIMD kernels. It holds weights and scratch space only, so all streams share one. */
export class Network {
  private readonly block: PinnedBlock<Views>;
  private readonly buffers: Steps[];
  private readonly parameters: { stored: number; weights: number; floats: number }[];
  private readonly scratch: number;

  /** @param weights In base64, for each layer: its 8-bit weights, then its 32-bit floats. */
  constructor(
    private readonly layers: readonly Layer[],
    weights: string,
  ) {
    const stored = decodeBase64(weights);
    let size = stored.length;
    const allocate = (bytes: number): number => (size = Math.ceil(size / 64) * 64 + bytes) - bytes;
    const allocateSteps = (values: number, padding: number, taps: number): Steps => {
      const stepBytes = 4 * (values + 2 * padding);
      const pastBytes = (taps - 1) * stepBytes;
      const start = allocate(pastBytes + STEPS_PER_RUN * stepBytes);
      return { start, stepBytes, pastBytes, entry: start + pastBytes + 4 * padding };
    };
    this.buffers = [
      ...layers.map(({ bands, channels, span, taps }) => allocateSteps(bands * channels, (span >> 1) * channels, taps)),
      allocateSteps(layers[layers.length - 1].outputs, 0, 1),
    ];
    this.scratch = allocate(Math.max(...this.buffers.map((steps) => steps.pastBytes + 2 * steps.stepBytes)));
    let read = 0;
    this.parameters = layers.map((layer) => {
      const [count, floats] = countParameters(layer);
      const place = { stored: read, weights: allocate(2 * count), floats: read + count };
      read += count + 4 * floats;
      return place;
    });
    this.block = new PinnedBlock(size, (heap, address) => this.createViews(heap, address));
    const { kernels, address, bytes } = this.block.load();
    bytes.set(stored);
    for (const { stored, weights, floats } of this.parameters)
      kernels.widen(address + stored, address + weights, floats - stored);
  }

  /** For each step of a run, where to put its input. Ask again for each run, since the memory can move. */
  get inputs(): Float32Array[] {
    return this.block.load().inputs;
  }

  /** For each step of a run, where to find its output. */
  get outputs(): Float32Array[] {
    return this.block.load().outputs;
  }

  /** What a new stream remembers of its past. */
  createState(): Float32Array[] {
    return this.block.load().newest.map(({ length }) => new Float32Array(length));
  }

  /** Replaces every second input, from the first on, by `(ln(input) + offset) / divisor`. */
  compressInputs(offset: number, divisor: number): void {
    const { kernels, address, inputs } = this.block.load();
    const { entry, stepBytes } = this.buffers[0];
    for (let step = 0; step < STEPS_PER_RUN; step++) {
      kernels.compress(address + entry + step * stepBytes, inputs[step].length, offset, divisor);
    }
  }

  /** Turns `inputs` into `outputs`, and moves `state` on. A network of dense layers needs no state. */
  run(state?: readonly Float32Array[]): void {
    const views = this.block.load();
    for (let index = 0, kept = 0; index < this.layers.length; index++) {
      const { start, pastBytes } = this.buffers[index];
      if (state && pastBytes > 0) {
        views.floats.set(state[kept], start / 4);
        state[kept].set(views.newest[kept++]);
      }
      this.runLayer(views, index);
    }
  }

  private createViews({ kernels, buffer }: Heap, address: number): Views {
    const { layers, buffers } = this;
    const floatsAt = (offset: number, length?: number): Float32Array =>
      new Float32Array(buffer, address + offset, length);
    const steps = ({ entry, stepBytes }: Steps, length: number): Float32Array[] =>
      Array.from({ length: STEPS_PER_RUN }, (_, step) => floatsAt(entry + step * stepBytes, length));
    return {
      kernels,
      address,
      bytes: new Uint8Array(buffer, address),
      floats: floatsAt(0),
      inputs: steps(buffers[0], layers[0].bands * layers[0].channels),
      outputs: steps(buffers[layers.length], layers[layers.length - 1].outputs),
      newest: buffers
        .filter(({ pastBytes }) => pastBytes > 0)
        .map(({ start, stepBytes, pastBytes }) => floatsAt(start + STEPS_PER_RUN * stepBytes, pastBytes / 4)),
    };
  }

  private runLayer({ kernels, address }: Views, index: number): void {
    const { kind, taps, bands, channels, span, stride, outputs, relu, shortcut } = this.layers[index];
    const { weights, floats } = this.parameters[index];
    const from = this.buffers[index];
    const to = this.buffers[index + 1];
    if (kind === 'filter')
      return kernels.filter(address + from.start, address + to.entry, address + floats, taps, from.stepBytes);
    kernels.quantise(
      address + from.start,
      address + this.scratch,
      (from.pastBytes + STEPS_PER_RUN * from.stepBytes) / 4,
    );
    kernels.convolve(
      address + this.scratch,
      from.stepBytes / 2,
      address + to.entry,
      to.stepBytes,
      address + weights,
      address + floats,
      outputs,
      taps,
      2 * span * channels,
      bands / stride,
      2 * stride * channels,
      relu ? 1 : 0,
    );
    if (shortcut) {
      const { start, stepBytes } = this.buffers[shortcut.layer];
      kernels.add(address + start + shortcut.tap * stepBytes, address + to.entry, STEPS_PER_RUN * stepBytes);
    }
  }
}

/** How many 8-bit weights and how many floats a layer stores. */
function countParameters({ kind, taps, bands, channels, span, stride, outputs }: Layer): [number, number] {
  return kind === 'filter' ? [0, taps * channels] : [taps * span * channels * outputs, (2 * outputs * bands) / stride];
}
