// What worker threads can be asked to do. A thread that encodes stretches serves one recording.
import type { AudioBlock } from '../node/decoders/decoder.js';
import { decodeOpusStretch, type Part } from '../node/decoders/opus-decoder.js';
import { tuneEngine } from './engine.js';
import { sweep } from './garbage.js';
import { createStretchEncoder } from './stretches.js';

// Starting a thread undoes a flag for all of them.
tuneEngine();

export { runJob as default } from './job.js';
export const encodeStretch = createStretchEncoder();
export const ready = (): void => undefined;

export function decodeStretch(parts: Part[]): Promise<AudioBlock[]> {
  // The last stretch has been sent by now.
  sweep();
  return decodeOpusStretch(parts);
}
