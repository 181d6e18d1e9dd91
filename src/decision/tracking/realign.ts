import { createTick, dot, norm } from '../../models/neural/tick.js';
import type { TickLog } from './tick-log.js';
import type { Voice } from './voice.js';

/** Who speaks in each tick of a recording. */
export type Owners = (Voice | undefined)[];

/** A path through the recording, as its last turn. */
interface Path {
  readonly voice: Voice;
  readonly start: number;
  readonly before: Path | undefined;
}

interface Contender {
  readonly voice: Voice;
  /** Turns a dot product with the voice's sum into a score. */
  readonly scale: number;
  /** The best path that ends in this voice. */
  path: Path | undefined;
  score: number;
  /** The last tick for which this voice contends. */
  until: number;
}

/** A voice contends for the ticks within this many, a minute, of its own. That keeps the time linear. */
const REACH = 750;
/** A voice of little mass fits its own few ticks too well. It is discounted as if this much of it were missing. */
const SELF_FIT_MASS = 2;

/**
 * Gives each spoken tick to a voice again, along the best path through the whole recording (Viterbi). This moves a
 * change that was noticed late back to where it happened, and drops turns that do not pay for their two changes.
 * @param changeCost What a change at a tick costs. A typical tick earns its cosine with its voice.
 */
export function realign(log: TickLog, owners: Owners, changeCost: (index: number) => number): Owners {
  const contenders = new Map<Voice, Contender>();
  const tick = createTick();
  const typicalLength = meanLength(log, owners);
  let leader: Contender | undefined;
  for (let index = -REACH; index < owners.length; index++) {
    const coming = owners[index + REACH]?.resolved;
    if (coming) {
      const contender = contenders.get(coming) ?? enter(coming, typicalLength);
      contender.until = index + 2 * REACH;
      contenders.set(coming, contender);
    }
    if (index < 0 || !owners[index]) continue;
    log.read(index, tick);
    const afterChange = leader ? leader.score - changeCost(index) : 0;
    const before = leader?.path;
    leader = undefined;
    for (const contender of contenders.values()) {
      const { voice } = contender;
      if (contender.until < index) {
        contenders.delete(voice);
        continue;
      }
      if (afterChange > contender.score) {
        contender.score = afterChange;
        contender.path = { voice, start: index, before };
      }
      contender.score += dot(tick, voice.sum) * contender.scale;
      if (!leader || contender.score > leader.score) leader = contender;
    }
  }
  const result = owners.slice();
  for (let path = leader?.path, end = owners.length; path; end = path.start, path = path.before) {
    for (let index = path.start; index < end; index++) if (owners[index]) result[index] = path.voice;
  }
  return result;
}

function enter(voice: Voice, typicalLength: number): Contender {
  const trust = voice.mass / (voice.mass + SELF_FIT_MASS);
  const scale = trust / (typicalLength * norm(voice.sum) + 1e-12);
  return { voice, scale, path: undefined, score: -Infinity, until: 0 };
}

function meanLength(log: TickLog, owners: Owners): number {
  const tick = createTick();
  let [sum, count] = [0, 0];
  owners.forEach((owner, index) => {
    if (!owner) return;
    sum += norm(log.read(index, tick));
    count++;
  });
  return sum / Math.max(1, count);
}
