/** The channels agree if their sum has this much of their energy. Equal ones give 2, and unrelated ones 1. */
const AGREEMENT = 1.5;
/** Hum and hiss can agree while the voice does not, so a power under -50 dB is no evidence. */
const LEAST_POWER = 1e-5;
/** A mix that stays under this share of its power may have begun to cancel. */
const QUIET_SHARE = 0.1;
/** How long the channels must agree, or the mix be quiet. Most pauses are shorter. */
const EVIDENCE_SECONDS = 1.5;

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
  private readonly evidenceSamples: number;
  /** Sums over all that was heard apart since the last time that the mix fell quiet. */
  private apart = { samples: 0, energy: 0, energyOfSum: 0 };
  private quietSamples = 0;

  constructor(sampleRate: number) {
    this.evidenceSamples = EVIDENCE_SECONDS * sampleRate;
  }

  /** Takes the next audio: the mix if that is safe, and otherwise both channels. */
  hear(channels: Float32Array[]): void {
    if (this.isMixSafe) this.hearMix(channels[0]);
    else this.hearApart(channels[0], channels[1]);
  }

  /** Of the mix, while the channels were heard apart. */
  private get power(): number {
    return this.apart.energyOfSum / 4 / this.apart.samples;
  }

  private hearApart(left: Float32Array, right: Float32Array): void {
    const { apart } = this;
    const energy = dot(left, left) + dot(right, right);
    apart.samples += left.length;
    apart.energy += energy;
    apart.energyOfSum += energy + 2 * dot(left, right);
    const hasEvidence = apart.samples >= this.evidenceSamples && this.power > LEAST_POWER;
    this.isMixSafe = hasEvidence && apart.energyOfSum > AGREEMENT * apart.energy;
  }

  private hearMix(mix: Float32Array): void {
    const isQuiet = dot(mix, mix) < QUIET_SHARE * this.power * mix.length;
    this.quietSamples = isQuiet ? this.quietSamples + mix.length : 0;
    if (this.quietSamples < this.evidenceSamples) return;
    this.isMixSafe = false;
    this.quietSamples = 0;
    this.apart = { samples: 0, energy: 0, energyOfSum: 0 };
  }
}
