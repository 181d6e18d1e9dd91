import { kernelBytes } from './kernels.generated.js';

/** Compiles the SIMD kernels. Cloudflare Workers forbid that, so their build has an imported module in its place. */
export function loadModule(): WebAssembly.Module {
  return new WebAssembly.Module(kernelBytes());
}
