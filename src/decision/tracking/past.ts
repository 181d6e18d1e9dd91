import { blend, createTick, SPEECH } from '../../models/neural/tick.js';

/** What each running sum keeps at a tick of speech. The last one starts afresh with each turn. */
const SUM_KEEPS = [0.6, 0.85, 0.95, 0.985] as const;
const ACTIVITY_RATES = [1, 0.5, 0.2, 0.06, 0.01] as const;

/** A summary of the ticks already decided. */
export class Past {
  readonly sums = SUM_KEEPS.map(createTick);
  /** Running means of the probability of speech, from the last tick's alone to the last several seconds'. */
  readonly activity = new Float32Array(ACTIVITY_RATES.length);
  ticks = 0;
  spokenTicks = 0;
  pauseTicks = 0;
  turnTicks = 0;
  /** Changes per tick of speech. */
  changeRate = 0.02;
  /** How well speech usually fits its own voice, and the nearest other one, in this stream. */
  usualFit = 0;
  usualRivalry = 0;
  private fits = 0;

  pass(tick: Float32Array, spoken: boolean, changed: boolean): void {
    for (let i = 0; i < ACTIVITY_RATES.length; i++) {
      this.activity[i] += ACTIVITY_RATES[i] * (tick[SPEECH] - this.activity[i]);
    }
    this.ticks++;
    this.pauseTicks = spoken ? 0 : this.pauseTicks + 1;
    if (!spoken) return;
    if (changed) this.sums[SUM_KEEPS.length - 1].fill(0);
    for (let i = 0; i < SUM_KEEPS.length; i++) blend(this.sums[i], SUM_KEEPS[i], tick, 1);
    this.turnTicks = changed ? 1 : this.turnTicks + 1;
    this.changeRate += (Number(changed) - this.changeRate) / Math.min(++this.spokenTicks + 100, 500);
  }

  noteFit(own: number, rival: number): void {
    const rate = 1 / Math.min(++this.fits, 300);
    this.usualFit += rate * (own - this.usualFit);
    this.usualRivalry += rate * (rival - this.usualRivalry);
  }
}
