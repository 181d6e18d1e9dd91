// Made from mel-kernel.as.ts by `npm run kernels`. Do not edit.
import { kernelFactory, type KernelMemory } from '../wasm.js';

export interface Kernel extends KernelMemory {
  sumBands(spans: number, weights: number, power: number, out: number, bands: number): void;
}

export const createKernel = /* @__PURE__ */ kernelFactory<Kernel>(
  'AGFzbQEAAAABCQFgBX9/f39/AAIPAQNlbnYGbWVtb3J5AgAAAwIBAAcVAghzdW1CYW5kcwAABm1lbW9yeQIACpUBAZIBAgN/AXsDQCAGIARBA3RJBEAgAiAAIAZqIgcoAgBBA3RqIgUgBygCBEEDdGohB/0MAAAAAAAAAAAAAAAAAAAAACEIA0AgBSAHSQRAIAggAf0ABAAgBf0ABAD98gH98AEhCCAFQRBqIQUgAUEQaiEBDAELCyADIAZqIAj9IQAgCP0hAaA5AwAgBkEIaiEGDAELCws=',
);
