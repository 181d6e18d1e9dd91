import { createKernel, type Kernel } from './mixture-kernel.generated.js';

/** The kernel's memory: the tables of recently used mixtures, then scratch space from `free` on. */
export interface MixtureMemory {
  readonly kernel: Kernel;
  readonly heap: Float64Array;
  readonly heap32: Float32Array;
  free: number;
}

/** Room for the tables of about ten mixtures like the shipped ones. */
const MIN_HEAP_LENGTH = 2 ** 16;

/** All mixtures share one, because each WebAssembly memory reserves gigabytes of address space. */
let shared: MixtureMemory | undefined;

/** Forgets every table. Twice the need leaves room for a second mixture that is used in turn with this one. */
function emptyMemory(needed: number): MixtureMemory {
  const length = Math.max(MIN_HEAP_LENGTH, 2 * needed);
  const kernel = shared && shared.heap.length >= length ? shared.kernel : createKernel(8 * length);
  const { buffer } = kernel.memory;
  return { kernel, heap: new Float64Array(buffer), heap32: new Float32Array(buffer), free: 0 };
}

/** A mixture's table, which is copied into the shared memory whenever it is wanted and not there. */
export class ResidentTable {
  /** Where the table begins in the heap, until another table is loaded. */
  at = 0;
  private memory?: MixtureMemory;

  constructor(private readonly values: Float64Array) {}

  /** Returns the memory, with the table in it and this many values of scratch space. */
  load(scratchLength: number): MixtureMemory {
    const needed = scratchLength + (this.memory === shared ? 0 : this.values.length);
    if (!shared || shared.free + needed > shared.heap.length) shared = emptyMemory(scratchLength + this.values.length);
    if (this.memory !== shared) {
      this.memory = shared;
      shared.heap.set(this.values, (this.at = shared.free));
      shared.free += this.values.length;
    }
    return shared;
  }
}
