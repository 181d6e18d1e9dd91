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

/** The kernels' description of one layer, in network.as.ts. */
const PLAN_ENTRY_BYTES = 64;
/** The scratch space of sparse-convolution.as.ts. The dense convolution needs room for its input besides. */
const LISTS_BYTES = 24 << 10;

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
  /** The block begins with the plan. */
  readonly address: number;
  readonly bytes: Uint8Array;
  readonly inputs: Float32Array[];
  readonly outputs: Float32Array[];
  /** For each layer that has a past: those steps, and the ones that take their place in the next run. */
  readonly pasts: Float32Array[];
  readonly newest: Float32Array[];
}

/** Runs layers on SIMD kernels. It holds weights and scratch space only, so all streams share one. */
export class Network {
  private readonly block: PinnedBlock<Views>;
  private readonly buffers: Steps[];
  private readonly scratch: number;

  /** @param weights In base64, for each layer: its 8-bit weights, then its 32-bit floats. */
  constructor(
    private readonly layers: readonly Layer[],
    weights: string,
  ) {
    const stored = Uint8Array.fromBase64(weights);
    let size = layers.length * PLAN_ENTRY_BYTES;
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
    this.scratch = allocate(LISTS_BYTES + Math.max(...this.buffers.map((steps) => steps.pastBytes + steps.stepBytes)));
    const storedAt = allocate(stored.length);
    const weightsAt = layers.map((layer) => allocate(2 * countParameters(layer)[0]));
    this.block = new PinnedBlock(size, (heap, address) => this.createViews(heap, address));
    this.block.load().bytes.set(stored, storedAt);
    let read = storedAt;
    layers.forEach((layer, index) => {
      const [count, floats] = countParameters(layer);
      this.addToPlan(index, read, read + count, weightsAt[index]);
      read += count + 4 * floats;
    });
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
    const { kernels, address, pasts, newest } = this.block.load();
    if (state) for (let i = 0; i < state.length; i++) pasts[i].set(state[i]);
    kernels.runLayers(address, this.layers.length, address + this.scratch);
    if (state) for (let i = 0; i < state.length; i++) state[i].set(newest[i]);
  }

  /** Takes the offsets of the layer's stored weights and floats, and of the room for its weights as the kernels lay them. */
  private addToPlan(index: number, stored: number, floats: number, weights: number): void {
    const { kernels, address } = this.block.load();
    const { kind, taps, bands, channels, span, stride, outputs, relu, shortcut } = this.layers[index];
    const [from, to] = this.buffers.slice(index);
    const earlier = shortcut && this.buffers[shortcut.layer];
    kernels.addLayer(
      address + index * PLAN_ENTRY_BYTES,
      address + from.start,
      taps,
      bands + span - 1,
      channels,
      span,
      stride,
      address + to.entry,
      to.stepBytes,
      outputs,
      Number(relu),
      earlier ? address + earlier.start + shortcut.tap * earlier.stepBytes : 0,
      address + floats,
      address + weights,
      kind === 'filter' ? 0 : address + stored,
      Number(index > 0 && this.layers[index - 1].relu),
      address + this.scratch,
    );
  }

  private createViews({ kernels, buffer }: Heap, address: number): Views {
    const { layers, buffers } = this;
    const floatsAt = (offset: number, length: number): Float32Array =>
      new Float32Array(buffer, address + offset, length);
    const steps = ({ entry, stepBytes }: Steps, length: number): Float32Array[] =>
      Array.from({ length: STEPS_PER_RUN }, (_, step) => floatsAt(entry + step * stepBytes, length));
    const pastsFrom = (step: number): Float32Array[] =>
      buffers
        .filter(({ pastBytes }) => pastBytes > 0)
        .map(({ start, stepBytes, pastBytes }) => floatsAt(start + step * stepBytes, pastBytes / 4));
    return {
      kernels,
      address,
      bytes: new Uint8Array(buffer, address),
      inputs: steps(buffers[0], layers[0].bands * layers[0].channels),
      outputs: steps(buffers[layers.length], layers[layers.length - 1].outputs),
      pasts: pastsFrom(0),
      newest: pastsFrom(STEPS_PER_RUN),
    };
  }
}

/** How many 8-bit weights and how many floats a layer stores. */
function countParameters({ kind, taps, bands, channels, span, stride, outputs }: Layer): [number, number] {
  return kind === 'filter' ? [0, taps * channels] : [taps * span * channels * outputs, (2 * outputs * bands) / stride];
}
