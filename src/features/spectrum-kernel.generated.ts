// Made from spectrum-kernel.as.ts by `npm run kernels`. Do not edit.
import { kernelFactory, type KernelMemory } from '../wasm.js';

export interface Kernel extends KernelMemory {
  taper(samples: number, window: number, count: number): void;
  unpack(complex: number, cosines: number, sines: number, power: number, half: number): void;
}

export const createKernel = /* @__PURE__ */ kernelFactory<Kernel>(
  'AGFzbQEAAAABDwJgBX9/f39/AGADf39/AAIPAQNlbnYGbWVtb3J5AgAAAwMCAAEHGwMFdGFwZXIAAQZ1bnBhY2sAAAZtZW1vcnkCAAriAwKmAwIIewN/IAAgBEEEdGogAP0ABAD9CwQAA0AgDSAEQQF2TQRAIAAgDUEEdGoiDv0ABAAiBSAO/QAEECIG/Q0AAQIDBAUGBxAREhMUFRYXIQcgACAEIA1rIg5BAWtBBHRqIg/9AAQQIgggD/0ABAAiCf0NAAECAwQFBgcQERITFBUWFyEKIAUgBv0NCAkKCwwNDg8YGRobHB0eHyIGIAggCf0NCAkKCwwNDg8YGRobHB0eHyII/fEBIQn9DAAAAAAAANA/AAAAAAAA0D8gByAK/fABIgUgDUEDdCIPIAFq/QAEACILIAYgCP3wASII/fIBIAIgD2r9AAQAIgYgCiAH/fEBIgf98gH98AEiCv3xASIMIAz98gEgCSALIAf98gEgBiAI/fIB/fEBIgb98QEiByAH/fIB/fAB/fIBIQcgAyAPav0MAAAAAAAA0D8AAAAAAADQPyAFIAr98AEiBSAF/fIBIAkgBv3wASIFIAX98gH98AH98gH9CwQAIAMgDkEDdGogB/1bAwAAIAMgDkEBa0EDdGogB/1bAwABIA1BAmohDQwBCwsLOAECfwNAIAMgAkEDdEkEQCAAIANqIgQgBP0ABAAgASADav0ABAD98gH9CwQAIANBEGohAwwBCwsL',
);
