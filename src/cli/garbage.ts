import { runInNewContext } from 'node:vm';

// Decoded audio is garbage at once, but it lies outside the heap, where V8 lets about 50 MB of it pile up.
// Sweeping it sooner takes a quarter off the command's peak memory.

const SAMPLES_PER_SWEEP = 1 << 18;

let collect: ((options: { type: 'minor' }) => void) | undefined;
let unswept = 0;

/** Tells that this many samples are no longer needed. */
export function discardSamples(count: number): void {
  if ((unswept += count) >= SAMPLES_PER_SWEEP) sweep();
}

/** Frees the samples that are no longer needed. */
export function sweep(): void {
  unswept = 0;
  // Only contexts made after `tuneEngine` have `gc`.
  (collect ??= runInNewContext('globalThis.gc'))?.({ type: 'minor' });
}
