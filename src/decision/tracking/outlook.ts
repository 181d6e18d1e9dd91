import { blend, createTick, TICK_LENGTH } from '../../models/neural/tick.js';

/** Where the bins of the look-ahead end, in ticks. They are fine near the tick being decided, and coarse far off. */
export const BIN_ENDS = [2, 4, 7, 10, 15, 22, 32, 48] as const;
export const BINS = 8;
/** The most ticks, the one being decided included, that a decision looks at. */
export const MAX_AHEAD = 48;

/** The ticks that have been heard but not yet decided. */
export class Outlook {
  length = 0;
  private readonly ticks: Float32Array[];
  private first = 0;

  constructor(readonly capacity: number) {
    const store = new Float32Array(capacity * TICK_LENGTH);
    this.ticks = Array.from({ length: capacity }, (_, i) => store.subarray(i * TICK_LENGTH, (i + 1) * TICK_LENGTH));
  }

  at(index: number): Float32Array {
    return this.ticks[(this.first + index) % this.capacity];
  }

  push(tick: Float32Array): void {
    this.at(this.length++).set(tick);
  }

  shift(): void {
    this.first = (this.first + 1) % this.capacity;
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
    for (let bin = 0, index = 0; bin < BINS; bin++) {
      const sum = this.alone[bin].fill(0);
      const end = Math.min(BIN_ENDS[bin], outlook.length);
      this.sizes[bin] = end - index;
      for (; index < end; index++) blend(sum, 1, outlook.at(index), 1);
      this.running[bin].set(sum);
      if (bin > 0) blend(this.running[bin], 1, this.running[bin - 1], 1);
    }
  }
}
