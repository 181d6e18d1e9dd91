import { BANDS } from '../neural/front-end.js';
import { type Envelope, type EnvelopePoint, MAX_DELAY } from './envelope.js';

/** The gain, in power, that is assumed until the source has spoken. With the margin, it lets only the louder through. */
const FIRST_GAIN = 0.1;
const LEAST_GAIN = 1e-6;
/** A leak can exceed its median by this factor, 12 dB. */
const MARGIN = 16;
/** Whatever the gain, a band is its own channel's once it is this many times louder than in the source. */
const MOST_LEAK = 2;
/** A gain moves by this share at each spectrum, and by more at first. */
const LEAST_STEP = 0.02;
const FIRST_STEPS = 4;
/** The evidence for each delay fades over about 40 s of the source's speech. */
const DELAY_MEMORY = 0.9995;
/** The evidence with which a delay of 0 starts: a few syllables' worth. */
const NO_DELAY_PRIOR = 3;
/** Of two channels within 1 dB, the earlier is the source, so that copies of one signal do not take turns. */
const TIE = 1.25;

/** Learns how one channel, the source, leaks into another, the target: how late, and how loud in each band. */
export class LeakPath {
  private readonly gains = new Float64Array(BANDS).fill(FIRST_GAIN);
  /** For each delay, the correlation of the two channels' rises in power. */
  private readonly correlations = new Float64Array(MAX_DELAY + 1).fill(NO_DELAY_PRIOR, 0, 1);
  private readonly advantage: number;
  private delay = 0;
  private updates = 0;

  /** @param winsTies Whether the source comes before the target in the order of channels. */
  constructor(
    private readonly source: Envelope,
    private readonly target: Envelope,
    winsTies: boolean,
  ) {
    this.advantage = winsTies ? TIE : 1 / TIE;
  }

  /** Learns from the target's latest mel powers. Call it only while the source's own speaker is talking. */
  learn(mel: Float64Array): void {
    this.learnDelay();
    const point = this.source.ago(this.delay);
    if (!this.isLouder(point)) return;
    // Equal steps up and down settle at the median, which the target's own speech hardly moves.
    const step = 1 + Math.max(LEAST_STEP, FIRST_STEPS / (FIRST_STEPS + this.updates++));
    const { gains } = this;
    for (let band = 0; band < BANDS; band++) {
      const gain = mel[band] > gains[band] * point.bands[band] ? gains[band] * step : gains[band] / step;
      gains[band] = Math.max(LEAST_GAIN, Math.min(1, gain));
    }
  }

  /** Adds to `leak` the most power that the source can now explain in each of the target's bands. */
  addLeak(leak: Float64Array): void {
    const point = this.source.ago(this.delay);
    if (!this.isLouder(point)) return;
    for (let band = 0; band < BANDS; band++) {
      leak[band] += Math.min(MOST_LEAK, MARGIN * this.gains[band]) * point.bands[band];
    }
  }

  private learnDelay(): void {
    const { correlations, source } = this;
    const { rise } = this.target.ago(0);
    let best = 0;
    for (let delay = 0; delay <= MAX_DELAY; delay++) {
      const point = source.ago(delay);
      correlations[delay] = DELAY_MEMORY * correlations[delay] + (this.isLouder(point) ? point.rise * rise : 0);
      if (correlations[delay] > correlations[best]) best = delay;
    }
    this.delay = best;
  }

  /** A leak is weaker than its source. */
  private isLouder(point: EnvelopePoint): boolean {
    return point.power * this.advantage > this.target.ago(0).power;
  }
}
