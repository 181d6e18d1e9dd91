import { createTick, dot, MASS, SPEECH } from '../../models/neural/tick.js';
import type { TickLog } from './tick-log.js';
import { TUNE } from './tune.js';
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
  path: Path;
  score: number;
  readonly scale: number;
  /** The last tick for which this voice is in the running. */
  until: number;
}

/** A voice contends for the ticks within this many of its own. */
const REACH = 750;

/**
 * Gives each spoken tick to a voice again, along the best path through the whole recording (Viterbi). This moves a
 * change that was noticed late back to where it happened, and drops turns that do not pay for their two changes.
 */
export function realign(log: TickLog, owners: Owners, changeLogits: readonly number[], penalty: number): Owners {
  const contenders = new Map<Voice, Contender>();
  const tick = createTick();
  let best: { path: Path | undefined; score: number } = { path: undefined, score: 0 };
  let size = 0,
    mass = 0;
  for (let index = 0; index < owners.length; index++)
    if (owners[index]) {
      log.read(index, tick);
      size += Math.sqrt(dot(tick, tick));
      mass++;
    }
  const unit = mass / size;
  let pause = 0;
  for (let index = -REACH; index < owners.length; index++) {
    const coming = owners[index + REACH]?.resolved;
    if (coming) {
      const scale = (1 + TUNE.small / (coming.mass + 2)) / Math.sqrt(dot(coming.sum, coming.sum) + 1e-12);
      const contender = contenders.get(coming) ?? {
        path: { voice: coming, start: 0, before: undefined },
        score: -Infinity,
        scale,
        until: 0,
      };
      contender.until = index + 2 * REACH;
      contenders.set(coming, contender);
    }
    if (!owners[index]) {
      pause++;
      continue;
    }
    log.read(index, tick);
    const entry =
      best.score -
      Math.max(
        TUNE.minCost,
        penalty -
          TUNE.vNear * Math.max(-6, changeLogits[index]) -
          TUNE.vPause * Math.min(1, pause / 4) -
          TUNE.vDip * (1 - tick[SPEECH]),
      );
    pause = 0;
    const leader = best.path;
    best = { path: undefined, score: -Infinity };
    for (const [voice, contender] of contenders) {
      if (contender.until < index) {
        contenders.delete(voice);
        continue;
      }
      if (entry > contender.score) {
        contender.score = entry;
        contender.path = { voice, start: index, before: leader };
      }
      contender.score +=
        unit * dot(tick, voice.sum) * contender.scale + (owners[index]?.resolved === voice ? TUNE.vOwn : 0);
      if (contender.score > best.score) best = { path: contender.path, score: contender.score };
    }
  }
  const result: Owners = owners.slice();
  for (let path = best.path, end = owners.length; path; end = path.start, path = path.before) {
    for (let index = path.start; index < end; index++) if (owners[index]) result[index] = path.voice;
  }
  return result;
}
