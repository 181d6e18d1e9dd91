import { Encoder, ENCODER_DELAY, SPECTRA_PER_FRAME } from '../neural/encoder.js';
import { SPEECH } from '../neural/frame.js';
import { BANDS } from '../neural/front-end.js';

/** The encoder hears a band that may be a leak 10 dB lower. Removing it whole would hide a voice beneath it. */
const LEAK_ATTENUATION = 0.1;
/** The least share of a frame's power that no leak explains, for the frame to be the channel's own. */
const LEAST_OWN_SHARE = 0.3;
/** Sounds this many decibels under the speaker's usual level are breaths, or other people in the room. */
const LEVEL_RANGE = 17;
/** The shares by which that level follows a louder frame, and a quieter one. */
const LEVEL_ATTACK = 0.05;
const LEVEL_RELEASE = 0.005;

/** Finds how likely one channel's own speaker is to be talking in each frame. */
export class ChannelActivity {
  /** That of the latest frame. */
  probability = 0;
  private readonly encoder = new Encoder((frame) => this.decide(frame[SPEECH]));
  private readonly mels = Array.from({ length: SPECTRA_PER_FRAME }, () => new Float64Array(BANDS));
  /** The power of the frame being filled, and of those that the encoder has not described yet. */
  private readonly powers = Array.from({ length: ENCODER_DELAY + 1 }, () => ({ own: 0, total: 0 }));
  private spectra = 0;
  private usualLevel = 0;
  private speechFrames = 0;

  /**
   * Takes the next spectrum, and returns whether it completes a frame's `probability`.
   * @param leak The most power that other channels explain in each band.
   */
  push(mel: Float64Array, leak: Float64Array): boolean {
    const frame = Math.floor(this.spectra / SPECTRA_PER_FRAME);
    const position = this.spectra++ % SPECTRA_PER_FRAME;
    const power = this.powers[frame % this.powers.length];
    if (position === 0) power.own = power.total = 0;
    const cleaned = this.mels[position];
    for (let band = 0; band < BANDS; band++) {
      const isOwn = mel[band] > leak[band];
      cleaned[band] = isOwn ? mel[band] : LEAK_ATTENUATION * mel[band];
      power.total += mel[band];
      if (isOwn) power.own += mel[band];
    }
    if (position < SPECTRA_PER_FRAME - 1) return false;
    this.encoder.pushMels(this.mels);
    return frame >= ENCODER_DELAY;
  }

  private decide(speech: number): void {
    const { own, total } = this.powers[(this.spectra / SPECTRA_PER_FRAME) % this.powers.length];
    this.probability = own > LEAST_OWN_SHARE * total ? speech : 0;
    if (!isSpeech(this.probability)) return;
    const level = 10 * Math.log10(own);
    const rate = Math.max(1 / ++this.speechFrames, level > this.usualLevel ? LEVEL_ATTACK : LEVEL_RELEASE);
    this.usualLevel += rate * (level - this.usualLevel);
    if (level < this.usualLevel - LEVEL_RANGE) this.probability = 0;
  }
}

/** Whether a frame with this probability counts as speech. */
export function isSpeech(probability: number): boolean {
  return probability > 0.5;
}
