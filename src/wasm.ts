import { decodeBase64 } from './base64.js';

/** What every compiled kernel exports beside its functions. */
export interface KernelMemory {
  readonly memory: WebAssembly.Memory;
}

const PAGE_BYTES = 65_536;

/**
 * Returns a function that makes an instance, with a memory of its own that holds at least `bytes` and begins as a copy
 * of the `outgrown` instance's. The first call compiles the module.
 *
 * A memory never grows: that detaches its buffer, after which V8 checks each access to any typed array in the process,
 * and this library runs a fifth slower.
 */
export function kernelFactory<Kernel extends KernelMemory>(
  base64: string,
): (bytes: number, outgrown?: Kernel) => Kernel {
  let module: WebAssembly.Module | undefined;
  return (bytes, outgrown) => {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
    if (outgrown) new Uint8Array(memory.buffer).set(new Uint8Array(outgrown.memory.buffer));
    module ??= new WebAssembly.Module(decodeBase64(base64));
    return new WebAssembly.Instance(module, { env: { memory } }).exports as never;
  };
}
