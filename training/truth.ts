// The right answers to the decoder's questions, from who really speaks. A voice is one bit.
import { WEIGHT } from '../src/neural/frame.js';
import type { Cluster } from '../src/neural/piece.js';

const MAX_VOICES = 8;
/** A change counts as near within this many frames, half a second. */
export const NEAR = 6;

/** Adds up how much each voice is heard. */
export class VoiceTally {
  private readonly weights = new Array<number>(MAX_VOICES).fill(0);
  private total = 0;

  add(talkers: number, weight = 1): void {
    this.total += weight;
    for (let voice = 0; talkers >> voice; voice++) if ((talkers >> voice) & 1) this.weights[voice] += weight;
  }

  /** The voice that is heard most, or 0 if there is hardly any. */
  get main(): number {
    const most = Math.max(...this.weights);
    return most > 0.4 * this.total ? 1 << this.weights.indexOf(most) : 0;
  }
}

export function mainVoice({ pieces }: Cluster, talkers: Uint8Array): number {
  const tally = new VoiceTally();
  for (const { start, end, sum } of pieces) {
    for (let index = start; index < end; index++) tally.add(talkers[index], sum[WEIGHT] / (end - start));
  }
  return tally.main;
}

/** The voice that is heard most in the first `count` spoken frames from `index` on. */
export function comingVoice(talkers: Uint8Array, index: number, count: number): number {
  const tally = new VoiceTally();
  for (let at = index; at < talkers.length && at < index + 2 * count; at++)
    if (talkers[at]) tally.add(talkers[at], 1 / (2 + at - index));
  return tally.main;
}

/** The frames at which the set of those who speak changes, whether or not a pause comes between. */
export function changeFrames(talkers: Uint8Array): number[] {
  const changes: number[] = [];
  let last = 0;
  talkers.forEach((now, index) => {
    if (now && last && now !== last) changes.push(index);
    last = now || last;
  });
  return changes;
}
