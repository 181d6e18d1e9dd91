// Reads the simulated conversations, as the encoder heard them.
import { openSync, readFileSync, readSync } from 'node:fs';
import { accumulate, EMBEDDING, EMBEDDING_SIZE, FRAME_SIZE, norm, VOICEPRINT, WEIGHT } from '../src/neural/frame.js';

export interface Conversation {
  readonly frames: Float32Array[];
  /** For each frame, a bit for each voice that speaks in it. */
  readonly talkers: Uint8Array;
}

/** The most that a conversation's voices are pulled together, and that each drifts and changes mood, relative to a voice's length. */
const MAX_PULL = 1.2;
const MAX_DRIFT = 0.4;
const MAX_MOOD = 0.7;
/** The usual chance that a voice's mood changes in a frame. */
const MOOD_RATE = 0.012;
const STOCK_VOICES = 400;

export function readLengths(work: string): number[] {
  return [...new Int32Array(Uint8Array.from(readFileSync(`${work}/lengths.i32`)).buffer)];
}

/** Yields each conversation in turn. The next one overwrites its frames. */
export function* readConversations(work: string): Generator<Conversation> {
  const [lengths, talkers] = [readLengths(work), readFileSync(`${work}/talkers.u8`)];
  const file = openSync(`${work}/frames.f32`, 'r');
  const values = new Float32Array(Math.max(...lengths) * FRAME_SIZE);
  const rows = Array.from({ length: Math.max(...lengths) }, (_, i) =>
    values.subarray(i * FRAME_SIZE, (i + 1) * FRAME_SIZE),
  );
  let first = 0;
  for (const length of lengths) {
    readSync(file, values.subarray(0, length * FRAME_SIZE));
    yield { frames: rows.slice(0, length), talkers: talkers.subarray(first, (first += length)) };
  }
}

/** The mean frames of some voices: directions in which real voices differ. */
export function stockVoices(work: string): Float32Array[] {
  const voices: Float32Array[] = [];
  for (const { frames, talkers } of readConversations(work)) {
    const sum = new Float32Array(FRAME_SIZE);
    frames.forEach((frame, index) => talkers[index] === 1 && accumulate(sum, frame));
    if (sum[WEIGHT] > 10) voices.push(sum.map((value) => value / sum[WEIGHT]));
    if (voices.length === STOCK_VOICES) break;
  }
  return voices;
}

/** How one voice departs from itself. Its offset glides toward the sum of a passing drift and a lasting mood. */
interface Voice {
  readonly offset: Float32Array;
  drift: Float32Array;
  readonly driftSize: number;
  mood: Float32Array;
  readonly moodSize: number;
}

/**
 * Makes a conversation harder, in place, in the ways that real ones are. A style or room that the encoder has not met
 * pulls all voices together, and a voice drifts as its owner moves or gets excited.
 */
export function perturb({ frames, talkers }: Conversation, stock: readonly Float32Array[], random: () => number): void {
  const someVoice = (): Float32Array => stock[Math.floor(random() * stock.length)];
  const someDrift = (size: number): Float32Array => {
    const other = someVoice();
    return someVoice().map((value, i) => size * Math.SQRT1_2 * (value - other[i]));
  };
  const common = someVoice();
  const pull = random() < 0.3 ? 0 : MAX_PULL * random();
  const unrest = random() < 0.2 ? 0 : MAX_DRIFT * random();
  const moodiness = random() < 0.25 ? 0 : MAX_MOOD * random();
  const moodRate = MOOD_RATE * 10 ** (random() - 0.5);
  const createVoice = (): Voice => {
    const [driftSize, moodSize] = [unrest, moodiness].map((size) => size * (0.4 + 1.2 * random()));
    const mood = someDrift(moodSize);
    return { offset: mood.slice(), drift: someDrift(driftSize), driftSize, mood, moodSize };
  };
  const voices = new Map<number, Voice>();
  let talker = 0;
  frames.forEach((frame, index) => {
    if (talkers[index] !== 0 && (talkers[index] & talker) === 0) talker = talkers[index] & -talkers[index];
    const voice = voices.get(talker) ?? createVoice();
    voices.set(talker, voice);
    if (random() < 0.03) voice.drift = someDrift(voice.driftSize);
    if (random() < moodRate) voice.mood = someDrift(2 * voice.moodSize * random() ** 2);
    for (const kind of [EMBEDDING, VOICEPRINT] as const) {
      const length = norm(frame, kind);
      for (let i: number = kind; i < kind + EMBEDDING_SIZE; i++) {
        voice.offset[i] += 0.2 * (voice.drift[i] + voice.mood[i] - voice.offset[i]);
        frame[i] += frame[WEIGHT] * (pull * common[i] + voice.offset[i]);
      }
      const scale = length / norm(frame, kind);
      for (let i: number = kind; i < kind + EMBEDDING_SIZE; i++) frame[i] *= scale;
    }
  });
}
