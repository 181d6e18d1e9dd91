import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

// Decoded audio is garbage at once, but it lies outside the heap, where V8 lets about 50 MB of it pile up.
// A command owns its process, so it may ask for more: this takes a quarter off its peak memory.

const SAMPLES_PER_SWEEP = 1 << 18;

let collect: ((options: { type: 'minor' }) => void) | undefined;
let unswept = 0;

/** Keeps the young heap small, and lets {@link discardSamples} sweep it. Call it as each thread starts. */
export function limitGarbage(): void {
  // Bun does not run on V8, and refuses its flags.
  if (process.versions.bun) return;
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--expose-gc');
}

/** Tells that this many samples are no longer needed. */
export function discardSamples(count: number): void {
  if ((unswept += count) >= SAMPLES_PER_SWEEP) sweep();
}

/** Frees the samples that are no longer needed. */
export function sweep(): void {
  unswept = 0;
  // Only contexts made after the flag was set have `gc`.
  (collect ??= runInNewContext('globalThis.gc'))?.({ type: 'minor' });
}
