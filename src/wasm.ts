import { decodeBase64 } from './base64.js';

/** What every compiled kernel exports beside its functions. */
export interface KernelMemory {
  readonly memory: WebAssembly.Memory;
}

const PAGE_BYTES = 65_536;

/** Returns a function that makes an instance, with a memory of its own. The first call compiles the module. */
export function kernelFactory<Kernel extends KernelMemory>(base64: string): () => Kernel {
  let module: WebAssembly.Module | undefined;
  return () => new WebAssembly.Instance((module ??= new WebAssembly.Module(decodeBase64(base64)))).exports as never;
}

/** Grows `memory` to hold at least `bytes`. Growing detaches older views, so make them from the returned buffer. */
export function reserveMemory(memory: WebAssembly.Memory, bytes: number): ArrayBuffer {
  const missing = bytes - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  return memory.buffer;
}
