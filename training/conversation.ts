import { blend, createTick, dot, EMBEDDING, MASS, TICK_LENGTH } from '../src/models/neural/tick.js';
import { TickLog } from '../src/decision/tracking/tick-log.js';

/** The length of the conversations that conversations.py writes. */
export const TICKS = 1000;

/** The most that a conversation's voices are pulled together, and that each drifts, relative to a voice's length. */
const MAX_PULL = 0.8;
const MAX_UNREST = 0.35;

/**
 * One conversation, made harder in the ways that real ones are. A style or room that the encoder has not met pulls
 * all voices together, and a voice drifts as its owner moves or gets excited. `ticks` holds all conversations, and
 * lends directions that are typical of voices.
 */
export function perturbed(ticks: Float32Array, owners: Int8Array, index: number, random: () => number): TickLog {
  const at = (row: number): Float32Array => ticks.subarray(row * TICK_LENGTH, (row + 1) * TICK_LENGTH);
  const someVoice = (): Float32Array => {
    const sum = createTick();
    const first = Math.floor(random() * (ticks.length / TICK_LENGTH - 20));
    for (let row = first; row < first + 20; row++) blend(sum, 1, at(row), 1);
    if (sum[MASS] < 1) return someVoice();
    blend(sum, 1 / sum[MASS], sum, 0);
    return sum;
  };
  const someDrift = (): Float32Array => {
    const drift = someVoice();
    blend(drift, Math.SQRT1_2, someVoice(), -Math.SQRT1_2);
    return drift;
  };
  const common = someVoice();
  const pull = random() < 0.3 ? 0 : MAX_PULL * random();
  const unrest = random() < 0.3 ? 0 : MAX_UNREST * random();
  const voices = new Map<number, { drift: Float32Array; target: Float32Array; size: number }>();
  const log = new TickLog();
  const tick = createTick();
  let owner = -1;
  for (let t = 0; t < TICKS; t++) {
    if (owners[t] >= 0) owner = owners[t];
    const voice = voices.get(owner) ?? { drift: someDrift(), target: someDrift(), size: unrest * (0.5 + random()) };
    voices.set(owner, voice);
    if (random() < 0.03) voice.target = someDrift();
    blend(voice.drift, 0.8, voice.target, 0.2);
    tick.set(at(index * TICKS + t));
    const length = dot(tick, tick);
    for (let i = 0; i < EMBEDDING; i++) tick[i] += tick[MASS] * (pull * common[i] + voice.size * voice.drift[i]);
    const scale = Math.sqrt(length / (dot(tick, tick) + 1e-12));
    for (let i = 0; i < EMBEDDING; i++) tick[i] *= scale;
    log.push(tick);
  }
  return log;
}
