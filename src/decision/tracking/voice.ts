import { blend, createTick, MASS } from '../../models/neural/tick.js';

/** The mass, about 50 s of speech, past which a voice's oldest evidence fades. */
const MAX_MASS = 400;

/** When a voice must be forgotten, each unit of mass counts as this many ticks of recency. */
const TICKS_PER_MASS = 100;

/** What is known of one speaker. */
export class Voice {
  /** The sum of their ticks. */
  readonly sum = createTick();
  /** Running mean and mean deviation of the cosine between their new speech and `sum`: how steady the voice is. */
  fit = 0;
  fitSpread = 0;
  fitCount = 0;
  turns = 0;
  lastHeard = 0;
  /** Given when first reported. */
  label: string | undefined;
  private mergedInto: Voice | undefined;

  get mass(): number {
    return this.sum[MASS];
  }

  /** Who has said least and longest ago is forgotten first. */
  get worth(): number {
    return this.lastHeard + TICKS_PER_MASS * this.mass;
  }

  /** This voice, or the one that it turned out to be. */
  get resolved(): Voice {
    let last = this.mergedInto;
    if (!last) return this;
    while (last.mergedInto) last = last.mergedInto;
    return (this.mergedInto = last);
  }

  /** Adds the tick with this index. */
  hear(tick: Float32Array, weight: number, index: number): void {
    blend(this.sum, 1, tick, weight);
    this.lastHeard = index;
  }

  /** Lets old evidence give way, so that the voice can follow a slow drift. */
  fade(): void {
    if (this.mass > MAX_MASS) blend(this.sum, MAX_MASS / this.mass, this.sum, 0);
  }

  noteFit(cosine: number): void {
    const rate = 1 / Math.min(++this.fitCount, 150);
    this.fit += rate * (cosine - this.fit);
    this.fitSpread += rate * (Math.abs(cosine - this.fit) - this.fitSpread);
  }

  absorb(other: Voice): void {
    const share = other.fitCount / Math.max(1, this.fitCount + other.fitCount);
    this.fit += share * (other.fit - this.fit);
    this.fitSpread += share * (other.fitSpread - this.fitSpread);
    this.fitCount += other.fitCount;
    this.turns += other.turns;
    this.lastHeard = Math.max(this.lastHeard, other.lastHeard);
    blend(this.sum, 1, other.sum, 1);
    other.mergedInto = this;
  }
}
