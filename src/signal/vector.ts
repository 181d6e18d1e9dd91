import { describeValue } from '../checks.js';

/** Numbers in a row: a plain array or any typed array. */
export type Vector = ArrayLike<number>;

/** Feature vectors of one length, one for each frame of audio: a matrix of shape `[frames][dimension]`. */
export type Frames = readonly Vector[];

/** Refuses a vector that does not hold exactly `length` values. */
export function checkLength(name: string, vector: ArrayLike<unknown>, length: number): void {
  const actual = (vector as Vector | undefined)?.length;
  if (actual === length) return;
  if (typeof actual !== 'number') throw new TypeError(`${name} must be an array, got ${describeValue(vector)}`);
  throw new RangeError(`${name} must hold ${length} values, got ${actual}`);
}

/** The array that a result is written to. A number is the index that `Array.map` passes, and asks for a new one. */
export function outputArray(out: Float64Array | number | undefined, length: number): Float64Array {
  if (out === undefined || typeof out === 'number') return new Float64Array(length);
  checkLength('out', out, length);
  return out;
}

/** Refuses what is not an array of finite numbers. */
export function checkFinite(name: string, vector: Vector): void {
  if (typeof vector !== 'object' || typeof (vector as Vector | null)?.length !== 'number') {
    throw new TypeError(`${name} must be an array of numbers, got ${describeValue(vector)}`);
  }
  for (let i = 0; i < vector.length; i++) {
    if (!Number.isFinite(vector[i])) {
      throw new RangeError(`${name} must hold finite numbers, got ${describeValue(vector[i])} at index ${i}`);
    }
  }
}

/** Returns the length of each frame, if there are frames and all are finite and equally long. */
export function checkFrames(name: string, frames: Frames): number {
  if (!Array.isArray(frames)) throw new TypeError(`${name} must be an array of vectors, got ${describeValue(frames)}`);
  if (frames.length === 0) throw new RangeError(`${name} must hold at least one vector, got none`);
  const each = `each vector in ${name}`;
  for (const frame of frames as Frames) {
    checkFinite(each, frame);
    checkLength(each, frame, frames[0].length);
  }
  return frames[0].length;
}

/** `Σ (a[j] − b[j])²`, for vectors that are known to be equally long. */
export function squaredDifference(a: Vector, b: Vector): number {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += (a[j] - b[j]) * (a[j] - b[j]);
  return sum;
}
