// Made from supervector-kernel.as.ts by `npm run kernels`. Do not edit.
import { kernelFactory, type KernelMemory } from '../wasm.js';

export interface Kernel extends KernelMemory {
  rank(table: number, groups: number, frame: number, dimension: number, scratch: number): void;
  accumulate(sums: number, rowBytes: number, frame: number, stride: number, count: number, dimension: number): void;
  cosine(model: number, components: number, rowBytes: number, first: number, second: number, relevance: number): number;
}

export const createKernel = /* @__PURE__ */ kernelFactory<Kernel>(
  'AGFzbQEAAAABHANgBX9/f39/AGAGf39/f399AXxgBn9/f39/fwACDwEDZW52Bm1lbW9yeQIAAAMEAwABAgcnBARyYW5rAAAKYWNjdW11bGF0ZQACBmNvc2luZQABBm1lbW9yeQIACtwGA7oCAwR9BX8BeyACIANBAnRqIQlD//9//yEFQ///f/8hBkP//3//IQgDQCABIApKBEAgAP0ABAAhDiAAQRBqIQAgAiEDA0AgAyAJSQRAIA4gA/0JAgAgAP0ABAD95QEiDiAO/eYBIAD9AAQQ/eYB/eQBIQ4gA0EEaiEDIABBIGohAAwBCwsgBCAKQQR0aiAO/QsEACAKQQFqIQoMAQsLQQAhAANAIAAgAUECdEgEQCAIIAQgAEECdGoqAgAiB10EQCALIAAgBiAHXSICGyENIAYgB5YhCCAMIAAgCyACGyAFIAddIgIbIQsgBSAGIAeXliEGIAAgDCACGyEMIAUgB5chBQsgAEEBaiEADAELCyAJIAyyOAIAIAkgBTgCBCAJIAuyOAIIIAkgBjgCDCAJIA2yOAIQIAkgCDgCFAvtAgIBfwt7IAVDCOU8Hpf9EyEKA0AgAUEASgRA/QwAAIA/AACAPwAAgD8AAIA/IAIgA2r9AAQAIgwgCv3kAf3nASEN/QwAAIA/AACAPwAAgD8AAIA/IAIgBGr9AAQAIg4gCv3kAf3nASEPQQAhBgNAIAIgBksEQCAHIAMgBmr9AAQAIAwgACAGav0ABAAiEf3mAf3lASAN/eYBIAAgAmogBmr9AAQAIhD95gEiCyAL/eYB/eQBIQcgCCAEIAZq/QAEACAOIBH95gH95QEgD/3mASAQ/eYBIhAgEP3mAf3kASEIIAkgCyAQ/eYB/eQBIQkgBkEQaiEGDAELCyAAIAJBAXRqIQAgAkEQaiIGIANqIQMgBCAGaiEEIAFBAWshAQwBCwsgCf0fACAJ/R8BkiAJ/R8CkiAJ/R8DkrsgB/0fACAH/R8BkiAH/R8CkiAH/R8DkrsgCP0fACAI/R8BkiAI/R8CkiAI/R8Dkruin6MLrgECBX8BewNAIARBAEoEQCACIAVBAnRqIgkhBgNAIAYgCUEYakkEQCAAIAYqAgD8ACABQRBqbGohCCAG/QkCBCELQQAhBwNAIAEgB0sEQCAHIAhqIgogCv0ABAAgCyACIAdq/QAEAP3mAf3kAf0LBAAgB0EQaiEHDAELCyABIAhqIgcgB/0ABAAgC/3kAf0LBAAgBkEIaiEGDAELCyAEQQFrIQQgAiADaiECDAELCws=',
);
