// Reads the simulated conversations, as the encoder heard them.
import { openSync, readFileSync, readSync } from 'node:fs';
import { accumulate, EMBEDDING, EMBEDDING_SIZE, FRAME_SIZE, norm, VOICEPRINT, WEIGHT } from '../src/neural/frame.js';

export interface Conversation {
  readonly frames: Float32Array[];
  /** For each frame, a bit for each voice that speaks in it. */
  readonly talkers: Uint8Array;
}

/** The most that a conversation's voices are pulled together, and that each drifts, relative to a voice's length. */
const MAX_PULL = 1.2;
const MAX_DRIFT = 0.4;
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
  const voices = new Map<number, { offset: Float32Array; target: Float32Array; size: number }>();
  let talker = 0;
  frames.forEach((frame, index) => {
    if (talkers[index] !== 0 && (talkers[index] & talker) === 0) talker = talkers[index] & -talkers[index];
    const size = voices.get(talker)?.size ?? unrest * (0.4 + 1.2 * random());
    const voice = voices.get(talker) ?? { offset: someDrift(size), target: someDrift(size), size };
    voices.set(talker, voice);
    if (random() < 0.03) voice.target = someDrift(size);
    for (const kind of [EMBEDDING, VOICEPRINT] as const) {
      const length = norm(frame, kind);
      for (let i: number = kind; i < kind + EMBEDDING_SIZE; i++) {
        voice.offset[i] += 0.2 * (voice.target[i] - voice.offset[i]);
        frame[i] += frame[WEIGHT] * (pull * common[i] + voice.offset[i]);
      }
      const scale = length / norm(frame, kind);
      for (let i: number = kind; i < kind + EMBEDDING_SIZE; i++) frame[i] *= scale;
    }
  });
}
