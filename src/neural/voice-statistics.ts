import type { Mixture } from '../models/mixture.js';
import { PackedMixture } from '../models/packed-mixture.js';
import { trebleLevel } from './cepstra.js';
import { CEPSTRUM_SIZE } from './frame.js';

export const CLASS_COUNT = 32;
/** The relevance of MAP adaptation. */
const RELEVANCE = 2;
/** A class that is less likely than this takes no share of a cepstrum. */
const LEAST_POSTERIOR = 1e-3;
/** About a second of clear speech. */
const FEWEST_CEPSTRA = 24;
/** Speech with less treble has come over a telephone line, on which strangers' supervectors are often alike. */
const LEAST_TREBLE = -3.7;

/** The mean and the spread of a voice's cepstra. A microphone moves the one, and noise narrows the other. */
export class CepstralMoments {
  readonly mean = new Float64Array(CEPSTRUM_SIZE);
  private count = 0;
  private scatter = 0;

  /** What gives the cepstra a spread of 1. */
  get scale(): number {
    return Math.sqrt((this.count * CEPSTRUM_SIZE) / this.scatter);
  }

  get isKnown(): boolean {
    return this.count >= FEWEST_CEPSTRA && this.scatter > 0;
  }

  get isWideband(): boolean {
    return trebleLevel(this.mean) > LEAST_TREBLE;
  }

  add(cepstrum: Float32Array): void {
    const { mean } = this;
    const share = 1 / ++this.count;
    for (let i = 0; i < CEPSTRUM_SIZE; i++) {
      const offset = cepstrum[i] - mean[i];
      mean[i] += share * offset;
      this.scatter += (1 - share) * offset * offset;
    }
  }

  normalise(cepstrum: Float32Array, out: Float32Array): Float32Array {
    const { mean, scale } = this;
    for (let i = 0; i < CEPSTRUM_SIZE; i++) out[i] = scale * (cepstrum[i] - mean[i]);
    return out;
  }
}

/** A mixture of classes of sound, over normalised cepstra. It holds scratch space only, so all voices share one. */
export class SoundClasses {
  private readonly packed: PackedMixture;
  private readonly normalised = new Float32Array(CEPSTRUM_SIZE);
  private readonly posteriors = new Float64Array(CLASS_COUNT);

  constructor(readonly mixture: Mixture) {
    this.packed = new PackedMixture(mixture);
  }

  /** The probability of each class. The array is reused. */
  classify(cepstrum: Float32Array, moments: CepstralMoments): Float64Array {
    this.packed.score(moments.normalise(cepstrum, this.normalised), this.posteriors);
    return this.posteriors;
  }
}

/** The sum of a voice's cepstra in each class of sound. */
export class VoiceStatistics {
  private readonly counts = new Float32Array(CLASS_COUNT);
  private readonly sums = new Float32Array(CLASS_COUNT * CEPSTRUM_SIZE);

  /** @param moments Of the same voice. They may go on growing, since the sums are normalised only when they are read. */
  constructor(
    private readonly classes: SoundClasses,
    readonly moments: CepstralMoments,
  ) {}

  /** It counts once the moments are known. */
  add(cepstrum: Float32Array): void {
    const { counts, moments, sums } = this;
    if (!moments.isKnown) return;
    const posteriors = this.classes.classify(cepstrum, moments);
    for (let k = 0; k < CLASS_COUNT; k++) {
      if (posteriors[k] < LEAST_POSTERIOR) continue;
      counts[k] += posteriors[k];
      for (let i = 0; i < CEPSTRUM_SIZE; i++) sums[k * CEPSTRUM_SIZE + i] += posteriors[k] * cepstrum[i];
    }
  }

  /** How far the voice shifts the mean of each class, if it has said enough in wideband. */
  shifts(): Float32Array | undefined {
    const { counts, moments, sums } = this;
    if (!moments.isKnown || !moments.isWideband) return undefined;
    const { weights, means, variances } = this.classes.mixture;
    const { mean, scale } = moments;
    const shifts = new Float32Array(sums.length);
    for (let k = 0, at = 0; k < CLASS_COUNT; k++) {
      // A rare class counts for less, since its shift is measured on little.
      const factor = weights[k] ** 0.25 / (counts[k] + RELEVANCE);
      for (let i = 0; i < CEPSTRUM_SIZE; i++, at++) {
        const residual = scale * (sums[at] - counts[k] * mean[i]) - counts[k] * means[k][i];
        shifts[at] = (factor * residual) / Math.sqrt(variances[k][i]);
      }
    }
    return shifts;
  }
}
