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
  for (let i = 0; i < samples.length; i++) {
    if (!(Math.abs(samples[i]) <= LOUDEST)) return clip(name, samples);
  }
  return samples;
}

function clip(name: string, samples: Float32Array): Float32Array {
  return samples.map((sample, index) => {
    if (Number.isFinite(sample)) return Math.max(-LOUDEST, Math.min(LOUDEST, sample));
    throw new RangeError(`${name} must hold finite numbers, got ${sample} at index ${index}`);
  });
}
