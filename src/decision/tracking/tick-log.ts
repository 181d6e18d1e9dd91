import { EMBEDDING, TICK_LENGTH } from '../../models/neural/tick.js';

const PAGE_TICKS = 512;
/** The embedding's unit, then the tick's other values. */
const FLOATS = 1 + TICK_LENGTH - EMBEDDING;

/** All the ticks of a recording, with 8-bit embeddings: 3.8 MB an hour. */
export class TickLog {
  length = 0;
  private readonly pages: { bytes: Int8Array; floats: Float32Array }[] = [];

  push(tick: Float32Array): void {
    const row = this.length++ % PAGE_TICKS;
    if (row === 0) {
      this.pages.push({ bytes: new Int8Array(PAGE_TICKS * EMBEDDING), floats: new Float32Array(PAGE_TICKS * FLOATS) });
    }
    const { bytes, floats } = this.pages[this.pages.length - 1];
    let peak = 1e-20;
    for (let i = 0; i < EMBEDDING; i++) peak = Math.max(peak, Math.abs(tick[i]));
    for (let i = 0; i < EMBEDDING; i++) bytes[row * EMBEDDING + i] = Math.floor((tick[i] * 127) / peak + 0.5);
    floats[row * FLOATS] = peak / 127;
    for (let i = 1; i < FLOATS; i++) floats[row * FLOATS + i] = tick[EMBEDDING + i - 1];
  }

  read(index: number, out: Float32Array): Float32Array {
    const { bytes, floats } = this.pages[Math.floor(index / PAGE_TICKS)];
    const row = index % PAGE_TICKS;
    const unit = floats[row * FLOATS];
    for (let i = 0; i < EMBEDDING; i++) out[i] = bytes[row * EMBEDDING + i] * unit;
    for (let i = 1; i < FLOATS; i++) out[EMBEDDING + i - 1] = floats[row * FLOATS + i];
    return out;
  }
}
