import { PinnedBlock } from '../wasm/memory.js';
import { EMBEDDING_SIZE } from './frame.js';
import { SUM_SIZE } from './piece.js';

/** More than the pieces of a block, which has at most one for every two frames, and the remembered ones that they recall. */
const TABLE_ROWS = 4096;
const ROW_BYTES = 4 * EMBEDDING_SIZE;
/** The most bytes of frames that it takes at once. */
const PAGE_BYTES = 4096;
// Offsets in the table's block, which begins with the products.
const VECTOR = 4 * TABLE_ROWS;
const PAGE = VECTOR + ROW_BYTES;
const ROWS = PAGE + PAGE_BYTES;

/** Embeddings in the kernels' memory, whose dot products SIMD takes many times faster. All streams share one. */
class EmbeddingTable {
  private readonly block = new PinnedBlock(
    ROWS + TABLE_ROWS * ROW_BYTES + 4 * SUM_SIZE,
    ({ kernels, buffer }, address) => ({
      kernels,
      address,
      products: new Float32Array(buffer, address, TABLE_ROWS),
      page: new Int8Array(buffer, address + PAGE, PAGE_BYTES),
      rows: new Float32Array(buffer, address + ROWS, TABLE_ROWS * EMBEDDING_SIZE + SUM_SIZE),
    }),
  );
  private count = 0;

  /** Makes the embeddings of these sums the rows. Each sum is copied whole, and the next overwrites its tail. */
  fill(parts: readonly { sum: Float32Array }[]): void {
    const { rows } = this.block.load();
    this.count = parts.length;
    for (let row = 0; row < parts.length; row++) rows.set(parts[row].sum, row * EMBEDDING_SIZE);
  }

  /** The dot products of a row with the rows before it. The array is reused. */
  dotEarlierRows(row: number): Float32Array {
    const { kernels, address, products } = this.block.load();
    kernels.dotRows(address + ROWS + row * ROW_BYTES, address + ROWS, row, ROW_BYTES, address);
    return products;
  }

  setPage(page: Int8Array): void {
    this.block.load().page.set(page);
  }

  /** The dot products of the 8-bit embedding at `offset` in the page with every row. The array is reused. */
  dotBytes(offset: number): Float32Array {
    const { kernels, address, products } = this.block.load();
    kernels.toFloats(address + PAGE + offset, address + VECTOR);
    kernels.dotRows(address + VECTOR, address + ROWS, this.count, ROW_BYTES, address);
    return products;
  }
}

let table: EmbeddingTable | undefined;

/** The table, with these sums' embeddings as its rows until the next call. */
export function tableOf(parts: readonly { sum: Float32Array }[]): EmbeddingTable {
  table ??= new EmbeddingTable();
  table.fill(parts);
  return table;
}
