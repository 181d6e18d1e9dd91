// All kernels share one memory, because V8 reserves 8 GB of address space for each. Pinned blocks lie at its start.
// The rest is a cache of blocks, which is emptied when it is full, so nothing ever has to be freed.
import type { Kernels } from './kernels.generated.js';
import { loadModule } from './module.js';

/** The kernels, and the memory that their addresses point into. */
export interface Heap {
  readonly kernels: Kernels;
  readonly buffer: ArrayBuffer;
}

/** Makes what the owner of a block works with, from the block's address. It is called again when the block has moved. */
export type ViewFactory<Views> = (heap: Heap, address: number) => Views;

const PAGE_BYTES = 65_536;
/** Only outsized transforms and mixtures need more. Pages that are never touched cost nothing. */
const INITIAL_BYTES = 8 << 20;
/** Without a maximum, V8 takes all the addresses that a limit leaves, and its own heap then fails. */
const MAXIMUM_PAGES = 4096;
const CACHE_LINE_BYTES = 64;
const NO_ROOM =
  'there is no room for a WebAssembly memory, which reserves 8 GB of addresses; raise the limit on virtual memory ' +
  '(ulimit -v), or set NODE_OPTIONS=--disable-wasm-trap-handler for Node';

let compiled: WebAssembly.Module | undefined;
let memory: WebAssembly.Memory | undefined;
let heap: Heap | undefined;
let pinnedEnd = 0;
let cacheEnd = 0;
/** Counts the times that the cache was emptied. */
let generation = 0;

function toWholeLines(bytes: number): number {
  return Math.ceil(bytes / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
}

/**
 * A memory of `pages` that begins with the pinned blocks. Growing is the last resort: it detaches the buffer, after
 * which V8 checks each access to any typed array in the process, and this library runs a fifth slower.
 */
function largerMemory(pages: number): WebAssembly.Memory {
  try {
    const larger = new WebAssembly.Memory({ initial: pages, maximum: Math.max(pages, MAXIMUM_PAGES) });
    if (memory) new Uint8Array(larger.buffer).set(new Uint8Array(memory.buffer, 0, pinnedEnd));
    return larger;
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    if (!memory || pages > MAXIMUM_PAGES) throw new RangeError(NO_ROOM, { cause });
    memory.grow(pages - memory.buffer.byteLength / PAGE_BYTES);
    return memory;
  }
}

/** Empties the cache, and makes sure that it holds `bytes`. */
function emptyCache(bytes: number): Heap {
  const size = heap?.buffer.byteLength ?? 0;
  if (!heap || pinnedEnd + bytes > size) {
    compiled ??= loadModule();
    memory = largerMemory(Math.ceil(Math.max(INITIAL_BYTES, 2 * size, pinnedEnd + bytes) / PAGE_BYTES));
    const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
    heap = { kernels: exports as unknown as Kernels, buffer: memory.buffer };
  }
  generation++;
  cacheEnd = pinnedEnd;
  return heap;
}

/** Zeroes the next `bytes` of the cache, and returns their address. */
function take({ buffer }: Heap, bytes: number): number {
  const address = cacheEnd;
  new Uint8Array(buffer, address, bytes).fill(0);
  cacheEnd += toWholeLines(bytes);
  return address;
}

/** Memory that keeps its address and contents for good, for what the library has one of. It begins as zeros. */
export class PinnedBlock<Views> {
  private readonly address: number;
  private heap?: Heap;
  private views?: Views;

  constructor(
    bytes: number,
    private readonly createViews: ViewFactory<Views>,
  ) {
    this.address = take(emptyCache(bytes), bytes);
    pinnedEnd = cacheEnd;
  }

  /** The views, which hold until another block is made or loaded. */
  load(): Views {
    if (heap !== this.heap) this.views = this.createViews((this.heap = heap as Heap), this.address);
    return this.views as Views;
  }
}

/** A constant table and scratch space after it, which are put into the memory whenever they are wanted and not there. */
export class CachedBlock<Views> {
  private generation = -1;
  private scratchBytes = 0;
  private views?: Views;

  constructor(
    private readonly table: Float32Array | Float64Array,
    private readonly createViews: ViewFactory<Views>,
  ) {}

  /** The views, which hold until another block is made or loaded. Scratch space begins as zeros when the block moves. */
  load(scratchBytes: number): Views {
    if (this.generation !== generation || scratchBytes > this.scratchBytes) this.place(scratchBytes);
    return this.views as Views;
  }

  private place(scratchBytes: number): void {
    const { table } = this;
    const bytes = table.byteLength + scratchBytes;
    // Twice the need leaves room for a second block that is used in turn with this one.
    const home = heap && cacheEnd + bytes <= heap.buffer.byteLength ? heap : emptyCache(2 * toWholeLines(bytes));
    const address = take(home, bytes);
    new Uint8Array(home.buffer).set(new Uint8Array(table.buffer, table.byteOffset, table.byteLength), address);
    this.views = this.createViews(home, address);
    this.scratchBytes = scratchBytes;
    this.generation = generation;
  }
}
