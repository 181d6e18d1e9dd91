import { speakerLabel } from '../../method.js';
import { likeness } from './likeness.js';
import { TUNED } from './tuned.js';
import type { Voice } from './voice.js';

/** A person known in advance, with the sum of some of their ticks. */
export interface NamedVoice {
  readonly name: string;
  readonly sum: Float32Array;
}

/** A second voice gets a name too if it fits within this of the best: it is then the same person, split. */
const SHARED_NAME_SLACK = 0.04;

/** Gives voices their labels: a name where one fits, or else `S1`, `S2` and so on. */
export class Labels {
  private count = 0;
  /** For each named voice, who fits it best so far. */
  private readonly holders: { voice: Voice | undefined; fit: number }[];

  constructor(private readonly named: readonly NamedVoice[]) {
    this.holders = named.map(() => ({ voice: undefined, fit: -1 }));
  }

  /** @param sum All that is known of the voice, which may include ticks not yet given to it. */
  labelOf(voice: Voice, sum: Float32Array): string {
    return this.nameOf(voice, sum) ?? (voice.label ??= this.nextLabel());
  }

  /** The name that fits the voice, if one does and nobody else has a clearly better claim to it. */
  nameOf(voice: Voice, sum: Float32Array): string | undefined {
    const fits = this.named.map((known) => likeness(sum, known.sum));
    const fit = Math.max(...fits);
    if (fit < TUNED.sameName) return undefined;
    const index = fits.indexOf(fit);
    const holder = this.holders[index];
    if (holder.voice?.resolved === voice || fit > holder.fit) this.holders[index] = { voice, fit };
    else if (fit < holder.fit - SHARED_NAME_SLACK) return undefined;
    return this.named[index].name;
  }

  private nextLabel(): string {
    const label = speakerLabel(this.count++);
    return this.named.some(({ name }) => name === label) ? this.nextLabel() : label;
  }
}
