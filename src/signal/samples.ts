import { describeValue } from '../checks.js';

/** Above any integer scale, and low enough for a frame's power to fit a 32-bit float. */
const LOUDEST = 2 ** 32;

/** Refuses all but a `Float32Array` of finite numbers. Returns it, or a clipped copy if arithmetic on it could overflow. */
export function checkSamples(name: string, value: unknown): Float32Array {
  // The tag also knows arrays from other realms, such as frames and test sandboxes.
  if (!(value instanceof Float32Array || (ArrayBuffer.isView(value) && describeValue(value) === 'Float32Array'))) {
    const remedy = ArrayBuffer.isView(value) ? '; PcmDecoder converts integers and bytes' : '';
    throw new TypeError(`${name} must be a Float32Array of mono samples, got ${describeValue(value)}${remedy}`);
  }
  const samples = value as Float32Array;
  return isSumInRange(samples) || samples.every((sample) => Math.abs(sample) <= LOUDEST)
    ? samples
    : clip(name, samples);
}

/** One bad sample spoils the sum of magnitudes, which takes half as long as a test of each. */
function isSumInRange(x: Float32Array): boolean {
  let sum = 0;
  let i = 0;
  for (; i < x.length - 3; i += 4)
    sum += Math.abs(x[i]) + Math.abs(x[i + 1]) + (Math.abs(x[i + 2]) + Math.abs(x[i + 3]));
  for (; i < x.length; i++) sum += Math.abs(x[i]);
  return sum <= LOUDEST;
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
