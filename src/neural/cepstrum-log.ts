import { CEPSTRA, CEPSTRUM_SIZE, FRAME_SIZE, OVERLAP, WEIGHT } from './frame.js';

/** A frame is clear speech if its weight is above this, and if it is more likely to hold one voice than two. */
const LEAST_WEIGHT = 0.3;
/** A coefficient's spread is about 10. It is stored in steps of a half, about the middle of a byte. */
const STEPS_PER_UNIT = 2;
const ZERO = 128;
const PAGE_FRAMES = 128;
const ROW_BYTES = FRAME_SIZE - CEPSTRA;

const rowStart = (index: number): number => (index % PAGE_FRAMES) * ROW_BYTES;

/** The cepstra of the frames that are clear speech, by their index in a stream, in 8 bits: 2 MB an hour. */
export class CepstrumLog {
  private length = 0;
  private readonly pages: Uint8ClampedArray[] = [];
  private droppedPages = 0;
  private readonly cepstrum = new Float32Array(CEPSTRUM_SIZE);

  push(frame: Float32Array): void {
    const at = rowStart(this.length++);
    if (at === 0) this.pages.push(new Uint8ClampedArray(PAGE_FRAMES * ROW_BYTES));
    if (frame[WEIGHT] <= LEAST_WEIGHT || frame[OVERLAP] >= 0.5) return;
    const page = this.pages[this.pages.length - 1];
    for (let i = 0; i < ROW_BYTES; i++) page[at + i] = ZERO + STEPS_PER_UNIT * frame[CEPSTRA + i];
    // Only the rows of the other frames begin with 0.
    page[at] ||= 1;
  }

  /** Lets go of the frames before `index`. */
  dropBefore(index: number): void {
    for (; this.droppedPages < Math.floor(index / PAGE_FRAMES); this.droppedPages++) this.pages.shift();
  }

  /** The index of every frame that was ever pushed. */
  indices(): number[] {
    return Array.from({ length: this.length }, (_, index) => index);
  }

  /** Whether a frame is clear speech. */
  has(index: number): boolean {
    return this.pageOf(index)[rowStart(index)] > 0;
  }

  /** Adds both cepstra of a clear frame to `counter`. The array that it gets is reused. */
  addTo(index: number, counter: { add(cepstrum: Float32Array): void }): void {
    const { cepstrum } = this;
    const page = this.pageOf(index);
    for (let at = rowStart(index); at < rowStart(index) + ROW_BYTES; at += CEPSTRUM_SIZE) {
      for (let i = 0; i < CEPSTRUM_SIZE; i++) cepstrum[i] = (page[at + i] - ZERO) / STEPS_PER_UNIT;
      counter.add(cepstrum);
    }
  }

  private pageOf(index: number): Uint8ClampedArray {
    return this.pages[Math.floor(index / PAGE_FRAMES) - this.droppedPages];
  }
}
