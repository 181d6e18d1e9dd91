import { createRandom } from '../models/random.js';

const TURNS = 6;
const SYLLABLE_SECONDS = 0.25;
const SYLLABLES_PER_TURN = 16;
/** Each turn begins with a pause of this many syllables. */
const PAUSED_SYLLABLES = 2;
/** Each voice's pitch in Hz, and the factor on its formants. */
const VOICES = [
  { pitch: 110, size: 1 },
  { pitch: 220, size: 1.5 },
];
/** The rate at which the formants' radius and the pulses' height hold as they are written. */
const BASE_RATE = 16_000;

/** A two-pole filter that rings as a formant does. */
class Resonator {
  private readonly radius: number;
  private feedback = 0;
  private last = 0;
  private beforeLast = 0;

  constructor(private readonly sampleRate: number) {
    this.radius = 0.97 ** (BASE_RATE / sampleRate);
  }

  tune(hz: number): void {
    this.feedback = 2 * this.radius * Math.cos((2 * Math.PI * hz) / this.sampleRate);
  }

  filter(input: number): number {
    const output = input + this.feedback * this.last - this.radius * this.radius * this.beforeLast;
    this.beforeLast = this.last;
    return (this.last = output);
  }
}

/** A train of pulses that passes through two formants. */
class Buzzer {
  readonly low: Resonator;
  readonly high: Resonator;
  private phase = 0;

  constructor(private readonly sampleRate: number) {
    [this.low, this.high] = [new Resonator(sampleRate), new Resonator(sampleRate)];
  }

  fill(out: Float64Array, pitch: number): void {
    const [step, height] = [pitch / this.sampleRate, BASE_RATE / this.sampleRate];
    for (let i = 0; i < out.length; i++) {
      const pulse = Math.floor((this.phase += step));
      this.phase -= pulse;
      out[i] = height * (this.low.filter(pulse) + this.high.filter(pulse));
    }
  }
}

/** A quarter of a second of the conversation. */
export interface Syllable {
  /** The turn that it belongs to, counting from 0. */
  turn: number;
  samples: Float32Array;
}

/**
 * Two buzzing voices that take turns of 4 s for 24 s, with syllables, hisses and pauses, over faint noise. It is
 * seeded, and every built-in method hears the turns.
 */
export function* syntheticSyllables(sampleRate: number): Generator<Syllable, void> {
  const random = createRandom(1);
  const vowels = Array.from({ length: TURNS * SYLLABLES_PER_TURN }, () => [
    300 + 400 * random(),
    1000 + 1000 * random(),
  ]);
  const buzzer = new Buzzer(sampleRate);
  const vowel = new Float64Array(Math.round(SYLLABLE_SECONDS * sampleRate));
  const envelope = vowel.map((_, i) => 0.03 * Math.sin((Math.PI * i) / vowel.length) ** 2);
  const shape = (gain: number, isHiss: boolean): Float32Array => {
    const samples = new Float32Array(vowel.length);
    for (let i = 0; i < samples.length; i++) {
      samples[i] = gain * envelope[i] * (isHiss ? random() - 0.5 : vowel[i]) + 0.0005 * (random() - 0.5);
    }
    return samples;
  };
  for (const [index, [first, second]] of vowels.entries()) {
    const turn = Math.floor(index / SYLLABLES_PER_TURN);
    const { pitch, size } = VOICES[turn % VOICES.length];
    buzzer.low.tune(size * first);
    buzzer.high.tune(size * second);
    buzzer.fill(vowel, pitch);
    yield { turn, samples: shape(index % SYLLABLES_PER_TURN < PAUSED_SYLLABLES ? 0 : 1, index % 5 === 4) };
  }
}
