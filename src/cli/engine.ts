import { setFlagsFromString } from 'node:v8';

// The command owns its process, so it may set V8's flags. They hold for all threads.

function setFlag(flag: string): void {
  // Bun does not run on V8, and refuses its flags.
  if (!process.versions.bun) setFlagsFromString(flag);
}

/** Call it as each thread starts. */
export function tuneEngine(): void {
  // The young heap stays small, and `sweep` can collect it.
  setFlag('--semi-space-growth-factor=1');
  setFlag('--expose-gc');
}

/** Audio that waits for another thread grows old, and the heap is so small that full collections would be frequent. */
export function collectLessOften(): void {
  setFlag('--heap-growing-percent=100');
}
