import { syntheticSyllables } from '../detector/synthetic-conversation.js';
import { joinChunks } from '../signal/samples.js';

export const SIGNAL_RATE = 16_000;

function signal(seconds: number, at: (time: number) => number): Float32Array {
  return new Float32Array(seconds * SIGNAL_RATE).map((_, i) => at(i / SIGNAL_RATE));
}

function tone(hz: number, time: number): number {
  return Math.sin(2 * Math.PI * hz * time);
}

/** Sounds in which nobody speaks, by name. */
export function steadySounds(): Record<string, Float32Array> {
  return {
    silence: signal(20, () => 0),
    'a constant': signal(20, () => 0.5),
    'a tone too faint for normal floats': signal(3, (time) => 1e-42 * tone(440, time)),
    'hum at 50 Hz': signal(20, (time) => 0.3 * tone(50, time)),
    'buzz at 60 Hz': signal(20, (time) => 0.2 * tone(60, time) + 0.1 * tone(180, time) + 0.05 * tone(300, time)),
    'a whistle': signal(20, (time) => 0.5 * tone(997, time)),
    'interrupted hum': signal(20, (time) => (time % 7 < 5 ? 0.3 * tone(120, time) : 0)),
  };
}

/** Two synthetic voices that take turns of 4 s for 24 s. */
export function syntheticConversation(): Float32Array {
  return joinChunks(Array.from(syntheticSyllables(SIGNAL_RATE), ({ samples }) => samples));
}
