/** The channels agree if their sum has this much of their energy. Equal ones give 2, and unrelated ones 1. */
const AGREEMENT = 1.5;
/** A mix that stays under this share of its power, for this many seconds, may have begun to cancel. */
const QUIET_SHARE = 0.1;
const QUIET_SECONDS = 1.2;

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/**
 * Tells when a decoder may mix two channels itself. It would cancel channels in opposite polarity, so it may do so only
 * after they were heard to agree, and only until the mix falls quiet.
 */
export class MixWatch {
  isMixSafe = false;
  /** The power of the mix when the channels last agreed. */
  private power = 0;
  private quietSamples = 0;

  constructor(private readonly sampleRate: number) {}

  /** Takes the next audio: the mix if that is safe, and otherwise both channels. */
  hear([first, second]: Float32Array[]): void {
    if (this.isMixSafe) {
      const isQuiet = dot(first, first) < QUIET_SHARE * this.power * first.length;
      this.quietSamples = isQuiet ? this.quietSamples + first.length : 0;
      this.isMixSafe = this.quietSamples < QUIET_SECONDS * this.sampleRate;
    } else {
      const energy = dot(first, first) + dot(second, second);
      const energyOfSum = energy + 2 * dot(first, second);
      this.isMixSafe = energyOfSum > AGREEMENT * energy;
      this.power = energyOfSum / 4 / first.length;
      this.quietSamples = 0;
    }
  }
}
