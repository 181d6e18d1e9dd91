const STEP_SECONDS = 0.05;
/** Share of the running sums that is kept at each step: they remember about a second. */
const MEMORY = 0.95;
/** A channel is inverted once the sum keeps under 10 % of the energy, and restored once it would keep 50 %. */
const [INVERT_BELOW, RESTORE_ABOVE] = [0.1, 0.5];

/**
 * Averages channels. One that is wired in opposite polarity would cancel the others and leave silence, so it is
 * inverted. Decisions fall on a fixed grid and use only the past: they add no delay and do not depend on chunk sizes.
 */
export class ChannelMixer {
  private readonly step: number;
  private untilDecision: number;
  /** For each channel, against the sum of those before it. */
  private readonly pairs: { sign: number; energy: number; product: number }[] = [];

  constructor(sampleRate: number) {
    this.step = this.untilDecision = Math.round(STEP_SECONDS * sampleRate);
  }

  /** Overwrites the first channel with the mix, and returns it. */
  mix(channels: Float32Array[]): Float32Array {
    const [mixed] = channels;
    if (channels.length === 1) return mixed;
    for (let start = 0; start < mixed.length;) {
      const end = Math.min(mixed.length, start + this.untilDecision);
      for (let index = 1; index < channels.length; index++) this.add(mixed, channels[index], index - 1, start, end);
      this.untilDecision -= end - start;
      if (this.untilDecision === 0) this.decide();
      start = end;
    }
    const gain = 1 / channels.length;
    for (let i = 0; i < mixed.length; i++) mixed[i] *= gain;
    return mixed;
  }

  private add(sum: Float32Array, channel: Float32Array, index: number, start: number, end: number): void {
    const pair = (this.pairs[index] ??= { sign: 1, energy: 0, product: 0 });
    const { sign } = pair;
    let { energy, product } = pair;
    for (let i = start; i < end; i++) {
      const a = sum[i];
      const b = channel[i];
      energy += a * a + b * b;
      product += a * b;
      sum[i] = a + sign * b;
    }
    pair.energy = energy;
    pair.product = product;
  }

  private decide(): void {
    for (const pair of this.pairs) {
      const energyOfSum = pair.energy + 2 * pair.product;
      if (energyOfSum < INVERT_BELOW * pair.energy) pair.sign = -1;
      else if (energyOfSum > RESTORE_ABOVE * pair.energy) pair.sign = 1;
      pair.energy *= MEMORY;
      pair.product *= MEMORY;
    }
    this.untilDecision = this.step;
  }
}
