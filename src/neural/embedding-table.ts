import { getArena } from './arena.js';
import { EMBEDDING_SIZE } from './frame.js';
import type { Kernel } from './layers.generated.js';
import { SUM_SIZE } from './piece.js';

/** More than the pieces of a block, which has at most one for every two frames, and the remembered ones that they recall. */
const TABLE_ROWS = 4096;
const ROW_BYTES = 4 * EMBEDDING_SIZE;
/** The most bytes of frames that it takes at once. */
const PAGE_BYTES = 4096;

/** Embeddings in the kernel's memory, whose dot products SIMD takes many times faster. All streams share one. */
class EmbeddingTable {
  private readonly kernel: Kernel;
  private readonly floats: Float32Array;
  private readonly bytes: Int8Array;
  private readonly rows: number;
  private readonly vector: number;
  private readonly page: number;
  private readonly products: Float32Array;
  private count = 0;

  constructor() {
    const { kernel, allocate } = getArena();
    this.kernel = kernel;
    this.floats = new Float32Array(kernel.memory.buffer);
    this.bytes = new Int8Array(kernel.memory.buffer);
    this.rows = allocate(TABLE_ROWS * ROW_BYTES + 4 * SUM_SIZE);
    this.vector = allocate(ROW_BYTES);
    this.page = allocate(PAGE_BYTES);
    this.products = new Float32Array(kernel.memory.buffer, allocate(4 * TABLE_ROWS), TABLE_ROWS);
  }

  /** Makes the embeddings of these sums the rows. Each sum is copied whole, and the next overwrites its tail. */
  fill(parts: readonly { sum: Float32Array }[]): void {
    this.count = parts.length;
    for (let row = 0; row < parts.length; row++) this.floats.set(parts[row].sum, (this.rows + row * ROW_BYTES) / 4);
  }

  /** The dot products of a row with the rows before it. The array is reused. */
  dotEarlierRows(row: number): Float32Array {
    this.kernel.dotRows(this.rows + row * ROW_BYTES, this.rows, row, ROW_BYTES, this.products.byteOffset);
    return this.products;
  }

  setPage(page: Int8Array): void {
    this.bytes.set(page, this.page);
  }

  /** The dot products of the 8-bit embedding at `offset` in the page with every row. The array is reused. */
  dotBytes(offset: number): Float32Array {
    this.kernel.toFloats(this.page + offset, this.vector);
    this.kernel.dotRows(this.vector, this.rows, this.count, ROW_BYTES, this.products.byteOffset);
    return this.products;
  }
}

let table: EmbeddingTable | undefined;

/** The table, with these sums' embeddings as its rows until the next call. */
export function tableOf(parts: readonly { sum: Float32Array }[]): EmbeddingTable {
  table ??= new EmbeddingTable();
  table.fill(parts);
  return table;
}
