// What worker threads can be asked to do. A thread that encodes stretches serves one recording.
import { createStretchEncoder } from './stretches.js';

export { decodeOpusStretch } from '../node/decoders/opus-decoder.js';
export { runJob as default } from './job.js';
export const encodeStretch = createStretchEncoder();
export const ready = (): void => undefined;
