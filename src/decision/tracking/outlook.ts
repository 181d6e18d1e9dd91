import { createTick, TICK_LENGTH } from '../../models/neural/tick.js';

/** Where the bins of the look-ahead end, in ticks. They are fine near the tick being decided, and coarse far off. */
export const BIN_ENDS = [2, 4, 7, 10, 15, 22, 32, 48] as const;
export const BINS = 8;
/** The most ticks, the one being decided included, that a decision looks at. */
export const MAX_AHEAD = 48;

/** The ticks that have been heard but not yet decided. */
export class Outlook {
  length = 0;
  /** A ring of running totals, so that the sum of any stretch is one subtraction. */
  readonly totals: Float64Array;
  private readonly oldest = createTick();
  private first = 0;

  constructor(readonly capacity: number) {
    this.totals = new Float64Array((capacity + 1) * TICK_LENGTH);
  }

  /** Where in `totals` the sum of all ticks before this one is. */
  offset(index: number): number {
    return ((this.first + index) % (this.capacity + 1)) * TICK_LENGTH;
  }

  /** One value of one tick. */
  value(index: number, field: number): number {
    return this.totals[this.offset(index + 1) + field] - this.totals[this.offset(index) + field];
  }

  /** The tick to decide next, in an array that is reused. */
  peek(): Float32Array {
    const { totals, oldest } = this;
    const start = this.offset(0);
    const end = this.offset(1);
    for (let i = 0; i < TICK_LENGTH; i++) oldest[i] = totals[end + i] - totals[start + i];
    return oldest;
  }

  push(tick: Float32Array): void {
    const { totals } = this;
    const start = this.offset(this.length);
    const end = this.offset(++this.length);
    for (let i = 0; i < TICK_LENGTH; i++) totals[end + i] = totals[start + i] + tick[i];
  }

  shift(): void {
    this.first = (this.first + 1) % (this.capacity + 1);
    this.length--;
  }
}

/** An outlook, summed into bins. */
export class Bins {
  /** Each bin alone, and all bins up to and including it. */
  readonly alone = BIN_ENDS.map(createTick);
  readonly running = BIN_ENDS.map(createTick);
  /** Ticks in each bin. */
  readonly sizes = new Int32Array(BINS);

  fill(outlook: Outlook): void {
    const { totals } = outlook;
    const origin = outlook.offset(0);
    for (let bin = 0, done = 0; bin < BINS; bin++) {
      const alone = this.alone[bin];
      const running = this.running[bin];
      const start = outlook.offset(done);
      this.sizes[bin] = Math.min(BIN_ENDS[bin], outlook.length) - done;
      const end = outlook.offset((done += this.sizes[bin]));
      for (let i = 0; i < TICK_LENGTH; i++) {
        const total = totals[end + i];
        alone[i] = total - totals[start + i];
        running[i] = total - totals[origin + i];
      }
    }
  }
}
