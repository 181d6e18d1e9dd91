import { dot, norm } from '../../models/neural/tick.js';
import { likeness } from './likeness.js';
import type { Voice } from './voice.js';

/** The most voices that a stream remembers. */
export const MAX_VOICES = 128;

/** The voices that a stream remembers. */
export class Roster {
  readonly voices: Voice[] = [];

  get size(): number {
    return this.voices.length;
  }

  /** When the roster is full, this forgets whoever has said least and longest ago. */
  admit(voice: Voice, speaking: Voice | undefined): void {
    if (this.voices.includes(voice)) return;
    if (this.voices.length >= MAX_VOICES) {
      const worth = (known: Voice): number => (known === speaking ? Infinity : known.worth);
      this.remove(this.voices.reduce((least, known) => (worth(known) < worth(least) ? known : least)));
    }
    this.voices.push(voice);
  }

  /** Makes two voices one, and returns it. */
  merge(kept: Voice, absorbed: Voice): Voice {
    kept.absorb(absorbed);
    this.remove(absorbed);
    return kept;
  }

  /**
   * Finds a place for a newcomer when there may be no more voices. If two known voices are more alike than it is to any,
   * they were one all along, and it takes the label that this frees. Otherwise it is the known voice most like `sum`.
   */
  fitIn(newcomer: Voice, sum: Float32Array, speaking: Voice): Voice {
    const nearest = this.voices.reduce((best, voice) =>
      likeness(sum, voice.sum) > likeness(sum, best.sum) ? voice : best,
    );
    let closest = likeness(sum, nearest.sum);
    let pair: [Voice, Voice] | undefined;
    this.voices.forEach((a, index) => {
      for (const b of this.voices.slice(0, index)) {
        const alike = likeness(a.sum, b.sum);
        if (alike > closest) [closest, pair] = [alike, a === speaking ? [a, b] : [b, a]];
      }
    });
    if (!pair) return nearest;
    newcomer.label = pair[1].label;
    this.merge(...pair);
    return newcomer;
  }

  /** Fills `nearest`, from its second place on, with the two voices most like `probe` other than the first. */
  findRivals(probe: Float32Array, nearest: (Voice | undefined)[]): void {
    let best = -Infinity;
    let second = -Infinity;
    nearest[1] = nearest[2] = undefined;
    for (let i = 0; i < this.voices.length; i++) {
      const voice = this.voices[i];
      if (voice === nearest[0] || voice.mass < 0.05) continue;
      const fit = dot(probe, voice.sum) / norm(voice.sum);
      if (fit > best) {
        nearest[2] = nearest[1];
        nearest[1] = voice;
        second = best;
        best = fit;
      } else if (fit > second) {
        nearest[2] = voice;
        second = fit;
      }
    }
  }

  private remove(voice: Voice): void {
    this.voices.splice(this.voices.indexOf(voice), 1);
  }
}
