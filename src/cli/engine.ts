import { setFlagsFromString } from 'node:v8';

/** Sets V8's flags, as a command may, since it owns its process. Call it as each thread starts. */
export function tuneEngine(): void {
  // Bun does not run on V8, and refuses its flags.
  if (process.versions.bun) return;
  // The young heap stays small, and `sweep` can collect it.
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--expose-gc');
  // The heap is so small that audio which waits for another thread would set off a full collection every few minutes.
  setFlagsFromString('--heap-growing-percent=300');
  // This makes libopus 6 % faster on Node 20. Later versions do it unasked.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--wasm-inlining');
}
