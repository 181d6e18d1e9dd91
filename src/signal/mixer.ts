/** Samples between two decisions on polarity. */
const STEP = 512;
/** Fewer samples than this can cancel by chance. */
const MIN_EVIDENCE = 64;
const MAX_PREVIEWS = 3;
/** Share of the running sums that is kept at each step: they remember about a second at 16 kHz. */
const MEMORY = 0.97;
/** A channel is inverted once the sum keeps under 10 % of the energy, and restored once it would keep 50 %. */
const INVERT_BELOW = 0.1;
const RESTORE_ABOVE = 0.5;

/** How one channel relates to the sum of those before it. */
interface Polarity {
  sign: number;
  energy: number;
  product: number;
}

function checkChannels(channels: readonly Float32Array[], out?: Float32Array): void {
  if (channels.length === 0) throw new RangeError('channels must hold at least one channel');
  const { length } = out ?? channels[0];
  for (const samples of channels) {
    if (samples.length !== length) {
      throw new RangeError(`channels must be equally long, got ${length} and ${samples.length} samples`);
    }
  }
}

/**
 * Mixes a stream of separate channels down to their mean. A channel that is wired in opposite polarity would cancel
 * the others and leave silence, so it is inverted first. Polarity is judged every 512 samples from the audio so far,
 * which adds no delay and makes the result independent of how the stream is cut into chunks.
 *
 * @example
 * ```ts
 * import { ChannelMixer, SpeakerChangeDetector } from 'speaker-change';
 *
 * const mixer = new ChannelMixer();
 * const detector = new SpeakerChangeDetector({ sampleRate: 48_000 });
 * export function onAudio(left: Float32Array, right: Float32Array): void {
 *   detector.push(mixer.mix([left, right]));
 * }
 * ```
 */
export class ChannelMixer {
  private untilDecision = STEP;
  private readonly polarities: Polarity[] = [];

  /**
   * Mixes the next chunk.
   * @param channels One array of samples for each channel, all of the same length.
   * @param out Takes the mix, and may be the first channel. By default a new array does.
   * @returns The mix. A lone channel is returned as it is, without a copy.
   */
  mix(channels: readonly Float32Array[], out?: Float32Array): Float32Array {
    if (channels.length === 1) return channels[0];
    checkChannels(channels, out);
    const mixed = out ?? new Float32Array(channels[0].length);
    if (mixed !== channels[0]) mixed.set(channels[0]);
    for (let start = 0; start < mixed.length;) {
      const end = Math.min(mixed.length, start + this.untilDecision);
      for (let index = 1; index < channels.length; index++) {
        const gain = index === channels.length - 1 ? 1 / channels.length : 1;
        this.add(mixed, channels[index], index - 1, gain, start, end);
      }
      this.untilDecision -= end - start;
      if (this.untilDecision === 0) this.decide();
      start = end;
    }
    return mixed;
  }

  /**
   * Judges polarity from the start of audio that has yet to be mixed, so that its first samples are right too.
   * @param channels One array of samples for each channel, all of the same length.
   */
  preview(channels: readonly Float32Array[]): this {
    checkChannels(channels);
    if (channels[0].length < MIN_EVIDENCE) return this;
    const start = channels.map((samples) => samples.subarray(0, STEP - 1));
    // One channel's polarity changes the sum against which the next is judged.
    for (let pass = 1; pass < Math.min(channels.length, MAX_PREVIEWS + 1); pass++) {
      this.mix(start);
      this.decide();
    }
    return this;
  }

  private add(sum: Float32Array, channel: Float32Array, index: number, gain: number, start: number, end: number): void {
    const polarity = (this.polarities[index] ??= { sign: 1, energy: 0, product: 0 });
    const { sign } = polarity;
    let { energy, product } = polarity;
    for (let i = start; i < end; i++) {
      const a = sum[i];
      const b = channel[i];
      energy += a * a + b * b;
      product += a * b;
      sum[i] = gain * (a + sign * b);
    }
    polarity.energy = energy;
    polarity.product = product;
  }

  private decide(): void {
    for (const polarity of this.polarities) {
      const { energy, product } = polarity;
      const energyOfSum = energy + 2 * product;
      if (energyOfSum < INVERT_BELOW * energy) polarity.sign = -1;
      else if (energyOfSum > RESTORE_ABOVE * energy) polarity.sign = 1;
      // One NaN would otherwise stay in the sums for good.
      const isSound = Number.isFinite(energy);
      polarity.energy = isSound ? MEMORY * energy : 0;
      polarity.product = isSound ? MEMORY * product : 0;
    }
    this.untilDecision = STEP;
  }
}
