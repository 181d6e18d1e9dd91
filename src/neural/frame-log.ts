import type { CepstrumLog } from './cepstrum-log.js';
import { tableOf } from './embedding-table.js';
import { CEPSTRA, EMBEDDING_SIZE, WEIGHT } from './frame.js';

const PAGE_BITS = 4;
const PAGE_FRAMES = 1 << PAGE_BITS;
/** A frame's values from `WEIGHT` on, then the unit of its 8-bit embeddings, then the length of its embedding. */
const UNIT = CEPSTRA - WEIGHT;
const NORM = UNIT + 1;
const FLOATS = NORM + 1;
/** A row is the embeddings' bytes, then the floats. */
const FIRST_FLOAT = WEIGHT / 4;
const ROW_FLOATS = FIRST_FLOAT + FLOATS;
const ROW_BYTES = 4 * ROW_FLOATS;

interface Page {
  readonly bytes: Int8Array;
  readonly floats: Float32Array;
}

/** The frames of a stream, by their index in it, with 8-bit embeddings: 7 MB an hour, unless the old ones are dropped. */
export class FrameLog {
  /** How many frames were ever pushed. */
  length = 0;
  private readonly pages: Page[] = [];
  private droppedPages = 0;
  private spare?: Page;

  /** @param cepstra Keeps the frames' cepstra, where they are needed. */
  constructor(readonly cepstra?: CepstrumLog) {}

  push(frame: Float32Array): void {
    this.cepstra?.push(frame);
    const row = this.length++ % PAGE_FRAMES;
    if (row === 0) this.pages.push(this.takePage());
    const { bytes, floats } = this.pages[this.pages.length - 1];
    let peak = 1e-20;
    for (let i = 0; i < WEIGHT; i++) if (Math.abs(frame[i]) > peak) peak = Math.abs(frame[i]);
    const scale = 127 / peak;
    for (let i = 0; i < WEIGHT; i++) bytes[row * ROW_BYTES + i] = ((frame[i] * scale + 128.5) | 0) - 128;
    let squares = 0;
    for (let i = 0; i < EMBEDDING_SIZE; i++) squares += frame[i] * frame[i];
    const at = row * ROW_FLOATS + FIRST_FLOAT;
    for (let i = 0; i < UNIT; i++) floats[at + i] = frame[WEIGHT + i];
    floats[at + UNIT] = 1 / scale;
    floats[at + NORM] = Math.sqrt(squares);
  }

  /** Lets go of the frames before `index`. */
  dropBefore(index: number): void {
    for (; this.droppedPages < index >> PAGE_BITS; this.droppedPages++) this.spare = this.pages.shift();
    this.cepstra?.dropBefore(index);
  }

  /** One of a frame's values from `WEIGHT` on. */
  value(index: number, field: number): number {
    return this.float(index, field - WEIGHT);
  }

  /** The length of a frame's embedding. */
  norm(index: number): number {
    return this.float(index, NORM);
  }

  /** For each frame from `start` to `end`, the dot products of its embedding with those of some sums. */
  dots(start: number, end: number, parts: readonly { sum: Float32Array }[]): Float32Array {
    const table = tableOf(parts);
    const out = new Float32Array((end - start) * parts.length);
    for (let index = start, at = 0; index < end; index++) {
      const row = index % PAGE_FRAMES;
      if (index === start || row === 0) table.setPage(this.pageOf(index).bytes);
      const products = table.dotBytes(row * ROW_BYTES);
      const unit = this.float(index, UNIT);
      for (let i = 0; i < parts.length; i++) out[at++] = unit * products[i];
    }
    return out;
  }

  addTo(index: number, sum: Float32Array): void {
    const { bytes } = this.pageOf(index);
    const unit = this.float(index, UNIT);
    for (let i = 0, at = (index % PAGE_FRAMES) * ROW_BYTES; i < WEIGHT; i++) sum[i] += unit * bytes[at + i];
    for (let i = 0; i < UNIT; i++) sum[WEIGHT + i] += this.float(index, i);
  }

  private float(index: number, offset: number): number {
    return this.pageOf(index).floats[(index % PAGE_FRAMES) * ROW_FLOATS + FIRST_FLOAT + offset];
  }

  private pageOf(index: number): Page {
    return this.pages[(index >> PAGE_BITS) - this.droppedPages];
  }

  private takePage(): Page {
    const { spare } = this;
    this.spare = undefined;
    if (spare) return spare;
    const buffer = new ArrayBuffer(PAGE_FRAMES * ROW_BYTES);
    return { bytes: new Int8Array(buffer), floats: new Float32Array(buffer) };
  }
}
