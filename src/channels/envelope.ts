import { BANDS } from '../neural/front-end.js';

/** The longest delay of a leak, in spectra of 20 ms: half a second, which covers a telephone line's echo. */
export const MAX_DELAY = 25;

/** The share of a band's power that is held from one spectrum to the next. It fades as a room's reverberation does. */
const DECAY = 0.6;
const SILENCE = 1e-12;

/** One spectrum of a channel, with the fading trace of those before it. */
export interface EnvelopePoint {
  /** The power in each mel band. */
  readonly bands: Float64Array;
  /** Their sum. It is never quite 0. */
  power: number;
  /** The logarithm of the power's growth since the spectrum before, kept within ±1. */
  rise: number;
}

/** The last half second of one channel's spectral envelope. */
export class Envelope {
  private readonly ring: EnvelopePoint[] = Array.from({ length: MAX_DELAY + 1 }, () => ({
    bands: new Float64Array(BANDS),
    power: SILENCE,
    rise: 0,
  }));
  private latest = 0;

  /** Takes the mel powers of the next spectrum. */
  push(mel: Float64Array): void {
    const previous = this.ago(0);
    this.latest = (this.latest + 1) % this.ring.length;
    const point = this.ago(0);
    let power = SILENCE;
    for (let band = 0; band < BANDS; band++) {
      const held = DECAY * previous.bands[band];
      // Denormal numbers are slow, and a long silence would lead to them.
      power += point.bands[band] = Math.max(mel[band], held > SILENCE ** 2 ? held : 0);
    }
    point.power = power;
    point.rise = Math.max(-1, Math.min(1, Math.log(power / previous.power)));
  }

  /** The envelope as it was `delay` spectra ago. */
  ago(delay: number): EnvelopePoint {
    return this.ring[delay > this.latest ? this.latest - delay + this.ring.length : this.latest - delay];
  }
}
