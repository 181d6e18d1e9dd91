import { createRandom } from '../models/random.js';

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

/** A two-pole filter that rings at `hz`, as a formant does. */
function createResonator(): (input: number, hz: number) => number {
  const radius = 0.97;
  let [last, beforeLast] = [0, 0];
  return (input, hz) => {
    const output = input + 2 * radius * Math.cos((2 * Math.PI * hz) / SIGNAL_RATE) * last - radius ** 2 * beforeLast;
    [last, beforeLast] = [output, last];
    return output;
  };
}

/** Two buzzing voices that take turns of 4 s for 24 s, with syllables, hisses and pauses, over faint noise. */
export function syntheticConversation(): Float32Array {
  const random = createRandom(1);
  const vowels = Array.from({ length: 96 }, () => [300 + 400 * random(), 1000 + 1000 * random()]);
  const [low, high] = [createResonator(), createResonator()];
  let phase = 0;
  return signal(24, (time) => {
    const [pitch, size] = time % 8 < 4 ? [110, 1] : [220, 1.5];
    const syllable = Math.floor(4 * time);
    const [first, second] = vowels[syllable];
    const pulse = Math.floor((phase += pitch / SIGNAL_RATE));
    phase -= pulse;
    const vowel = 0.03 * low(pulse, size * first) + 0.03 * high(pulse, size * second);
    const sound = syllable % 5 === 4 ? 0.03 * (random() - 0.5) : vowel;
    return (time % 4 < 0.5 ? 0 : sound * tone(2, time) ** 2) + 0.0005 * (random() - 0.5);
  });
}
