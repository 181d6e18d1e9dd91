import { describeValue } from '../checks.js';
import { type Heap, PinnedBlock } from '../wasm/memory.js';

/** Above any integer scale, and low enough for a frame's power to fit a 32-bit float. */
const LOUDEST = 2 ** 32;
/** Samples that are checked at a time. */
const BATCH = 4096;

let scratch: PinnedBlock<Heap & { address: number; floats: Float32Array }> | undefined;

/** Refuses all but a `Float32Array` of finite numbers. Returns it, or a clipped copy if arithmetic on it could overflow. */
export function checkSamples(name: string, value: unknown): Float32Array {
  // The tag also knows arrays from other realms, such as frames and test sandboxes.
  if (!(value instanceof Float32Array || (ArrayBuffer.isView(value) && describeValue(value) === 'Float32Array'))) {
    const remedy = ArrayBuffer.isView(value) ? '; PcmDecoder converts integers and bytes' : '';
    throw new TypeError(`${name} must be a Float32Array of mono samples, got ${describeValue(value)}${remedy}`);
  }
  const samples = value as Float32Array;
  return areInRange(samples) ? samples : clip(name, samples);
}

/** Even with the copy, SIMD is several times faster than a loop. */
function areInRange(samples: Float32Array): boolean {
  scratch ??= new PinnedBlock(4 * (BATCH + 16), (heap, address) => ({
    ...heap,
    address,
    floats: new Float32Array(heap.buffer, address, BATCH),
  }));
  const { kernels, address, floats } = scratch.load();
  for (let start = 0; start < samples.length; start += BATCH) {
    const batch = samples.length <= BATCH ? samples : samples.subarray(start, start + BATCH);
    floats.set(batch);
    if (!kernels.areWithin(address, batch.length, LOUDEST)) return false;
  }
  return true;
}

function clip(name: string, samples: Float32Array): Float32Array {
  return samples.map((sample, index) => {
    if (Number.isFinite(sample)) return Math.max(-LOUDEST, Math.min(LOUDEST, sample));
    throw new RangeError(`${name} must hold finite numbers, got ${sample} at index ${index}`);
  });
}

/** Chunks of samples, end to end. */
export function joinChunks(chunks: readonly Float32Array[]): Float32Array {
  const samples = new Float32Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    samples.set(chunk, offset);
    offset += chunk.length;
  }
  return samples;
}
