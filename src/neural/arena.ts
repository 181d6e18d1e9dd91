import { createKernel, type Kernel } from './layers.generated.js';

/** Room for the weights of all the shipped networks, and for scratch space. */
const ARENA_BYTES = 3 << 20;

/** The SIMD kernels and their memory. There is only one, since each such memory reserves gigabytes of address space. */
export interface Arena {
  readonly kernel: Kernel;
  /** Returns the address of `bytes` that nobody else has. They are never freed. */
  readonly allocate: (bytes: number) => number;
}

let arena: Arena | undefined;

export function getArena(): Arena {
  if (arena) return arena;
  let top = 0;
  const allocate = (bytes: number): number => (top = Math.ceil(top / 64) * 64 + bytes) - bytes;
  return (arena = { kernel: createKernel(ARENA_BYTES), allocate });
}
