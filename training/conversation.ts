// Reads the simulated conversations, as the encoder heard them.
import { openSync, readFileSync, readSync } from 'node:fs';
import { FRAME_SIZE } from '../src/neural/frame.js';

export interface Conversation {
  readonly frames: Float32Array[];
  /** For each frame, a bit for each voice that speaks in it. */
  readonly talkers: Uint8Array;
}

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
